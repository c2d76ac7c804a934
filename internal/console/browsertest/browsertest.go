// Package browsertest drives headless Chromium for tests. A test fails if a page throws,
// breaks its content policy or asks for anything beyond loopback.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/aidr/aidr/internal/trust"
)

// patience is only ever used up by a failing test.
const patience = 2 * time.Minute

// Enter is the key, for Keys.
const Enter = "\r"

// Browser is one tab. Its methods end the test if they fail.
type Browser struct {
	tb  testing.TB
	ctx context.Context

	mu         sync.Mutex
	complaints []string
}

// Start runs the browser that $AIDR_CHROMIUM names, or else one on PATH, until the
// test ends. With none it skips the test, except in CI.
func Start(tb testing.TB) *Browser {
	tb.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(tb)), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"), chromedp.WindowSize(1280, 900))
	if os.Geteuid() == 0 { // Chromium does not start as root with its sandbox
		options = append(options, chromedp.NoSandbox)
	}
	ctx, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(ctx)
	b := &Browser{tb: tb, ctx: ctx}
	var watching sync.WaitGroup
	tb.Cleanup(func() {
		quit()
		release()
		watching.Wait()
		for _, complaint := range b.complaints {
			tb.Error(complaint)
		}
	})
	b.check("start", chromedp.Listen(ctx, b.watchRequest))
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			} else if m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy") {
				b.complain("%s: %s", m.URL, m.Text)
			}
		}
	})
	return b
}

func find(tb testing.TB) string {
	tb.Helper()
	for _, name := range []string{os.Getenv("AIDR_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const absent = "there is no Chromium on PATH or in $AIDR_CHROMIUM"
	if os.Getenv("CI") == "true" {
		tb.Fatal(absent)
	}
	tb.Skip(absent)
	return ""
}

func (b *Browser) watchRequest(event any) {
	if sent, ok := event.(*network.EventRequestWillBeSent); ok {
		if u, err := url.Parse(sent.Request.URL); err != nil || (u.Host != "" && !trust.Loopback(u.Hostname())) {
			b.complain("%s asked for %s", sent.DocumentURL, sent.Request.URL)
		}
	}
}

func (b *Browser) complain(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.complaints = append(b.complaints, fmt.Sprintf(format, args...))
}

// Open loads a page.
func (b *Browser) Open(address string) {
	b.tb.Helper()
	run(b, "open "+address, chromedp.Navigate(address))
}

// Click clicks the first element that a CSS selector matches.
func (b *Browser) Click(selector string) {
	b.tb.Helper()
	run(b, "click "+selector, chromedp.Click(chromedp.CSS(selector), chromedp.NodeVisible))
}

// Keys presses keys, wherever the focus is.
func (b *Browser) Keys(keys string) {
	b.tb.Helper()
	for _, key := range keys {
		// chromedp's own KeyEvent types the character even if the page has taken the key.
		event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: string(key), Text: string(key)}
		if event.Key == Enter {
			event.Key, event.WindowsVirtualKeyCode = "Enter", int64(key)
		}
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event)
		b.check("press "+event.Key, err)
	}
}

// Eval returns the value of a JavaScript expression, as a string.
func (b *Browser) Eval(expression string) string {
	b.tb.Helper()
	return run(b, expression, chromedp.Evaluate[string]("String("+expression+")"))
}

// Await waits, across navigations, until a loaded page has an element that matches
// the selector and shows the text.
func (b *Browser) Await(selector, text string) {
	b.tb.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	shown := fmt.Sprintf(`document.readyState === "complete" && [...document.querySelectorAll(%q)].some(e => e.innerText.includes(%q))`, selector, text)
	for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if ok, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](shown)); ok { // it fails between two pages
			return
		}
	}
	b.tb.Fatalf("no %s shows %q at %s:\n%.3000s", selector, text, b.Eval("location"), b.Eval("document.body.innerText"))
}

// Screen sets the window's size, and the reader's preference for "light" or "dark".
func (b *Browser) Screen(width, height int64, scheme string) {
	b.tb.Helper()
	run(b, "resize", chromedp.EmulateViewport(width, height))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.check("set the colour scheme", err)
}

// Screenshot saves what the window shows as a PNG.
func (b *Browser) Screenshot(path string) {
	b.tb.Helper()
	b.check("save "+path, os.WriteFile(path, run(b, "take "+path, chromedp.CaptureScreenshot()), 0o600))
}

func run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.tb.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	b.check(what, err)
	return value
}

func (b *Browser) check(what string, err error) {
	b.tb.Helper()
	if err != nil {
		b.tb.Fatalf("%s: %v", what, err)
	}
}
