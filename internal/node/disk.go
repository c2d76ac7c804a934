package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/aidr/aidr/internal/safefile"
)

const (
	diskCheckEvery = 2 * time.Second
	diskProbeBytes = 256 << 10
)

// watchDisk fails a command whose disk has filled. Temporal and the activities
// would retry in silence, which suits a service but not a person who is waiting.
func (n *Node) watchDisk(ctx context.Context, fail func(error)) {
	ctx, cancel := context.WithCancel(ctx)
	var done sync.WaitGroup
	done.Go(func() {
		for tick := time.Tick(diskCheckEvery); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				if err := n.diskFull(); err != nil {
					fail(err)
				}
			}
		}
	})
	n.onClose(func() error { cancel(); done.Wait(); return nil })
}

// diskFull returns an error if the data folder takes no more.
func (n *Node) diskFull() error {
	if n.Config == nil {
		return nil
	}
	f, err := os.CreateTemp(n.Config.DataDir, safefile.TempPrefix)
	if err == nil {
		_, err = f.Write(make([]byte, diskProbeBytes))
		err = errors.Join(err, f.Close(), os.Remove(f.Name()))
	}
	const windowsDiskFull = syscall.Errno(112)
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, windowsDiskFull) {
		return fmt.Errorf("the disk that holds %s is full; free some space and run the command again, and it goes on from here", n.Config.DataDir)
	}
	return nil
}
