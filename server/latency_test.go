package server_test

import (
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

// BenchmarkKeystroke counts the test client's work too, and is meant for profiles.
func BenchmarkKeystroke(b *testing.B) {
	c := servertest.InFolder(b, manyModules(1000))
	c.Open(answerPath)
	awaitIdle(c)
	letter := c.Find(answerPath, "give reply")
	letter.Start.Character = letter.End.Character - 1
	for i := 0; b.Loop(); i++ {
		c.Change(answerPath, protocol.TextEdit{Range: letter, NewText: "xy"[i%2:][:1]})
		c.Sync()
		c.Forget()
	}
}

func BenchmarkStartToFirstDiagnostics(b *testing.B) {
	root := checkertest.Write(b, deskProject())
	servertest.Program(b)
	for b.Loop() {
		c := servertest.StartProgram(b).Initialize(servertest.FullCapabilities, root)
		c.Open(answerPath)
		c.Await(publishedEvent)
		c.Hangup()
	}
}
