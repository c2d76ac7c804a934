package uplink

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

const enrolmentFile = "enrolment.json"

// enrolment is this host's place in a fleet.
type enrolment struct {
	Format int    `json:"format"`
	Server string `json:"server"`
	// Authority is the PEM that the server is trusted by, if the system's own is not.
	Authority string `json:"authority,omitempty"`
	// Asked is the name that the host asked for, which its id derives from.
	Asked  string `json:"asked"`
	Name   string `json:"name"`
	HostID string `json:"host_id"`
	Token  string `json:"token"`
	// Membership changes with the fleet or the host's id, and everything is then sent anew.
	Membership string `json:"membership"`
}

// connect enrols the host, unless it holds a token that the server has not refused.
// Once enrolled, a host starts without the server.
func (u *Uplink) connect(ctx context.Context, opts Options) (err error) {
	e := &u.enrolment
	if err := u.readFile(enrolmentFile, e); err != nil {
		return err
	}
	if e.Server != opts.Server {
		if opts.Token == "" && e.Server != "" {
			return fmt.Errorf("this host is enrolled with %s; to move it, give an ingest token of the new server in --token-file or AIDR_TOKEN", e.Server)
		}
		e.Authority = opts.Authority
		return u.enrol(ctx, opts)
	}
	if opts.Authority != "" && opts.Authority != e.Authority {
		e.Authority = opts.Authority
		defer func() { err = cmp.Or(err, u.writeFile(enrolmentFile, e)) }()
	}
	if u.client, err = newClient(e.Server, e.Token, e.Authority); err != nil {
		return err
	}
	probe, cancel := context.WithTimeout(ctx, probeWait)
	defer cancel()
	if refused := u.client.refresh(probe, &u.rules); statusOf(refused) == http.StatusUnauthorized && opts.Token != "" {
		return u.enrol(ctx, opts)
	}
	return nil
}

func (u *Uplink) enrol(ctx context.Context, opts Options) error {
	if opts.Token == "" {
		return errors.New("this host is not enrolled: give an ingest token in --token-file or AIDR_TOKEN ('aidr token create NAME --role ingest' makes one on the server)")
	}
	installation, err := config.LoadInstallation(u.cfg.DataDir)
	if err != nil {
		return err
	}
	e := &u.enrolment
	hostname, _ := os.Hostname() // a nameless host is no reason to stop
	e.Asked = cmp.Or(opts.Name, e.Asked, hostname, "unnamed")
	if u.client, err = newClient(opts.Server, opts.Token, e.Authority); err != nil {
		return err
	}
	var answer fleet.Enrolled
	if err := u.client.call(ctx, http.MethodPost, "/v1/enrol", fleet.EnrolRequest{Name: e.Asked, Installation: installation.ID}, &answer); err != nil {
		return fmt.Errorf("enrol: %w", err)
	} else if answer.Token == "" {
		return u.client.notAidr()
	}
	if err := fleet.AdoptKey(u.cfg.DataDir, answer.Key); err != nil {
		return err
	}
	e.Format, e.Server, e.Name, e.HostID, e.Token = format, opts.Server, answer.Name, answer.HostID, answer.Token
	e.Membership = schema.Digest("membership", answer.HostID, string(answer.Key))[:16]
	u.client.token, u.Enrolled = answer.Token, true
	return u.writeFile(enrolmentFile, e)
}

// readFile leaves v alone if the file is absent.
func (u *Uplink) readFile(name string, v any) error {
	path := filepath.Join(u.dir, name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var found struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(data, &found) == nil && found.Format > format {
		return fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, found.Format)
	}
	if json.Unmarshal(data, v) != nil {
		return fmt.Errorf("%s is damaged; delete it, and start again with an ingest token", path)
	}
	return nil
}

func (u *Uplink) writeFile(name string, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(u.dir, name), data)
}
