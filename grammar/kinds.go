package grammar

import (
	"slices"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
)

// Kind is the sort of a Node.
type Kind uint8

// The kinds of node. Most are the rules of grammar.js.
const (
	// Token is a keyword or punctuation.
	Token Kind = iota
	// Word is an identifier of either case.
	Word
	Integer
	Float
	Boolean
	String
	Template
	ParenthesizedExpression
	List
	Comprehension
	RecordExpression
	CopyExpression
	NoneExpression
	CallExpression
	SelectExpression
	NotExpression
	BinaryExpression
	TemplateText
	Hole
	FieldValue
	GenericType
	Parameter
	Constraint
	Path
	Junk
	Comment
	Block
	ModuleDeclaration
	ImportDeclaration
	LimitsDeclaration
	DefineDeclaration
	MemoryDeclaration
	TypeDeclaration
	EnumDeclaration
	CallableDeclaration
	TriggerDeclaration
	BadLine
	Field
	Member
	Limit
	DescriptionClause
	ResponsibilityClause
	TakesClause
	GivesClause
	DoClause
	UsesClause
	MemoryClause
	RequiresClause
	SecretsClause
	CallableByClause
	FailureClause
	FallbackClause
	EventClause
	RunsClause
	LimitsClause
	BindStatement
	GiveStatement
	StopStatement
	CallStatement
	ParallelStatement
	InteractionStatement
	ApprovalStatement
	IfStatement
	ElseClause
	MatchStatement
	ForStatement
	WhileStatement
	WithClause
	IntoClause
	EachClause
	BoundClause
	OutcomeClause
	CaseClause
	SourceFile
	// End follows the last node, so that looking ahead needs no bounds.
	End
)

// IsExpression reports whether a node of this kind can be an operand.
func (k Kind) IsExpression() bool { return Word <= k && k <= BinaryExpression }

// IsDeclaration reports whether the kind is that of a well-formed top-level item.
func (k Kind) IsDeclaration() bool { return ModuleDeclaration <= k && k <= TriggerDeclaration }

var ruleNames = [End]string{
	Integer:                 "integer",
	Float:                   "float",
	Boolean:                 "boolean",
	String:                  "string",
	Template:                "template",
	ParenthesizedExpression: "parenthesized_expression",
	List:                    "list",
	Comprehension:           "comprehension",
	RecordExpression:        "record_expression",
	CopyExpression:          "copy_expression",
	NoneExpression:          "none_expression",
	CallExpression:          "call_expression",
	SelectExpression:        "select_expression",
	NotExpression:           "not_expression",
	BinaryExpression:        "binary_expression",
	TemplateText:            "template_text",
	Hole:                    "hole",
	FieldValue:              "field_value",
	GenericType:             "generic_type",
	Parameter:               "parameter",
	Constraint:              "constraint",
	Path:                    "path",
	Junk:                    "junk",
	Comment:                 "comment",
	Block:                   "block",
	ModuleDeclaration:       "module_declaration",
	ImportDeclaration:       "import_declaration",
	LimitsDeclaration:       "limits_declaration",
	DefineDeclaration:       "define_declaration",
	MemoryDeclaration:       "memory_declaration",
	TypeDeclaration:         "type_declaration",
	EnumDeclaration:         "enum_declaration",
	CallableDeclaration:     "callable_declaration",
	TriggerDeclaration:      "trigger_declaration",
	BadLine:                 "bad_line",
	Field:                   "field",
	Member:                  "member",
	Limit:                   "limit",
	DescriptionClause:       "description_clause",
	ResponsibilityClause:    "responsibility_clause",
	TakesClause:             "takes_clause",
	GivesClause:             "gives_clause",
	DoClause:                "do_clause",
	UsesClause:              "uses_clause",
	MemoryClause:            "memory_clause",
	RequiresClause:          "requires_clause",
	SecretsClause:           "secrets_clause",
	CallableByClause:        "callable_by_clause",
	FailureClause:           "failure_clause",
	FallbackClause:          "fallback_clause",
	EventClause:             "event_clause",
	RunsClause:              "runs_clause",
	LimitsClause:            "limits_clause",
	BindStatement:           "bind_statement",
	GiveStatement:           "give_statement",
	StopStatement:           "stop_statement",
	CallStatement:           "call_statement",
	ParallelStatement:       "parallel_statement",
	InteractionStatement:    "interaction_statement",
	ApprovalStatement:       "approval_statement",
	IfStatement:             "if_statement",
	ElseClause:              "else_clause",
	MatchStatement:          "match_statement",
	ForStatement:            "for_statement",
	WhileStatement:          "while_statement",
	WithClause:              "with_clause",
	IntoClause:              "into_clause",
	EachClause:              "each_clause",
	BoundClause:             "bound_clause",
	OutcomeClause:           "outcome_clause",
	CaseClause:              "case_clause",
	SourceFile:              "source_file",
}

// symbolKinds maps tree-sitter's symbols, whose numbers change with the grammar, to kinds.
var symbolKinds = sync.OnceValue(func() []Kind {
	symbols := sitter.NewLanguage(language())
	kinds := make([]Kind, symbols.SymbolCount())
	for i := range kinds {
		symbol := sitter.Symbol(i)
		if symbols.SymbolType(symbol) != sitter.SymbolTypeRegular {
			continue
		}
		switch name := symbols.SymbolName(symbol); name {
		case "identifier", "name", "type_name":
			kinds[i] = Word
		default:
			kinds[i] = Kind(slices.Index(ruleNames[:], name))
		}
	}
	return kinds
})
