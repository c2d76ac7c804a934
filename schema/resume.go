package schema

// Resume starts a re-analysis part of the way through an earlier revision. Models'
// replies before the turn are taken from that revision, and the rest are asked for.
type Resume struct {
	Revision int `json:"revision"`
	// Turn counts the Inspector's turns in that revision, from 1.
	Turn int `json:"turn"`
}
