package proxy

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const (
	// answerWait is how long a server may work on its last requests once its input is closed.
	answerWait = time.Minute
	// exitWait is how long each step of stopping a server takes to work.
	exitWait = 2 * time.Second
)

// Run starts the server, relays until one side ends, and returns the server's exit
// code. The command's Stdin and Stdout must be unset.
func (p *Proxy) Run(ctx context.Context, client Pipes, server *exec.Cmd) (int, error) {
	toServer, err := server.StdinPipe()
	if err != nil {
		return 0, err
	}
	// With StdoutPipe, Wait would close the pipe under the last answers.
	fromServer, serverEnd, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	server.Stdout, server.WaitDelay = serverEnd, exitWait
	err = server.Start()
	_ = serverEnd.Close()
	if err != nil {
		_ = fromServer.Close()
		return 0, fmt.Errorf("start the server: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // its outcome is in ProcessState
		close(exited)
	}()

	relay := p.Relay(context.WithoutCancel(ctx), client, Pipes{In: fromServer, Out: toServer})
	select {
	case <-relay.ClientDone:
	case <-relay.ServerDone:
	case <-exited:
	case <-ctx.Done():
	}
	_ = toServer.Close()
	relay.awaitAnswers(ctx, exited)
	stop(server.Process, exited)
	within(relay.ServerDone, exitWait) // the server's own children may keep the pipe open
	relay.Abandon(fmt.Sprintf("the server ended (%s) before it answered", server.ProcessState))
	return exitCode(server.ProcessState), nil
}

func (r *Relay) awaitAnswers(ctx context.Context, exited <-chan struct{}) {
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	for ctx.Err() == nil {
		idle := r.conn.waiting() == 0
		select {
		case <-exited:
			return
		case <-ctx.Done():
		case <-r.ServerDone:
			within(exited, exitWait)
			return
		case <-time.After(exitWait):
			if idle {
				return
			}
		}
	}
}

func stop(process *os.Process, exited <-chan struct{}) {
	// Windows has no SIGTERM, and a process that has ended takes no signal.
	if process.Signal(syscall.SIGTERM) != nil || !within(exited, exitWait) {
		_ = process.Kill()
	}
	<-exited
}

func within(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

// exitCode reports death by a signal as a shell does.
func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
