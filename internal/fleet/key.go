package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/store"
)

const keyRecord = "fleet/key"

type sharedKey struct {
	versioned
	Key []byte `json:"key"`
}

// ShareKey makes the data folder's fingerprint key that of every other process on
// the store. The first to come gives its own.
func ShareKey(ctx context.Context, st *store.Store, dataDir string) error {
	own, err := config.LoadInstallation(dataDir)
	if err != nil {
		return err
	}
	shared, err := read[sharedKey](ctx, st, keyRecord)
	if errors.Is(err, store.ErrNotFound) {
		if err = st.Create(ctx, keyRecord, sharedKey{versioned{Format}, own.Key}); err == nil || errors.Is(err, store.ErrExists) {
			shared, err = read[sharedKey](ctx, st, keyRecord)
		}
	}
	if err != nil {
		return fmt.Errorf("read the fleet's key: %w", err)
	}
	return AdoptKey(dataDir, shared.Key)
}

// AdoptKey has the data folder fingerprint secrets with the fleet's key from now on.
func AdoptKey(dataDir string, key []byte) error {
	own, err := config.LoadInstallation(dataDir)
	switch {
	case err != nil || bytes.Equal(own.Key, key):
		return err
	case len(key) == 0:
		return errors.New("the fleet's key is empty")
	}
	own.Key = key
	return own.Save(dataDir)
}
