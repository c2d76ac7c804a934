package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/safefile"
)

// FleetFile is the file in the data folder that holds the Set of this host's fleet.
const FleetFile = "fleet-rules.json"

// SaveFleet keeps a server's Set for Load. It refuses one that this aidr could not
// use, which would otherwise stop the guard, and the earlier one then stays.
func SaveFleet(dataDir string, data []byte) error {
	var set Set
	if err := json.Unmarshal(data, &set); err != nil {
		return fmt.Errorf("the fleet's rules: %w", err)
	}
	if _, err := set.Options(); err != nil {
		return fmt.Errorf("the fleet's rules: %w", err)
	}
	path := filepath.Join(dataDir, FleetFile)
	if earlier, err := os.ReadFile(path); err == nil && bytes.Equal(earlier, data) {
		return nil
	}
	return safefile.Write(path, data)
}

// withFleet adds the fleet's rules, if this host is in one. Where both speak, the fleet's word stands.
func (s Set) withFleet(dataDir string) (Set, error) {
	path := filepath.Join(dataDir, FleetFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	var fleet Set
	if err == nil {
		err = json.Unmarshal(data, &fleet)
	}
	if err != nil {
		return Set{}, fmt.Errorf("read the fleet's rules in %s: %w; 'aidr watch --server' fetches them again", path, err)
	}
	s.Format, s.Allowances = max(s.Format, fleet.Format), slices.Concat(s.Allowances, fleet.Allowances)
	if s.Overrides == nil && len(fleet.Overrides) > 0 {
		s.Overrides = map[string]evidence.Override{}
	}
	s.Rules = merged(s.Rules, fleet.Rules)
	for _, r := range fleet.Rules {
		delete(s.Overrides, r.ID)
	}
	maps.Copy(s.Overrides, fleet.Overrides)
	if len(fleet.Patterns) > 0 {
		s.Patterns = fleet.Patterns
	}
	return s, nil
}
