package cmd

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is the bar of the step at work.
type progress struct {
	bar   *progressbar.ProgressBar
	step  string
	total int
	since time.Time
}

// progress returns what draws the bar, or nil if no one is there to see it.
func (a *app) progress() func(step string, done, total int) {
	if a.quiet || !isTerminal(a.Stderr) {
		return nil
	}
	return func(step string, done, total int) {
		p := &a.bar
		if step != p.step || total != p.total {
			p.clear()
			*p = progress{step: step, total: total, since: time.Now()}
		}
		if p.bar == nil && time.Since(p.since) > 300*time.Millisecond { // a short step needs none
			p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(a.Stderr), progressbar.OptionSetDescription(step), progressbar.OptionShowCount(),
				progressbar.OptionSetPredictTime(false), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
		}
		if p.bar != nil {
			_ = p.bar.Set(done)
		}
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	*p = progress{}
}

func isTerminal(stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
