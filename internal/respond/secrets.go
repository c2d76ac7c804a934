package respond

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/redact"
)

// Secret is a credential that has reached an agent, and so its model provider.
type Secret struct {
	Fingerprint string `json:"fingerprint"`
	Kind        string `json:"kind"`
	// Names are the variables that held it, and Origins where it came from, the earliest first.
	Names   []string  `json:"names"`
	Origins []string  `json:"origins"`
	First   time.Time `json:"first_seen"`
	Last    time.Time `json:"last_seen"`
	// ID and Seq are the session and message that held it first.
	ID       string            `json:"id"`
	Seq      int               `json:"seq"`
	Sessions int               `json:"sessions"`
	Sources  []string          `json:"sources"`
	Hosts    []string          `json:"hosts"`
	Users    []string          `json:"users"`
	Revoke   redact.Revocation `json:"revoke"`
}

// Secrets lists the credentials in the sessions that f picks, the last seen first. The
// limit and offset of f count credentials.
func Secrets(ctx context.Context, x *index.Index, f index.Filter) ([]Secret, error) {
	sightings, err := x.Sightings(ctx, f)
	if err != nil {
		return nil, err
	}
	secrets, places := []Secret{}, map[string]int{}
	for _, seen := range sightings {
		i, ok := places[seen.Fingerprint]
		if !ok {
			i, places[seen.Fingerprint] = len(secrets), len(secrets)
			secrets = append(secrets, Secret{Fingerprint: seen.Fingerprint, Kind: seen.Kind, ID: seen.ID, Seq: seen.Seq, Revoke: redact.Revoke(seen.Kind)})
		}
		secrets[i].add(seen)
	}
	slices.SortStableFunc(secrets, func(a, b Secret) int { return b.Last.Compare(a.Last) })
	secrets = secrets[min(f.Offset, len(secrets)):]
	return secrets[:min(cmp.Or(max(f.Limit, 0), len(secrets)), len(secrets))], nil
}

func (s *Secret) add(seen index.Sighting) {
	s.Sessions++
	if s.First.IsZero() {
		s.First = seen.First
	}
	if seen.Last.After(s.Last) {
		s.Last = seen.Last
	}
	// A bare password in one session may be a known provider's token in another.
	if revoke := redact.Revoke(seen.Kind); s.Revoke.Provider == "" && revoke.Provider != "" {
		s.Kind, s.Revoke = seen.Kind, revoke
	}
	s.Names, s.Origins = with(s.Names, seen.Name), with(s.Origins, seen.Origin)
	s.Sources, s.Hosts, s.Users = with(s.Sources, seen.Source), with(s.Hosts, seen.Host), with(s.Users, seen.User)
}

// with adds value to a short list of distinct ones, which is never nil.
func with(list []string, value string) []string {
	const most = 20
	if list == nil {
		list = []string{}
	}
	if value == "" || len(list) == most || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// CountSecrets counts the distinct credentials in the sessions with these ids.
func CountSecrets(ctx context.Context, x *index.Index, ids map[string]bool) (int, error) {
	sightings, err := x.Sightings(ctx, index.Filter{})
	distinct := map[string]bool{}
	for _, seen := range sightings {
		if ids[seen.ID] {
			distinct[seen.Fingerprint] = true
		}
	}
	return len(distinct), err
}
