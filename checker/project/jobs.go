package project

import (
	"fmt"
	"maps"
	"slices"

	"touba-ls/checker/parallel"
	"touba-ls/checker/syntax"
)

// filesPerJob keeps progress visible, and little work to redo after a change on disk.
const filesPerJob = 256

// Job is a walk or a batch of reads. It shares nothing with its workspace, so it
// can run while that goes on serving.
type Job struct {
	generation int

	listing *listing
	found   found

	paths []string
	trees []*syntax.File
}

// NextJob returns the next piece of loading, or nil once all is loaded.
func (w *Workspace) NextJob() *Job {
	for {
		if job := w.nextWalk(); job != nil {
			return job
		}
		if len(w.unread) > 0 {
			return w.nextRead()
		}
		if !w.unsettled {
			w.read = 0
			return nil
		}
		w.reconcile()
	}
}

func (w *Workspace) nextWalk() *Job {
	for _, l := range w.listings() {
		if l.walked {
			continue
		}
		if root := w.enclosingProject(l); root != "" {
			l.found, l.walked, w.unsettled = found{projects: []string{root}, dirs: []string{l.dir}}, true, true
			continue
		}
		return &Job{generation: w.generation, listing: l}
	}
	return nil
}

// enclosingProject returns the project that stands for a folder inside its sources, or "".
func (w *Workspace) enclosingProject(l *listing) string {
	if l.project {
		return ""
	}
	return w.roots.project(l.dir)
}

func (w *Workspace) nextRead() *Job {
	job := &Job{generation: w.generation}
	for path := range w.unread {
		var old *syntax.File
		if f := w.files[path]; f != nil {
			old = f.tree
		}
		job.paths, job.trees = append(job.paths, path), append(job.trees, old)
		if len(job.paths) == filesPerJob {
			break
		}
	}
	return job
}

// Run does the job's reading and parsing.
func (j *Job) Run() {
	if j.listing != nil {
		j.found = walk(j.listing.dir, j.listing.project)
	}
	parallel.For(len(j.paths), func(i int) {
		if j.trees[i] == nil {
			// A walk or the command line has just vetted its folder, which is slow to do for each file.
			j.trees[i] = readFoundSource(j.paths[i], nil)
		} else {
			j.trees[i] = readSource(j.paths[i], j.trees[i])
		}
	})
}

// Finish takes in a job's results, unless the disk has changed since it began.
func (w *Workspace) Finish(j *Job) {
	if j.generation != w.generation {
		return
	}
	w.unsettled = true
	if l := j.listing; l != nil {
		if why := j.found.skipped[l.dir]; why != "" && l.skipped[l.dir] == "" {
			w.notices = append(w.notices, fmt.Sprintf("Not all of %s is checked: %s.", l.dir, why))
		}
		l.found, l.walked = j.found, true
		for path := range l.sources {
			if w.files[path] == nil {
				w.unread[path] = true
			}
		}
	}
	for i, path := range j.paths {
		delete(w.unread, path)
		w.read++
		if f := w.files[path]; !w.open[path] {
			if f != nil && f.tree != j.trees[i] {
				w.stale[path] = true
			}
			w.store(path, j.trees[i])
		}
	}
}

func (w *Workspace) do(j *Job) {
	j.Run()
	w.Finish(j)
}

// loadNow loads all the sources of a project at once.
func (w *Workspace) loadNow(u *Unit) {
	w.do(&Job{generation: w.generation, listing: u.sources})
	for len(w.unread) > 0 {
		w.do(w.nextRead())
	}
	u.seed(slices.Sorted(maps.Keys(u.sources.sources))...)
	u.sources.seeded = true
}

// Progress returns how many sources the jobs have read, and how many they know of.
func (w *Workspace) Progress() (done, total int) { return w.read, w.read + len(w.unread) }

// Notices takes the messages that the user should see once.
func (w *Workspace) Notices() []string {
	notices := w.notices
	w.notices = nil
	return notices
}

// busy reports whether a job is due.
func (w *Workspace) busy() bool {
	return w.unsettled || len(w.unread) > 0 || slices.ContainsFunc(w.listings(), func(l *listing) bool { return !l.walked })
}
