package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// childVariable marks a process as a sandbox child, and carries its limits.
const childVariable = "AIDR_SANDBOX_CHILD"

const exitMemory = 7

// A child is taken over here and not in main, so that any program that links this
// package, such as a test or a user's own worker, is safe to start again.
func init() {
	var limits Limits
	if _, err := fmt.Sscan(os.Getenv(childVariable), &limits.Steps, &limits.Memory); err == nil {
		os.Exit(serveParent(limits))
	}
}

// request opens a session, or else calls a tool. Gob carries it, because Starlark
// strings are bytes and JSON would mangle them.
type request struct {
	Open         *Spec
	Server, Tool string
	Args         []byte
}

type response struct {
	Offers             []Offer
	Result             Result
	Effects            []Effect
	Stopped, LoadError string
}

// child is the parent's handle on a child process.
type child struct {
	cmd *exec.Cmd
	out *gob.Encoder
	in  *gob.Decoder
}

func startChild(limits Limits) (*child, error) {
	self, err := selfPath()
	if err != nil {
		return nil, fmt.Errorf("start the sandbox: %w", err)
	}
	cmd := exec.Command(self) //nolint:gosec,noctx // our own binary, which outlives any one call
	cmd.Env = []string{fmt.Sprintf("%s=%d %d", childVariable, limits.Steps, limits.Memory), "GOMAXPROCS=2"}
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, fmt.Errorf("start the sandbox: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the sandbox: %w", err)
	}
	return &child{cmd: cmd, out: gob.NewEncoder(stdin), in: gob.NewDecoder(stdout)}, nil
}

// exchange sends req and waits for the reply. After an error the child is gone.
func (c *child) exchange(ctx context.Context, req request, limit time.Duration) (response, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	spare := context.AfterFunc(timed, func() { _ = c.cmd.Process.Kill() })

	var reply response
	err := c.out.Encode(req)
	if err == nil {
		err = c.in.Decode(&reply)
	}
	if spare() && err == nil {
		return reply, nil
	}
	c.kill()
	switch code := c.cmd.ProcessState.ExitCode(); {
	case ctx.Err() != nil:
		return response{}, ctx.Err()
	case timed.Err() != nil:
		return response{}, fmt.Errorf("%w: it ran for more than %s", ErrStopped, limit)
	case code == exitMemory || code == 2: // 2 is the runtime's own exit, on a refused allocation or stack
		return response{}, fmt.Errorf("%w: it used too much memory", ErrStopped)
	default:
		return response{}, fmt.Errorf("the sandbox's process ended: %s", c.cmd.ProcessState)
	}
}

func (c *child) kill() {
	_ = c.cmd.Process.Kill() // it may have ended by itself
	_ = c.cmd.Wait()
}

// serveParent is the child's whole life. It ends when the parent's pipe closes.
func serveParent(limits Limits) int {
	capMemory(limits.Memory)
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)

	// Reading apart from the work lets a busy child notice that its parent died.
	requests := make(chan request)
	go func() {
		for {
			var req request
			if err := in.Decode(&req); errors.Is(err, io.EOF) {
				os.Exit(0)
			} else if err != nil {
				os.Exit(1)
			}
			requests <- req
		}
	}()

	var current *session
	for {
		var reply response
		if req := <-requests; req.Open != nil {
			current, reply = openSession(*req.Open, limits.Steps)
		} else {
			reply = current.call(req.Server, req.Tool, req.Args)
		}
		if out.Encode(reply) != nil {
			return 1
		}
	}
}

// capMemory watches the heap on every system, and has the kernel refuse one huge
// allocation where it can.
func capMemory(limit uint64) {
	debug.SetMemoryLimit(int64(limit / 2)) //nolint:gosec // half of a uint64 fits
	debug.SetMaxStack(64 << 20)
	limitData(2*limit + 256<<20)
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(20 * time.Millisecond) {
			if metrics.Read(heap); heap[0].Value.Uint64() > limit {
				os.Exit(exitMemory)
			}
		}
	}()
}
