package server_test

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

const auditedTools = `module shop.tools

tool Fetch
    gives Text
    requires network

tool Shell
    takes line as Text
    requires process
`

const auditedMain = `module shop.main

import tool Fetch, Shell from shop.tools

strategy Look
    uses Fetch
    do
        Fetch
            into page

strategy Obey
    uses Fetch
    uses Shell
    do
        Fetch
            into page
        Shell
            with line as page
`

func auditedProject(t *testing.T) *servertest.Client {
	return servertest.InFolder(t, checkertest.Files{
		"touba.project.json": checkertest.ProjectFile, "src/shop/tools.tb": auditedTools, "src/shop/main.tb": auditedMain,
	})
}

func TestAuditRequest(t *testing.T) {
	type answer struct {
		Selected string `json:"selected"`
		Programs []struct {
			Entries []struct {
				Edges []struct {
					Location protocol.Location `json:"location"`
					Warnings []struct{}        `json:"warnings"`
				} `json:"edges"`
			} `json:"entries"`
		} `json:"programs"`
	}
	c := auditedProject(t)
	const main, tools = "src/shop/main.tb", "src/shop/tools.tb"
	for _, cursor := range []struct {
		params any
		want   string
	}{
		{c.At(main, "with line"), "Obey"},
		{c.At(tools, "requires process"), "Obey"},
		{c.At(tools, "requires network"), "Look"},
		{map[string]any{"textDocument": c.Document(main)}, "Look"},
	} {
		got := servertest.Call[answer](c, "touba/audit", cursor.params)
		if got.Selected != "strategy:shop.main/"+cursor.want {
			t.Errorf("at %v, %q is selected; want %s", cursor.params, got.Selected, cursor.want)
		}
		edge := got.Programs[0].Entries[1].Edges[0]
		if edge.Location.URI != c.Document(main).URI || edge.Location.Range.Start != c.At(main, "Shell\n            with").Position || len(edge.Warnings) != 1 {
			t.Errorf("the edge is %+v", edge)
		}
	}
	got := servertest.Call[answer](c, "touba/audit", map[string]any{"textDocument": c.Document("absent.tb")})
	if got.Programs == nil || len(got.Programs) > 0 {
		t.Errorf("an unknown document gives %+v", got)
	}
}

func TestReachLensesFollowEdits(t *testing.T) {
	c := auditedProject(t)
	const main, tools = "src/shop/main.tb", "src/shop/tools.tb"
	expect := func(want string) {
		t.Helper()
		var got []string
		for _, lens := range servertest.Call[[]protocol.CodeLens](c, protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: c.Document(main)}) {
			got = append(got, fmt.Sprint(lens.Range.Start.Line, " ", lens.Command.Command, " ", lens.Command.Title))
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("4 touba.showMap reaches 1 tool · source: Fetch\n10 touba.showMap reaches 2 tools · sensitive: Shell · source: Fetch")
	c.ApplyEdits(tools, []protocol.TextEdit{{Range: c.Find(tools, "    requires network\n")}})
	expect("4 touba.showMap reaches 1 tool · other: Fetch\n10 touba.showMap reaches 2 tools · sensitive: Shell · other: Fetch")
}
