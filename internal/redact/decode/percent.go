package decode

import "strings"

// percentRuns finds the URL components that hold percent escapes.
func (f *finder) percentRuns() {
	for at := 0; ; {
		i := strings.IndexByte(f.text[at:], '%')
		if i < 0 {
			return
		}
		at += i
		if _, ok := hexNumber(f.text[at+1:], 2); !ok {
			at++
			continue
		}
		start := at
		for start > 0 && urlChars[f.text[start-1]] != invalid {
			start--
		}
		// The host, and the path up to the escape, are no part of what was encoded.
		if start == 0 || f.text[start-1] != '=' {
			start += strings.LastIndexByte(f.text[start:at], '/') + 1
		}
		at = urlChars.end(f.text, at)
		f.percentRun(start, at)
	}
}

func (f *finder) percentRun(start, end int) {
	run := f.text[start:end]
	if strings.Count(run, ")") > strings.Count(run, "(") {
		run = strings.TrimRight(run, ").")
	}
	end = start + len(run)
	// A plus is a space in a form, but itself where only base64's padding was escaped.
	if strings.Contains(strings.TrimSuffix(strings.TrimSuffix(run, "%3D"), "%3D"), "%") {
		run = strings.ReplaceAll(run, "+", " ")
	}
	f.runs = append(f.runs, Run{start, end, URL, strings.ToValidUTF8(Percent(run), "\ufffd")})
}

// Percent undoes percent escapes, and keeps a percent sign that starts none.
func Percent(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' {
			if value, ok := hexNumber(s[i+1:], 2); ok {
				c, i = byte(value), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}
