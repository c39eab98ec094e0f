package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// A server is one contender: a program with its settings.
type server struct {
	name     string
	program  string // the name on PATH, and of the flag that overrides it
	language *language
	serve    []string
	options  object // initializationOptions
	pulls    bool   // diagnostics are asked for, not pushed
	// check is the arguments of a whole check; nil where settings make no difference to it.
	check     []string
	checkOnly bool // it is a compiler, and no language server
}

var ours = &server{name: "touba-ls", program: "touba-ls", language: touba, serve: []string{"serve"}, check: []string{"check"}}

var servers = []*server{
	ours,
	{name: "gopls", program: "gopls", language: golang, check: []string{"check"}},
	{name: "gopls-nodelay", program: "gopls", language: golang, options: object{"diagnosticsDelay": "0s"}},
	{name: "gopls-pull", program: "gopls", language: golang, options: object{"pullDiagnostics": true}, pulls: true},
	{name: "go-build", program: "go", language: golang, check: []string{"build", "./..."}, checkOnly: true},
	{name: "tsc", program: "tsc", language: typescript, serve: []string{"--lsp", "--stdio"}, pulls: true, check: []string{"--noEmit"}},
}

func (s *server) entersFor(op operation) bool {
	if op.name == "check" {
		return s.check != nil
	}
	return !s.checkOnly
}

// findProgram refuses a script, whose interpreter would be timed and weighed
// in place of the server.
func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start := make([]byte, 2)
	if _, err := io.ReadFull(file, start); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if bytes.Equal(start, []byte("#!")) {
		return "", fmt.Errorf("%s is a script: name the native program (TypeScript's is node_modules/@typescript/typescript-*/lib/tsc)", path)
	}
	return filepath.Abs(path)
}

// install runs a program that was built here from a copy, as a download would be. Linux
// maps a linker's fresh output in huge pieces, and counts 7 MB that are never read as resident.
func (b *bench) install(program string) error {
	copied := filepath.Join(b.dir, program)
	if program != "touba-ls" && program != "gopls" || b.programs[program] == copied {
		return nil
	}
	built := b.programs[program]
	b.programs[program] = copied
	return exec.Command("cp", built, copied).Run()
}

// command prepares a server's program to run in a project, off the network and
// with its disk cache in the folder cache.
func (b *bench) command(s *server, p *program, cache string, args ...string) *exec.Cmd {
	command := exec.Command(b.programs[s.program], args...)
	command.Dir = p.dir
	command.Env = append(command.Environ(),
		"GOPLSCACHE="+filepath.Join(cache, "gopls"), "GOCACHE="+filepath.Join(cache, "go"),
		"GOPROXY=off", "GOTOOLCHAIN=local", "GOWORK=off")
	return command
}
