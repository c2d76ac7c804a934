package config

import (
	"fmt"
	"os"
	"strings"
)

// Secret returns the setting named key: value if it is given, else what the
// environment variable holds. It is read at the time of use, so that commands which
// do not need the secret run without it.
func Secret(key, value, variable string) (string, error) {
	if value != "" || variable == "" {
		return strings.TrimSpace(value), nil
	}
	if value = strings.TrimSpace(os.Getenv(variable)); value == "" {
		return "", fmt.Errorf("%s_env names the environment variable %s, which is not set", key, variable)
	}
	return value, nil
}
