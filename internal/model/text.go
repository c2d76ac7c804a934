package model

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// controlTokens matches the start of what chat templates use to mark turns, thoughts
// and tool calls. Servers read these as real control tokens wherever they appear.
var controlTokens = regexp.MustCompile(`<[|｜]|` +
	`</?(?:think|tool_call|tool_response|tools|start_of_turn|end_of_turn|bos|eos|s)>|<</?SYS>>|<function=|` +
	`\[/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS|THINK)\]`)

// Neutralize swaps the first bracket of each control token in text for a
// look-alike, so that text cannot forge a turn and a reader still sees the attempt.
func Neutralize(text string) string {
	return controlTokens.ReplaceAllStringFunc(text, func(token string) string {
		if rest, ok := strings.CutPrefix(token, "["); ok {
			return "⟦" + rest
		}
		return "‹" + token[1:]
	})
}

// Costs in twelfths of a token. Tokenizers split numbers into digits, and random
// text at nearly every change of case.
const (
	wholeToken  = 12
	letterCost  = 3
	capitalCost = 8
	spaceCost   = 2
	symbolCost  = 9
	runeCost    = 18
	// messageTokens is what a chat template adds around each message.
	messageTokens = 8
)

// EstimateTokens errs high, so that a prompt fits without the model's tokenizer.
func EstimateTokens(text string) int {
	cost := 0
	for _, r := range text {
		cost += costOf(r)
	}
	return (cost + wholeToken - 1) / wholeToken
}

// Fit returns the length of the longest start of text that is estimated at no more
// than tokens.
func Fit(text string, tokens int) int {
	left := tokens * wholeToken
	for i, r := range text {
		if left -= costOf(r); left < 0 {
			return i
		}
	}
	return len(text)
}

func costOf(r rune) int {
	switch {
	case 'a' <= r && r <= 'z':
		return letterCost
	case r == ' ':
		return spaceCost
	case 'A' <= r && r <= 'Z':
		return capitalCost
	case '0' <= r && r <= '9', r == '\n':
		return wholeToken
	case r >= utf8.RuneSelf:
		return runeCost
	}
	return symbolCost
}

// Size estimates the tokens of the request's prompt.
func (r Request) Size() int {
	size := 0
	for _, m := range r.Messages {
		size += messageTokens + EstimateTokens(m.Content)
		for _, call := range m.Calls {
			size += messageTokens + EstimateTokens(call.Name+call.Arguments)
		}
	}
	for _, t := range r.Tools {
		size += 2*messageTokens + EstimateTokens(t.Name+t.Description+string(t.Parameters))
	}
	return size
}

// wasCutTo reports whether a server that counted these tokens must have dropped some
// of the prompt, as Ollama behind a proxy does. No tokenizer gives a word less than one.
func (r Request) wasCutTo(counted int) bool {
	const smallestWindow = 2000 // a lower count is made up, or leaves out cached tokens
	words := 0
	for _, m := range r.Messages {
		for range strings.FieldsFuncSeq(m.Content, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			words++
		}
	}
	return smallestWindow <= counted && counted < words
}
