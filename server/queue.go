package server

// pathQueue gives paths back in the order in which they came, each once.
type pathQueue struct {
	order  []string
	queued map[string]bool
}

func (q *pathQueue) empty() bool { return len(q.order) == 0 }

func (q *pathQueue) push(path string) {
	if q.queued[path] {
		return
	}
	if q.queued == nil {
		q.queued = map[string]bool{}
	}
	q.queued[path] = true
	q.order = append(q.order, path)
}

func (q *pathQueue) pop() (path string, found bool) {
	if q.empty() {
		return "", false
	}
	path, q.order = q.order[0], q.order[1:]
	delete(q.queued, path)
	return path, true
}
