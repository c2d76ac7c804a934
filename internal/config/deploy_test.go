package config_test

import (
	"path/filepath"
	"testing"

	"github.com/aidr/aidr/internal/config"
)

func TestDeployedConfigsLoad(t *testing.T) {
	paths, _ := filepath.Glob("../../deploy/models/*.config.yaml")
	if len(paths) == 0 {
		t.Fatal("deploy/models has no configs")
	}
	for _, path := range append(paths, "../../deploy/compose/aidr/config.yaml") {
		if _, err := config.Load(t.TempDir(), path); err != nil {
			t.Error(err)
		}
	}
}
