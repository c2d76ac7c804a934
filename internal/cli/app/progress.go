package app

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/safetext"
)

const (
	barWidth = 24
	// A terminal is redrawn often. A log gets a line now and then.
	redrawEvery = 100 * time.Millisecond
	logEvery    = 10 * time.Second
	clearLine   = "\r\x1b[K"
)

// Progress shows on stderr how far a long command has got.
type Progress struct {
	env   *Env
	width int

	mu       sync.Mutex
	fraction float64
	label    string
	stop     chan struct{}
	stopped  sync.WaitGroup
}

// StartProgress shows a bar until Done is called. Other output may be written meanwhile.
func (e *Env) StartProgress(label string) *Progress {
	p := &Progress{env: e, width: Width(e.Stderr), label: label, stop: make(chan struct{})}
	every := logEvery
	if p.width > 0 {
		every = redrawEvery
	}
	p.stopped.Go(func() {
		for tick := time.Tick(every); ; {
			select {
			case <-tick:
				p.draw()
			case <-p.stop:
				return
			}
		}
	})
	return p
}

// Set moves the bar to done out of total.
func (p *Progress) Set(done, total int64, label string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fraction, p.label = min(1, float64(done)/float64(max(total, 1))), label
}

// Done removes the bar.
func (p *Progress) Done() {
	close(p.stop)
	p.stopped.Wait()
	p.env.write(p.env.Stderr, "")
}

func (p *Progress) draw() {
	p.mu.Lock()
	filled, line := int(p.fraction*barWidth), fmt.Sprintf("%3.0f%%  %s", 100*p.fraction, p.label)
	p.mu.Unlock()
	if p.width == 0 {
		p.env.Notef("%s", line)
		return
	}
	bar := "[" + strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled) + "] "
	p.env.output.Lock()
	defer p.env.output.Unlock()
	fmt.Fprint(p.env.Stderr, clearLine+safetext.Clip(bar+safetext.Block(line), p.width-1))
	p.env.barShown = true
}

// clearBar makes room for other output. The caller holds e.output.
func (e *Env) clearBar() {
	if e.barShown {
		fmt.Fprint(e.Stderr, clearLine)
		e.barShown = false
	}
}
