package report

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// patience is how long a run may take before it shows a bar.
const patience = 500 * time.Millisecond

// Progress is a bar that appears only on a terminal, and only when a run is long.
type Progress struct {
	// terminal is nil when there is none.
	terminal io.Writer
	showFrom time.Time

	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

// NewProgress starts the clock.
func NewProgress(w io.Writer) *Progress {
	p := &Progress{showFrom: time.Now().Add(patience)}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.terminal = w
	}
	return p
}

// Update may be called from any goroutine, and total may grow.
func (p *Progress) Update(done, total int) {
	if p.terminal == nil || total == 0 || time.Now().Before(p.showFrom) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription("Checking"),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionThrottle(50*time.Millisecond))
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	// A bar that cannot be drawn is no reason to stop the run.
	_ = p.bar.Set(done)
}

// Clear erases the bar, before the results are printed.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
