// Package app is what every command shares: global flags, the config, output and
// exit codes. It stays light, because the slim guard binary links it too.
package app

import (
	"io"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/config"
)

// Env is one run of the program.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// The global flags.
	JSON                    bool
	DataDirFlag, ConfigFlag string
	ModelURL, ModelName     string

	config   func() (*config.Config, error)
	output   sync.Mutex
	barShown bool
}

// NewEnv returns an Env on the process's own streams.
func NewEnv() *Env {
	e := &Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	e.config = sync.OnceValues(e.loadConfig)
	return e
}

// Config loads the settings once, with the global flags applied.
func (e *Env) Config() (*config.Config, error) { return e.config() }

// Installation returns the data folder's identity, creating the folder if need be.
func (e *Env) Installation() (config.Installation, error) {
	c, err := e.Config()
	if err != nil {
		return config.Installation{}, err
	}
	return config.LoadInstallation(c.DataDir)
}

// Hint spells a command for the user to type next, with the flags that point it at
// the same data as this one.
func (e *Env) Hint(command string) string {
	for _, flag := range [][2]string{{"--data-dir", e.DataDirFlag}, {"--config", e.ConfigFlag}} {
		if strings.ContainsAny(flag[1], " '\"$&;()#") {
			command += " " + flag[0] + " '" + strings.ReplaceAll(flag[1], "'", `'\''`) + "'"
		} else if flag[1] != "" {
			command += " " + flag[0] + " " + flag[1]
		}
	}
	return "aidr " + command
}

func (e *Env) loadConfig() (*config.Config, error) {
	dir, err := config.DataDir(e.DataDirFlag)
	if err != nil {
		return nil, err
	}
	c, err := config.Load(dir, e.ConfigFlag)
	if err != nil {
		return nil, err
	}
	if e.ModelURL != "" || e.ModelName != "" {
		if err := c.Models.UseOne(e.ModelURL, e.ModelName); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (e *Env) addFlags(root *cobra.Command) {
	f := root.PersistentFlags()
	f.StringVar(&e.DataDirFlag, "data-dir", "", "`folder` for aidr's data (default $AIDR_DATA_DIR, or ~/.aidr)")
	f.StringVar(&e.ConfigFlag, "config", "", "settings `file` (default config.yaml in the data folder)")
	f.BoolVar(&e.JSON, "json", false, "write JSON Lines to stdout")
	f.StringVar(&e.ModelURL, "model-url", "", "`URL` of an OpenAI-compatible server, for Sifter and the Inspector")
	f.StringVar(&e.ModelName, "model", "", "`name` of the model at --model-url")
}
