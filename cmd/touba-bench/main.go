// Command touba-bench races touba-ls against gopls and TypeScript on one
// generated program, and checks every answer that it times. It knows the
// servers only as processes, and needs Linux to watch them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A bench is one run: its settings, its folder and its report.
type bench struct {
	seed            uint64
	rounds          int
	budget, timeout time.Duration
	programs        map[string]string // paths, by name
	dir             string            // holds the generated programs
	out, log        io.Writer
	failed          bool
}

// choices holds the flags that say what to run.
type choices struct {
	sizes, operations, servers string
	wide                       bool
	writeTo                    string
}

func main() {
	b := &bench{out: os.Stdout, log: os.Stderr, programs: map[string]string{}}
	var c choices
	flag.Uint64Var(&b.seed, "seed", 1, "seed of the generated program")
	flag.IntVar(&b.rounds, "rounds", 60, "samples for each figure")
	flag.DurationVar(&b.budget, "budget", time.Second, "time after which a figure makes do with fewer samples")
	flag.DurationVar(&b.timeout, "timeout", time.Minute, "longest wait for one answer")
	flag.StringVar(&c.sizes, "sizes", "small,file,large", "any of "+names(sizes))
	flag.StringVar(&c.operations, "ops", "", "any of "+names(operations)+"; with -wide, of "+names(sections)+" (default all)")
	flag.StringVar(&c.servers, "servers", "", "any of "+names(servers)+" (default all)")
	flag.BoolVar(&c.wide, "wide", false, "time touba-ls alone, on other shapes, requests and commands")
	flag.StringVar(&c.writeTo, "write", "", "only write the programs (with -wide, the shapes) to this `folder`")
	for _, name := range []string{"touba-ls", "gopls", "go", "tsc"} {
		b.programs[name] = name
		flag.Func(name, "`path` of "+name+" (default: found on PATH)", func(path string) error {
			b.programs[name] = path
			return nil
		})
	}
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.execute(c); err != nil {
		fmt.Fprintln(os.Stderr, "touba-bench:", err)
		os.Exit(2)
	}
	if b.failed {
		os.Exit(1)
	}
}

func (b *bench) execute(c choices) error {
	chosenSizes, sizesErr := choose(sizes, c.sizes)
	chosenServers, serversErr := choose(servers, c.servers)
	if err := errors.Join(sizesErr, serversErr); err != nil {
		return err
	}
	switch {
	case c.writeTo != "":
		b.dir = c.writeTo
		if c.wide {
			return b.writeShapes()
		}
		return b.writePrograms(chosenSizes)
	case c.wide:
		chosen, err := choose(sections, c.operations)
		if err != nil {
			return err
		}
		return b.report([]*server{ours}, func() (err error) {
			for _, s := range chosen {
				err = errors.Join(err, s.run(b))
			}
			return err
		})
	default:
		chosen, err := choose(operations, c.operations)
		if err != nil {
			return err
		}
		return b.report(chosenServers, func() error { return b.race(chosenSizes, chosen, chosenServers) })
	}
}

// report prints the heading, and lets tables fill the rest from a scratch folder.
func (b *bench) report(needed []*server, tables func() error) (err error) {
	if runtime.GOOS != "linux" {
		return errors.New("measuring needs Linux's /proc")
	}
	for _, s := range needed {
		if b.programs[s.program], err = findProgram(b.programs[s.program]); err != nil {
			return fmt.Errorf("%w; see -%s and -servers", err, s.program)
		}
	}
	if b.dir, err = os.MkdirTemp("", "touba-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	for _, s := range needed {
		if err := b.install(s.program); err != nil {
			return err
		}
	}
	fmt.Fprintf(b.out, "Median (p95) in ms, of up to %d samples. Seed %d, %s/%s, %d cores.\n",
		b.rounds, b.seed, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	return tables()
}

func (b *bench) writeProgram(lang *language, s size) (*program, error) {
	p := generate(lang, s, b.seed)
	return p, p.write(filepath.Join(b.dir, s.name, lang.id))
}

func (b *bench) writeShape(s shape) (*program, error) {
	p := s.generate()
	return p, p.write(filepath.Join(b.dir, s.name))
}

func (b *bench) writePrograms(chosen []size) error {
	for _, s := range chosen {
		for _, lang := range languages {
			if _, err := b.writeProgram(lang, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) writeShapes() error {
	for _, s := range shapes {
		if _, err := b.writeShape(s); err != nil {
			return err
		}
	}
	return nil
}

func (s size) String() string      { return s.name }
func (o operation) String() string { return o.name }
func (s section) String() string   { return s.name }
func (s *server) String() string   { return s.name }

func names[T fmt.Stringer](all []T) string {
	var list []string
	for _, item := range all {
		list = append(list, item.String())
	}
	return strings.Join(list, ",")
}

// choose keeps the items that a comma-separated list names, or all for an empty list.
func choose[T fmt.Stringer](all []T, list string) ([]T, error) {
	if list == "" {
		return all, nil
	}
	wanted := strings.Split(list, ",")
	for _, name := range wanted {
		if !slices.ContainsFunc(all, func(item T) bool { return item.String() == name }) {
			return nil, fmt.Errorf("%q is not one of %s", name, names(all))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !slices.Contains(wanted, item.String()) }), nil
}
