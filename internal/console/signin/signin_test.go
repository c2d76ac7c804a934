package signin_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/store"
)

func TestLinksAndSessionsExpireAndAreSwept(t *testing.T) {
	st, err := store.OpenDir(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, desk := t.Context(), signin.Desk{Store: st}
		if _, err := desk.Link(ctx, "", "laptops", fleet.Ingest); err == nil {
			t.Error("the role ingest got a link")
		}
		link, linkErr := desk.Link(ctx, "", "analyst", fleet.Admin)
		secret, err := desk.Begin(ctx, signin.Visitor{Name: "analyst", Role: fleet.Read})
		if err = errors.Join(err, linkErr); err != nil {
			t.Fatal(err)
		}
		_, code, _ := strings.Cut(link, "=")
		if _, err := desk.Session(ctx, code); !errors.Is(err, signin.ErrRefused) {
			t.Errorf("a link's code, as a cookie: %v", err)
		}

		time.Sleep(signin.LinkLife)
		if _, err := desk.Redeem(ctx, code); !errors.Is(err, signin.ErrRefused) {
			t.Errorf("an old link: %v", err)
		}
		if v, err := desk.Session(ctx, secret); err != nil || v.Admin() {
			t.Errorf("a young session: %+v, %v", v, err)
		}

		time.Sleep(signin.SessionLife + time.Minute)
		if _, err := desk.Session(ctx, secret); !errors.Is(err, signin.ErrRefused) {
			t.Errorf("an old session: %v", err)
		}
		secret, _ = desk.Begin(ctx, signin.Visitor{Role: fleet.Read})
		if keys, _ := st.Keys(ctx, "console/"); len(keys) != 1 || strings.Contains(keys[0], secret) {
			t.Errorf("the store holds %v", keys)
		}
	})
}
