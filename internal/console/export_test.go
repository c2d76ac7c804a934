package console

import "github.com/aidr/aidr/internal/fleet"

// Routes gives the role that each pattern needs.
func Routes() map[string]fleet.Role {
	roles := map[string]fleet.Role{}
	for _, r := range new(console).routes() {
		roles[r.pattern] = r.role
	}
	return roles
}
