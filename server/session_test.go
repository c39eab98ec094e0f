package server_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/server/servertest"
)

var (
	stepCount = flag.Int("steps", 500, "how many random steps to compare with a fresh load")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random session")
)

// stepsPerSession ends a session before its program is all rubble.
const stepsPerSession = 125

func TestRandomSessionsEqualAFreshLoad(t *testing.T) {
	for i := range (*stepCount + stepsPerSession - 1) / stepsPerSession {
		seed := *firstSeed + uint64(i)
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			s := newSession(t, seed)
			for range stepsPerSession {
				// Some steps find the background still at work on the last.
				if s.step(); s.random.IntN(3) == 0 {
					s.compare()
				}
			}
			s.compare()
		})
	}
}

// session is a user who works at random on a generated project.
type session struct {
	*servertest.Client
	t       *testing.T
	random  *rand.Rand
	program checkertest.Program
	// names are the places where a source can be.
	names        []string
	onDisk, open map[string]bool
	history      []string
}

const projectFile = "touba.project.json"

func newSession(t *testing.T, seed uint64) *session {
	s := &session{t: t, random: rand.New(rand.NewPCG(seed, 0)), program: checkertest.Generate(seed), onDisk: map[string]bool{}, open: map[string]bool{}}
	for name := range s.program.Files {
		if s.onDisk[name] = true; path.Ext(name) == ".tb" {
			s.names = append(s.names, name)
		}
	}
	s.names = append(s.names, "src/gen/spare.tb", "src/other/part0.tb", "loose.tb", "gen/part0.tb")
	slices.Sort(s.names)
	capabilities := servertest.FullCapabilities
	if seed%2 == 0 {
		capabilities = strings.Replace(capabilities, "{", `{"general":{"positionEncodings":["utf-8"]},`, 1)
	}
	root := checkertest.Write(t, s.program.Files)
	s.Client = servertest.Start(t).Initialize(capabilities, root)
	return s
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (s *session) note(format string, args ...any) {
	s.history = append(s.history, fmt.Sprintf(format, args...))
}

func (s *session) step() {
	name := oneOf(s.random, s.names...)
	switch roll := s.random.IntN(100); {
	case roll < 65 && !s.open[name]:
		s.note("open %s", name)
		if s.open[name] = true; s.onDisk[name] {
			s.Open(name)
		} else {
			s.OpenText(name, s.freshText(name))
		}
	case roll < 40:
		s.typeIn(name)
	case roll < 60:
		s.note("rewrite %s", name)
		s.Change(name, protocol.TextEdit{Range: protocol.Range{End: protocol.Position{Line: 1 << 20}}, NewText: s.freshText(name)})
	case roll < 65:
		s.note("save %s", name)
		s.Save(name)
		s.onDisk[name] = true
	case roll < 80 && s.open[name]:
		s.note("close %s", name)
		s.Close(name)
		delete(s.open, name)
	case roll < 82:
		s.toggle(projectFile, checkertest.ProjectFile)
	case roll < 88:
		s.toggle(name, s.freshText(name))
	case roll < 93 && s.onDisk[name]:
		s.rename(name, oneOf(s.random, s.names...))
	default:
		s.write(name, s.freshText(name))
	}
}

// freshText is a file as it was generated, or with one planted fault.
func (s *session) freshText(name string) string {
	if s.program.Files[name] == "" {
		name = "src/gen/part" + oneOf(s.random, "0", "1") + ".tb"
	}
	if fault := oneOf(s.random, s.program.Faults...); fault.Path == name {
		return s.program.With(fault)[name]
	}
	return s.program.Files[name]
}

func (s *session) typeIn(name string) {
	text := s.Text(name)
	boundary := func(offset int) int {
		for offset = min(offset, len(text)); offset < len(text) && !utf8.RuneStart(text[offset]); {
			offset++
		}
		return offset
	}
	start := boundary(s.random.IntN(1 + len(text)/oneOf(s.random, 1, 1, 20)))
	end := boundary(start + oneOf(s.random, 0, 0, 1, 5, 60))
	lines := strings.SplitAfter(s.freshText(oneOf(s.random, s.names...)), "\n")
	typed := oneOf(s.random, "", "", "x", " ", "\n", "\n\n", "\"", "# é😀\n", oneOf(s.random, lines...))
	if s.random.IntN(2) == 0 { // whole lines
		start, end = strings.LastIndexByte(text[:start], '\n')+1, strings.LastIndexByte(text[:end], '\n')+1
	}
	s.note("in %s type %q over %q at %d", name, typed, text[start:end], start)
	s.Change(name, protocol.TextEdit{Range: protocol.Range{Start: s.Position(text, start), End: s.Position(text, end)}, NewText: typed})
}

func (s *session) write(name, text string) {
	s.note("write %s", name)
	writeFiles(s.t, s.Client, checkertest.Files{name: text})
	s.onDisk[name] = true
	s.report(name)
}

func (s *session) toggle(name, text string) {
	if !s.onDisk[name] {
		s.write(name, text)
		return
	}
	s.note("delete %s", name)
	checkertest.Must(s.t, os.Remove(inRoot(s.Client, name)))
	delete(s.onDisk, name)
	s.report(name)
}

func (s *session) rename(from, to string) {
	s.note("rename %s to %s", from, to)
	checkertest.Must(s.t, os.MkdirAll(filepath.Dir(inRoot(s.Client, to)), 0o755))
	checkertest.Must(s.t, os.Rename(inRoot(s.Client, from), inRoot(s.Client, to)))
	delete(s.onDisk, from)
	s.onDisk[to] = true
	s.report(from)
	s.report(to)
}

// report leaves some changes for the server's own watcher to find.
func (s *session) report(name string) {
	if s.random.IntN(8) > 0 {
		s.Notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes":[{"uri":%q,"type":2}]}`, s.URI(name)))
	}
}

func (s *session) compare() {
	want := s.freshLoad()
	awaitIdle(s.Client)
	s.Until(func() error {
		got := s.shown()
		if slices.Equal(got, want) {
			return nil
		}
		only := func(in, other []string) string {
			return strings.Join(slices.DeleteFunc(slices.Clone(in), func(line string) bool { return slices.Contains(other, line) }), "\n")
		}
		return fmt.Errorf("steps:\n%s\nonly in the session:\n%s\nonly in a fresh load:\n%s\nat the last step",
			strings.Join(s.history[max(0, len(s.history)-12):], "\n"), only(got, want), only(want, got))
	})
}

func (s *session) shown() (lines []string) {
	for address, published := range s.Published() {
		for _, d := range published.Diagnostics {
			message, _, _ := strings.Cut(fmt.Sprint(d.Message), "\n")
			line := fmt.Sprintf("%v %v %s", protocol.Location{URI: address, Range: d.Range}, d.Code, message)
			for _, note := range d.RelatedInformation {
				line += fmt.Sprint(" ", note.Location)
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// freshLoad gives what shown should, with no server and no history.
func (s *session) freshLoad() (lines []string) {
	w := project.NewWorkspace()
	w.AddFolder(s.Root)
	for _, name := range slices.Sorted(maps.Keys(s.open)) {
		w.SetText(source.NewFile(inRoot(s.Client, name), s.Text(name)))
	}
	for job := w.NextJob(); job != nil; job = w.NextJob() {
		job.Run()
		w.Finish(job)
	}
	w.Units() // loads the imports of every loose file
	locate := func(place diag.Location) protocol.Location {
		file, span := place.Resolve()
		return protocol.Location{URI: s.URI(file.Path), Range: protocol.Range{Start: s.Position(file.Text, span.Start), End: s.Position(file.Text, span.End)}}
	}
	for _, name := range append(slices.Clone(s.names), projectFile) {
		for _, d := range w.Diagnostics(inRoot(s.Client, name)) {
			line := fmt.Sprintf("%v %v %s", locate(d.Location), d.Code, source.Printable(d.Message))
			for _, note := range slices.Concat(d.Path, d.Related) {
				line += fmt.Sprint(" ", locate(note.Location))
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}
