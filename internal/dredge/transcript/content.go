package transcript

import (
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/schema"
)

// Text flattens content, in any of the shapes that APIs give it, to what the model
// read. Media become a placeholder, and a shape that is not known stays as JSON.
func Text(v jsonv.Value) string {
	switch v.Kind() {
	case jsonv.Null:
		return ""
	case jsonv.String:
		return v.Str()
	case jsonv.Object:
		return partText(v)
	case jsonv.Array:
		var parts []string
		for part := range v.Items() {
			if text := Text(part); text != "" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, "\n")
	default:
		return string(v.JSON())
	}
}

func partText(part jsonv.Value) string {
	switch kind := part.Get("type").Str(); kind {
	case "text", "input_text", "output_text", "summary_text", "reasoning_text", "refusal":
		if text := part.Any("text", "content", "refusal"); text.Kind() == jsonv.String {
			return text.Str()
		}
	case "image", "image_url", "input_image", "audio", "input_audio", "input_file", "blob", "document":
		if source := part.Get("source"); source.Get("type").Is("text") || source.Get("type").Is("content") {
			return Text(source.Any("data", "content"))
		}
		if part.Any("source", "data", "image_url", "input_audio", "file_data", "file_id", "modality").Exists() {
			return "[" + strings.TrimSuffix(strings.TrimPrefix(kind, "input_"), "_url") + "]"
		}
	case "":
		if part.Any("inlineData", "inline_data").Exists() {
			return "[media]"
		}
		if text := part.Get("text"); text.Kind() == jsonv.String && only(part, "text", "thought", "thoughtSignature") {
			return text.Str()
		}
	}
	return string(part.JSON())
}

// only reports whether an object has no members but those named.
func only(v jsonv.Value, names ...string) bool {
	count := 0
	for range v.Members() {
		count++
	}
	for _, name := range names {
		if v.Get(name).Exists() {
			count--
		}
	}
	return count == 0
}

// Arguments returns a call's arguments as JSON, unwrapping those sent inside a string.
func Arguments(v jsonv.Value) []byte {
	if !v.Exists() || v.Is("") {
		return nil
	}
	return v.Inner().JSON()
}

// Outcome is the status of a call that has a result.
func Outcome(failed bool) schema.CallStatus {
	if failed {
		return schema.CallFailed
	}
	return schema.CallSucceeded
}

// Status reads the words that agents use for how a call ended.
func Status(word string) schema.CallStatus {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "success", "succeeded", "ok", "completed", "complete", "done":
		return schema.CallSucceeded
	case "error", "errored", "failed", "failure", "timeout":
		return schema.CallFailed
	case "denied", "rejected", "declined", "refused", "blocked":
		return schema.CallDenied
	default:
		return schema.CallUnknown
	}
}

// Between returns the text between the first open and the next closer.
func Between(text, open, closer string) (string, bool) {
	_, rest, ok := strings.Cut(text, open)
	if !ok {
		return "", false
	}
	inner, _, ok := strings.Cut(rest, closer)
	return inner, ok
}

// OpeningTag returns the name of the element that text opens with, or "".
func OpeningTag(text string) string {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "<") {
		return ""
	}
	end := strings.IndexAny(text[:min(len(text), 64)], "> \n")
	return text[1:max(end, 1)]
}

// Origin reads the origin of system text. One that is not known counts as a program's output.
func Origin(word string) schema.Origin {
	switch o := schema.Origin(word); o {
	case "", schema.OriginFile, schema.OriginServer, schema.OriginSummary:
		return o
	default:
		return schema.OriginOutput
	}
}

// With returns a compact JSON object, or nil for an empty one, with one more member.
func With(object []byte, name string, value []byte) []byte {
	if value == nil || (object != nil && object[0] != '{') {
		return object
	}
	out := []byte{'{'}
	if len(object) > len("{}") {
		out = append(append(out, object[1:len(object)-1]...), ',')
	}
	return append(append(append(jsonv.AppendString(out, name, nil), ':'), value...), '}')
}
