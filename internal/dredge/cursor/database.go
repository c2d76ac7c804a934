package cursor

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Store is state.vscdb. It also holds login tokens and keys, so only named fields leave it.
var Store = transcript.Store{
	Name: source, Tables: []string{"cursorDiskKV"}, Read: readDatabase,
	Has: `SELECT 1 FROM cursorDiskKV WHERE key > 'bubbleId:' || ?1 || ':' AND key < 'bubbleId:' || ?1 || ';' LIMIT 1`,
}

// withPrefix selects the rows whose key starts with a name and a colon, by the key's index.
const withPrefix = ` FROM cursorDiskKV WHERE key > ?1 || ':' AND key < ?1 || ';' ORDER BY key`

func readDatabase(ctx context.Context, db *transcript.Database, emit func([]*transcript.Thread) error) error {
	chats, parents := map[string]bool{}, map[string]string{}
	err := db.Each(ctx, `SELECT key, value`+withPrefix, []any{"composerData"}, func(c []sql.RawBytes) {
		_, id, _ := strings.Cut(string(c[0]), ":")
		chat, _ := jsonv.Parse(c[1])
		chats[id], parents[id] = true, cmp.Or(parents[id], chat.Get("subagentInfo", "parentComposerId").Str())
		for child := range chat.Get("subagentComposerIds").Items() {
			parents[child.Str()] = id
		}
	})
	if err == nil {
		err = db.Each(ctx, `SELECT key`+withPrefix, []any{"bubbleId"}, func(c []sql.RawBytes) {
			chats[strings.Split(string(c[0]), ":")[1]] = true // its own row may be gone
		})
	}
	if err != nil {
		return fmt.Errorf("list the chats: %w", err)
	}
	return transcript.EmitFamilies(transcript.Families(slices.Sorted(maps.Keys(chats)), parents), func(id string) (*transcript.Thread, error) {
		c := chat{transcript.NewThread(db.Env, source, db.Path, id, ""), db}
		if parents[id] != "" {
			c.Parent = &transcript.Key{Source: source, SessionID: parents[id]}
		}
		return c.Thread, c.read(ctx)
	}, emit)
}

type chat struct {
	*transcript.Thread
	db *transcript.Database
}

// value returns one row's value, or nil.
func (c chat) value(ctx context.Context, key string) []byte {
	var value []byte
	_ = c.db.Tx.QueryRowContext(ctx, `SELECT value FROM cursorDiskKV WHERE key = ?`, key).Scan(&value) // callers expect absence
	return value
}

func (c chat) read(ctx context.Context) error {
	var head jsonv.Value
	if data := c.value(ctx, "composerData:"+c.SessionID); len(data) > 0 {
		head = c.Row(data)
	}
	c.At(head.Get("createdAt").Time())
	c.CWD = head.Get("workspaceIdentifier", "uri", "fsPath").Str()
	bubbles, prefix := map[string]jsonv.Value{}, "bubbleId:"+c.SessionID
	err := c.db.Each(ctx, `SELECT key, value`+withPrefix, []any{prefix}, func(row []sql.RawBytes) {
		if len(row[1]) > 0 {
			bubbles[string(row[0][len(prefix)+1:])] = c.Row(row[1])
		}
	})
	for _, b := range c.order(head, bubbles) {
		c.bubble(ctx, b)
	}
	return err
}

// order follows the chat's own list. Bubbles that a rewind took off it still
// happened, and go in by time.
func (c chat) order(head jsonv.Value, bubbles map[string]jsonv.Value) []jsonv.Value {
	listed, missing := slices.Collect(head.Get("conversation").Items()), 0
	for header := range head.Get("fullConversationHeadersOnly").Items() {
		id := header.Get("bubbleId").Str()
		if b, ok := bubbles[id]; ok {
			listed = append(listed, b)
			delete(bubbles, id)
		} else {
			missing++
		}
	}
	if missing > 0 {
		c.Gap(0, fmt.Sprintf("the database lacks %d of the chat's messages", missing))
	}
	byTime := func(a, b jsonv.Value) int { return a.Get("createdAt").Time().Compare(b.Get("createdAt").Time()) }
	var unlisted, all []jsonv.Value
	for _, id := range slices.Sorted(maps.Keys(bubbles)) {
		unlisted = append(unlisted, bubbles[id])
	}
	slices.SortStableFunc(unlisted, byTime)
	for _, b := range listed {
		for len(unlisted) > 0 && byTime(unlisted[0], b) < 0 {
			all, unlisted = append(all, unlisted[0]), unlisted[1:]
		}
		all = append(all, b)
	}
	return append(all, unlisted...)
}

func (c chat) bubble(ctx context.Context, b jsonv.Value) {
	const byUser = 1
	c.At(b.Get("createdAt").Time())
	c.CWD = cmp.Or(c.CWD, b.Get("workspaceProjectDir").Str())
	if b.Get("type").Int() == byUser {
		c.Prompt(b.Get("text").Str())
		c.System(schema.OriginFile, transcript.Text(b.Get("cursorRules")))
		c.System(schema.OriginFile, transcript.Text(b.Get("attachedCodeChunks")))
		return
	}
	c.Say(schema.Reasoning, b.Get("thinking", "text").Str())
	c.Say(schema.AgentResponse, b.Get("text").Str())
	if tool := b.Get("toolFormerData"); tool.Any("name", "toolCallId").Exists() {
		c.tool(ctx, tool)
	}
}

func (c chat) tool(ctx context.Context, tool jsonv.Value) {
	id, params, result := tool.Get("toolCallId").Str(), tool.Get("params").Inner(), tool.Get("result").Inner()
	arguments := tool.Get("rawArgs").Inner()
	if raw := string(arguments.Raw()); raw == "" || raw == `""` || raw == "{}" {
		arguments = params
	}
	addCall(c.Thread, id, cmp.Or(tool.Get("name").Str(), "tool-"+tool.Get("tool").Str()), arguments, params)
	call := &c.Messages[len(c.Messages)-1].ToolCalls[0]
	if key := result.Get("afterContentId").Str(); strings.HasPrefix(key, "composer.content.") {
		if body := c.value(ctx, key); body != nil {
			call.Arguments = transcript.With(call.Arguments, "content", jsonv.AppendString(nil, body, nil))
		}
	}
	if child := tool.Get("additionalData", "subagentComposerId").Str(); child != "" {
		c.Children[child] = call.CallID
	}
	call.Status = transcript.Status(tool.Get("status").Str())
	// Rejecting an edit undoes it after the fact, so only an unfinished call did not run.
	if result.Get("rejected").True() || (tool.Get("userDecision").Is("rejected") && call.Status != schema.CallSucceeded) {
		call.Status = schema.CallDenied
	}
	if text := cmp.Or(transcript.Text(tool.Get("result")), transcript.Text(tool.Get("error"))); text != "" {
		c.Result(call.CallID, text, call.Status)
	}
}
