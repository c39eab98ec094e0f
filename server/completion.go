package server

import (
	"fmt"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"touba-ls/checker/source"
	"touba-ls/checker/types"
	"touba-ls/server/ide/complete"
)

func init() {
	onRequest(protocol.MethodTextDocumentCompletion, (*server).completion)
	onRequest(protocol.MethodCompletionItemResolve, (*server).resolveCompletion)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{".", " ", "{"}, ResolveProvider: new(true)}
	})
}

// completions is the latest list, kept so that an item's documentation is made only when it is shown.
type completions struct {
	module *types.Module
	items  []complete.Item
	// first is the number of the first item. Numbers are never used again.
	first int
}

func (s *server) completion(params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	result := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	module, offset := s.moduleAt(params.TextDocumentPositionParams)
	if module == nil || s.workspace.ReadOnly(module.Path()) {
		return result, nil
	}
	list := complete.At(s.workspace, module, offset)
	if list.Idle && orZero(params.Context.TriggerCharacter) == " " {
		return result, nil
	}
	s.completions = completions{module, list.Items, s.completions.first + len(s.completions.items)}
	file := module.File.Source
	replaced := s.positions.in(file).rangeOf(list.Span)
	result.IsIncomplete, result.Items = list.Incomplete, make([]protocol.CompletionItem, len(list.Items))
	for i, item := range list.Items {
		converted := &result.Items[i]
		s.describeCompletion(converted, item)
		converted.SortText.Set(fmt.Sprintf("%02d", i))
		converted.TextEdit = &protocol.TextEdit{Range: replaced, NewText: s.completionText(converted, item, list.Indent, file)}
		if len(item.Edits) > 0 {
			converted.AdditionalTextEdits = s.textEdits(file, item.Edits)
		}
		if item.Documented() {
			converted.Data = strconv.AppendInt(nil, int64(s.completions.first+i), 10)
		}
	}
	return result, nil
}

func (s *server) completionAbilities() protocol.ClientCompletionItemOptions {
	return orZero(orZero(s.client.TextDocument.Completion).CompletionItem)
}

func (s *server) describeCompletion(converted *protocol.CompletionItem, item complete.Item) {
	converted.Label, converted.Kind = item.Label, completionKind(item.Kind, orZero(s.client.TextDocument.Completion).CompletionItemKind)
	converted.FilterText.Set(item.Label)
	detail := item.Detail
	if item.From != "" && orZero(s.completionAbilities().LabelDetailsSupport) {
		converted.LabelDetails = &protocol.CompletionItemLabelDetails{Description: new(item.From)}
	} else if item.From != "" {
		detail += " (from " + item.From + ")"
	}
	if detail != "" {
		converted.Detail.Set(detail)
	}
}

// completionText returns what an item inserts, and sets how the client must read that.
// Editors indent the later lines of a snippet themselves, whatever mode they declare.
func (s *server) completionText(converted *protocol.CompletionItem, item complete.Item, indent string, file *source.File) string {
	text, isSnippet := "", false
	if orZero(s.completionAbilities().SnippetSupport) {
		text, isSnippet = item.Snippet()
	}
	mode := protocol.InsertTextModeAdjustIndentation
	if isSnippet {
		converted.InsertTextFormat = protocol.InsertTextFormatSnippet
	} else {
		text, mode = item.Plain(indent), protocol.InsertTextModeAsIs
	}
	if strings.Contains(text, "\n") {
		converted.InsertTextMode = mode
	}
	// Neovim would keep a snippet's carriage returns as text.
	if s.positions.neovim {
		return text
	}
	return strings.ReplaceAll(text, "\n", file.Newline())
}

// completionKind keeps to the kinds of the first LSP, unless the client lists those that it knows.
func completionKind(kind complete.Kind, listed *protocol.ClientCompletionItemOptionsKind) protocol.CompletionItemKind {
	kinds := [...][2]protocol.CompletionItemKind{
		complete.Keyword:  {protocol.CompletionItemKindKeyword, protocol.CompletionItemKindKeyword},
		complete.Module:   {protocol.CompletionItemKindModule, protocol.CompletionItemKindModule},
		complete.Record:   {protocol.CompletionItemKindClass, protocol.CompletionItemKindStruct},
		complete.Enum:     {protocol.CompletionItemKindEnum, protocol.CompletionItemKindEnum},
		complete.Member:   {protocol.CompletionItemKindValue, protocol.CompletionItemKindEnumMember},
		complete.Constant: {protocol.CompletionItemKindValue, protocol.CompletionItemKindConstant},
		complete.Memory:   {protocol.CompletionItemKindVariable, protocol.CompletionItemKindVariable},
		complete.Callable: {protocol.CompletionItemKindFunction, protocol.CompletionItemKindFunction},
		complete.Label:    {protocol.CompletionItemKindProperty, protocol.CompletionItemKindProperty},
		complete.Field:    {protocol.CompletionItemKindField, protocol.CompletionItemKindField},
		complete.Local:    {protocol.CompletionItemKindVariable, protocol.CompletionItemKindVariable},
		complete.Value:    {protocol.CompletionItemKindValue, protocol.CompletionItemKindValue},
	}
	if orZero(listed).ValueSet == nil {
		return kinds[kind][0]
	}
	return kinds[kind][1]
}

// resolveCompletion leaves an item of an earlier list as it is.
func (s *server) resolveCompletion(item *protocol.CompletionItem) (*protocol.CompletionItem, error) {
	number, err := strconv.Atoi(string(item.Data))
	if i := number - s.completions.first; err == nil && i >= 0 && i < len(s.completions.items) {
		item.Documentation = documentation(s.completions.items[i].Doc(s.completions.module), s.completionAbilities().DocumentationFormat)
	}
	return item, nil
}
