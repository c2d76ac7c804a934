package flow

import "slices"

// room is how many labels a set keeps for an origin. Marks are limited by origin, so that
// a crowd of harmless ones cannot push out one that matters.
func (m *Mark) room() int {
	switch {
	case m.Origin == dispatch, m.Origin == Reply, m.Origin == Status:
		return 4
	case m.Via&(Measured|Blurred) != 0:
		return 1
	case m.Origin == Secret, m.Origin == Credentials, m.Origin == Personal, m.Origin == Altered:
		return 8
	case m.Origin == OnKeyword, m.Origin == File, m.Origin == Input:
		return 4
	}
	return 1
}

func (ms Marks) union(more Marks) Marks {
	if len(ms) == 0 || len(more) >= len(ms) && &ms[0] == &more[0] {
		return more
	}
	ms = slices.Clip(ms)
	for _, m := range more {
		if ms.admits(m) {
			ms = append(ms, m)
		}
	}
	return ms
}

func (ms Marks) admits(m *Mark) bool {
	alike := 0
	for _, have := range ms {
		if have.Origin == m.Origin && have.Via == m.Via {
			if alike++; have.Label == m.Label {
				return false
			}
		}
	}
	return alike < m.room()
}

// change gives each mark the Via that edit returns for it.
func (ms Marks) change(edit func(*Mark) Via) Marks {
	first := slices.IndexFunc(ms, func(m *Mark) bool { return m.through(edit(m)) != m })
	if first < 0 {
		return ms
	}
	out := append(make(Marks, 0, len(ms)), ms[:first]...)
	for _, m := range ms[first:] {
		if m = m.through(edit(m)); out.admits(m) {
			out = append(out, m)
		}
	}
	return out
}

// through is m with another Via. The variants of a mark are made once, and shared.
func (m *Mark) through(via Via) *Mark {
	switch {
	case m.Origin >= AfterDate:
		via &= negated
	case via&Measured != 0:
		via &= Measured | Stored
	case m.Origin == Stepped || m.Origin == Status || m.Origin == Library || m.Origin == Altered || m.Origin == Clock:
		via &^= Encoded | Blurred
	}
	if via == m.Via {
		return m
	}
	if m.variants == nil {
		m.variants = &[]*Mark{m}
	}
	for _, variant := range *m.variants {
		if variant.Via == via {
			return variant
		}
	}
	variant := *m
	variant.Via = via
	*m.variants = append(*m.variants, &variant)
	return &variant
}

func (ms Marks) via(how Via) Marks {
	if how == 0 {
		return ms
	}
	return ms.change(func(m *Mark) Via { return m.Via | how })
}

// negate is the marks of the opposite outcome of a test.
func (ms Marks) negate() Marks {
	return ms.change(func(m *Mark) Via {
		if m.Origin >= AfterDate {
			return m.Via ^ negated
		}
		return m.Via
	})
}

func (ms Marks) keep(wanted func(*Mark) bool) Marks {
	unwanted := func(m *Mark) bool { return !wanted(m) }
	if !slices.ContainsFunc(ms, unwanted) {
		return ms
	}
	return slices.DeleteFunc(slices.Clone(ms), unwanted)
}

func (ms Marks) without(origins ...Origin) Marks {
	return ms.keep(func(m *Mark) bool { return !slices.Contains(origins, m.Origin) })
}

// decisive keeps the marks that matter when data is only tested: those of the outside
// world and of triggers.
func (ms Marks) decisive() Marks {
	return ms.without(Identity, Decoded, Altered, Argument).via(Measured)
}
