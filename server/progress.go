package server

import (
	"crypto/rand"
	"fmt"
	"time"

	"go.lsp.dev/protocol"
)

// Loading is shown once it has lasted this long, or has this many files to go.
const (
	longLoad  = 200 * time.Millisecond
	largeLoad = 2000
)

// progress follows one spell of loading.
type progress struct {
	started time.Time
	// updates holds the latest count, and is nil until the user is told.
	updates chan fileCount
}

type fileCount struct{ done, total int }

// trackProgress is called before each job.
func (s *server) trackProgress() {
	if !orZero(s.client.Window.WorkDoneProgress) {
		return
	}
	if s.background.progress == nil {
		s.background.progress = &progress{started: time.Now()}
	}
	p := s.background.progress
	done, total := s.workspace.Progress()
	if p.updates == nil {
		if time.Since(p.started) < longLoad && total-done < largeLoad {
			return
		}
		p.updates = make(chan fileCount, 1)
		go s.showProgress(p.updates)
	}
	select {
	case <-p.updates:
	default:
	}
	p.updates <- fileCount{done, total}
}

func (s *server) endProgress() {
	if updates := orZero(s.background.progress).updates; updates != nil {
		close(updates)
	}
	s.background.progress = nil
}

// showProgress has a goroutine of its own, as it waits for the client's consent.
func (s *server) showProgress(updates <-chan fileCount) {
	token := protocol.String("touba-ls/loading/" + rand.Text())
	if !s.ask(protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}) {
		return
	}
	send := func(value any) {
		s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encode(value)})
	}
	// The total grows as files are found, but the percentage may not fall.
	var percentage uint32
	send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Loading Touba sources", Percentage: &percentage})
	for {
		select {
		case count, more := <-updates:
			if !more {
				send(&protocol.WorkDoneProgressEnd{Kind: "end"})
				return
			}
			percentage = max(percentage, uint32(100*count.done/max(count.total, 1)))
			message := fmt.Sprintf("%d of %d files", count.done, count.total)
			send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &message, Percentage: &percentage})
			time.Sleep(longLoad / 2)
		case <-s.ctx.Done():
			return
		}
	}
}
