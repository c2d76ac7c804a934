package uplink

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/aidr/aidr/internal/safefile"
)

// Status is how a host stands with its fleet.
type Status struct {
	// Server is empty if the host has not enrolled.
	Server, Name string
	// Running reports that an Uplink has the data folder open.
	Running bool
	Spooled int
	// Contact is nil if the server answers and accepts the host's token.
	Contact error
}

// Inspect changes nothing, here or on the server, and works beside a running Uplink.
func Inspect(ctx context.Context, dataDir string) (s Status, err error) {
	u := &Uplink{dir: folder(dataDir), exchange: newExchange()}
	e := &u.enrolment
	if err := u.readFile(enrolmentFile, e); err != nil || e.Server == "" {
		return s, err
	}
	s.Server, s.Name = e.Server, e.Name
	lock := flock.New(filepath.Join(u.dir, lockFile))
	free, err := lock.TryLock()
	if err != nil {
		return s, err
	}
	s.Running, _ = !free, lock.Close()                        // it ends with the process in any case
	files, _ := os.ReadDir(filepath.Join(u.dir, spoolFolder)) // it is made for the first session
	s.Spooled = len(slices.DeleteFunc(files, func(f os.DirEntry) bool { return strings.HasPrefix(f.Name(), safefile.TempPrefix) }))
	if u.client, err = newClient(e.Server, e.Token, e.Authority); err != nil {
		return s, err
	}
	ctx, cancel := context.WithTimeout(ctx, inspectWait)
	defer cancel()
	s.Contact = u.explain(u.client.refresh(ctx, &u.rules))
	return s, nil
}
