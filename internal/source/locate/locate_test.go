package locate_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/source/locate"
)

func TestServer(t *testing.T) {
	const (
		uvSite   = ".cache/uv/archive-v0/k/lib/python3.13/site-packages/"
		venvSite = "app/.venv/lib/python3.13/site-packages/"
	)
	home, err := filepath.EvalSymlinks(t.TempDir())
	for name, content := range map[string]string{
		".npm/_npx/1/node_modules/@acme/mcp/package.json": `{"version": "1.0.0"}`,
		".npm/_npx/2/node_modules/@acme/mcp/package.json": `{"version": "2.0.0"}`,
		"app/node_modules/local-mcp/package.json":         `{"version": "1.0.0"}`,
		"app/package.json":             `{}`,
		"app/dist/index.js":            "",
		"app/tool.py":                  "",
		"app/.venv/bin/python":         "",
		"app/.venv/bin/notes":          "#!/x/python\nfrom notes.cli import main\nsys.exit(main())\n",
		"app/compiled":                 "\x7fELF",
		venvSite + "notes/__main__.py": "",
		venvSite + "notes/cli.py":      "",
		uvSite + "mcp_time-1.2.dist-info/entry_points.txt": "[console_scripts]\nmcp-time = mcp_time:main\n",
		uvSite + "mcp_time/__init__.py":                    "",
	} {
		path := filepath.Join(home, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	homes := mcpconfig.Homes{OS: "linux", Home: home, Getenv: func(string) string { return "" }}
	for command, want := range map[string]string{
		"npx -y @acme/mcp@1.0.0 --token hunter2": ".npm/_npx/1/node_modules/@acme/mcp",
		"cmd /c npx @acme/mcp@2.0.0":             ".npm/_npx/2/node_modules/@acme/mcp",
		"npx local-mcp":                          "app/node_modules/local-mcp",
		"env A=1 node --import tsx dist/index":   "app/dist/index.js",
		"uv run --with httpx tool.py":            "app/tool.py",
		"uvx mcp-time@1.2":                       uvSite + "mcp_time/__init__.py",
		".venv/bin/python -m notes":              venvSite + "notes/__main__.py",
		".venv/bin/notes":                        venvSite + "notes/cli.py",
		"npx @acme/mcp@3.0.0 --token hunter2":    "start the server once",
		"uvx mcp-time==9":                        "start the server once",
		"node gone.js --token hunter2":           "gone.js is missing",
		"docker run -e KEY=hunter2 image":        "container",
		"npx mcp-remote https://mcp.example":     "remote",
		"./compiled":                             "compiled program",
	} {
		argv := strings.Fields(command)
		place, err := locate.Server(mcpconfig.Server{Command: argv[0], Args: argv[1:], Dir: filepath.Join(home, "app")}, homes)
		switch {
		case err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2")):
			t.Errorf("%s: %v, want %s", command, err, want)
		case err == nil && filepath.Join(place.Root, place.Entry) != filepath.Join(home, want):
			t.Errorf("%s: %+v, want %s", command, place, want)
		}
	}
}
