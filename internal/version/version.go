// Package version says which build of aidr this is.
package version

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// String is the release, else the module version that Go recorded, else "dev".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
