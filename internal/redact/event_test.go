package redact_test

import (
	"encoding/hex"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/secrettest"
	"github.com/aidr/aidr/schema"
)

// fill sets every string under v, so that a field added to the schema is tested too.
func fill(v reflect.Value, text string) {
	switch {
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte("{" + quote(text) + ":" + quote(text) + "}"))
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), text)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				fill(v.Field(i), text)
			}
		}
	}
}

func TestEventCoversEveryString(t *testing.T) {
	r, secret := newRedactor(t, config.Redaction{}), secrettest.New(6).Secret("npm-access-token")
	var ev schema.AgentEvent
	fill(reflect.ValueOf(&ev).Elem(), secret)
	if !r.Event(&ev) || r.Event(&ev) {
		t.Error("want a change the first time, and none the second")
	}
	if out, err := json.Marshal(ev); err != nil || strings.Contains(string(out), secret) {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestKindsAreReported(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(7)
	var wg sync.WaitGroup
	for _, kind := range secrettest.Kinds() {
		secret := m.Secret(kind)
		wg.Go(func() {
			if got := r.Text("SECRET=" + secret); !strings.Contains(got, mark(r, kind, secret)) {
				t.Errorf("%s gave %s", kind, got)
			}
		})
	}
	wg.Wait()
}

func TestSecretIsFollowedThroughAnEvent(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(8)
	for _, others := range []int{0, 50} {
		for _, e := range encodings {
			pw := m.Password()
			ev := thread("sent before: "+e.encode(pw), "DB_PASSWORD="+pw, e.encode("x "+pw+" y"))
			for range others {
				ev.Messages[1].Content += "\nOTHER_PASSWORD=" + m.Password()
			}
			r.Event(ev)
			for _, msg := range ev.Messages {
				if !strings.Contains(msg.Content, mark(r, "password", pw)) {
					t.Errorf("%s: no marker in %q", e.name, msg.Content)
				}
			}
		}
	}
}

func TestShortPasswordArgumentStaysLinked(t *testing.T) {
	r := newRedactor(t, config.Redaction{})
	for _, c := range []struct {
		password string
		mentions int
		replaced bool
	}{{"j8k2l1", 9, true}, {"walnut", 1, true}, {"4821", 1, true}, {"walnut", 9, false}, {"admin", 1, false}, {"x", 1, false}, {"new_password", 1, false}} {
		ev := thread(strings.Repeat("Now use "+c.password+", then go on. ", c.mentions), "walnuts")
		ev.Messages[1].ToolCalls = []schema.ToolCall{{Arguments: []byte(`{"password":"` + c.password + `"}`)}}
		r.Event(ev)
		want := c.password
		if c.replaced {
			want = mark(r, "password", c.password)
		}
		prose, args := ev.Messages[0].Content, string(ev.Messages[1].ToolCalls[0].Arguments)
		if strings.Count(prose, "use "+want+",") != c.mentions || args != `{"password":"`+want+`"}` || ev.Messages[1].Content != "walnuts" || r.Event(ev) {
			t.Errorf("%+v gave %q and %s", c, prose, args)
		}
	}
}

func TestCommonWordGoesOnlyWhereItIsThePassword(t *testing.T) {
	r := newRedactor(t, config.Redaction{})
	prose := strings.Repeat("the garden is open. ", 5)
	if got, want := r.Text(prose+"\nDB_PASSWORD=garden"), prose+"\nDB_PASSWORD="+mark(r, "password", "garden"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStreamRemembersWithoutKeepingSecrets(t *testing.T) {
	r, m := newRedactor(t, config.Redaction{}), secrettest.New(9)
	pw := m.Password()
	s := r.Stream(redact.Memory{})
	s.Text("DB_PASSWORD=" + pw + "\nMQ_PASSWORD=garden")
	saved, _ := json.Marshal(s.Memory())
	if strings.Contains(string(saved), pw[:5]) || strings.Contains(string(saved), pw[len(pw)-4:]) {
		t.Fatalf("the memory holds the secret: %s", saved)
	}
	var memory redact.Memory
	if err := json.Unmarshal(saved, &memory); err != nil {
		t.Fatal(err)
	}
	s, want := r.Stream(memory), mark(r, "password", pw)
	for _, sent := range []string{pw, b64(pw), hex.EncodeToString([]byte(pw))} {
		if got := string(s.JSON([]byte(`{"body":"garden ` + sent + `"}`))); !strings.Contains(got, want) || !strings.Contains(got, "garden") {
			t.Errorf("%s gave %s", sent, got)
		}
	}
	for range 2 * redact.MaxRemembered {
		s.Text("PASSWORD=" + m.Password() + " " + pw)
	}
	if n := len(s.Memory().Secrets); n != redact.MaxRemembered || s.Text(pw) != want {
		t.Errorf("%d secrets remembered; want %d, with the one still in use", n, redact.MaxRemembered)
	}
}
