package redact

import "strings"

// kubernetesSecret reads the data of the manifest whose "kind: Secret" is at offset at.
func (s *scanner) kubernetesSecret(at int) {
	const reach = 16 << 10
	if at < s.secretEnd || !isAt(s.text, at+len("kind: secret"), lineBreak) {
		return
	}
	start, end := max(s.secretEnd, at-reach), min(len(s.text), at+reach)
	start += max(0, strings.LastIndex(s.text[start:at], "\n---"))
	if n := strings.Index(s.text[at:end], "\n---"); n >= 0 {
		end = at + n
	}
	s.secretEnd = end
	depth := -1 // the indentation of the data key, while under it
	for line := range strings.Lines(s.text[start:end]) {
		lineStart := start
		start += len(line)
		indent := skip(line, 0, blank)
		key, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case (key == "data" || key == "stringData") && rest == "":
			depth = indent
		case indent <= depth:
			depth = -1
		case depth >= 0 && len(rest) > 1 && strings.HasPrefix(line[indent:], key):
			v := s.readValue(link{lineStart + skip(line, indent+len(key)+1, blank), setting})
			s.judge(name{credential, kindSecret}, value{v.start, v.end, v.text, quoted})
		}
	}
}
