package clustertest

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/aidr/aidr/internal/config"
)

// Temporal is the stock CLI's server, on SQLite. It has no namespace of aidr's.
type Temporal struct {
	*Process
	Address, Dir string
	program      string
}

// LaunchTemporal starts one. Call Wait before using it.
func LaunchTemporal(tb testing.TB) *Temporal {
	tb.Helper()
	t := &Temporal{program: find(tb, "temporal"), Address: Address(tb), Dir: tb.TempDir()}
	host, port, _ := net.SplitHostPort(t.Address)
	// It allows itself 15 seconds to start, which a busy machine may not give it.
	t.Process = Launch(tb, "temporal", &Process{Retries: 10, Ready: t.healthy, Command: func() *exec.Cmd {
		return t.command("server", "start-dev", "--headless", "--ip", host, "--port", port,
			"--db-filename", filepath.Join(t.Dir, "temporal.db"),
			"--sqlite-pragma=journal_mode=WAL", "--sqlite-pragma=synchronous=NORMAL", "--sqlite-pragma=cache_size=-65536",
			"--sqlite-pragma=temp_store=memory", "--sqlite-pragma=wal_autocheckpoint=10000",
			"--dynamic-config-value=matching.numTaskqueueReadPartitions=1", "--dynamic-config-value=matching.numTaskqueueWritePartitions=1",
			"--dynamic-config-value=frontend.enableServerVersionCheck=false")
	}})
	return t
}

// CLI runs the stock temporal command on a namespace, and returns what it printed.
func (t *Temporal) CLI(namespace string, args ...string) string {
	t.tb.Helper()
	out, err := t.command(append(args, "--address", t.Address, "--namespace", namespace)...).CombinedOutput()
	if err != nil {
		t.tb.Fatalf("temporal %q: %v\n%s", args, err, out)
	}
	return string(out)
}

func (t *Temporal) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.program, args...)
	cmd.Env = []string{"HOME=" + t.Dir}
	return cmd
}

func (t *Temporal) healthy(ctx context.Context) bool {
	if !strings.Contains(t.Log()[t.logged:], "Temporal Metrics:") { // the frontend answers before the rest is up
		return false
	}
	conn, err := grpc.NewClient(t.Address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return false
	}
	defer conn.Close()
	reply, _ := health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{Service: "temporal.api.workflowservice.v1.WorkflowService"})
	return reply.GetStatus() == health.HealthCheckResponse_SERVING
}

// MinIO is a server with no bucket.
type MinIO struct {
	*Process
	Store config.Store
	Dir   string
}

// LaunchMinIO starts one. Call Wait before using it.
func LaunchMinIO(tb testing.TB) *MinIO {
	tb.Helper()
	program, address, home := find(tb, "minio"), Address(tb), tb.TempDir()
	m := &MinIO{Dir: tb.TempDir(), Store: config.Store{Endpoint: "http://" + address, Bucket: "aidr", AccessKey: "tester", SecretKey: rand.Text()}}
	m.Process = Launch(tb, "minio", &Process{
		Ready: Answers(http.DefaultClient, m.Store.Endpoint+"/minio/health/cluster"),
		Command: func() *exec.Cmd {
			cmd := exec.Command(program, "server", "--quiet", "--address", address, m.Dir)
			cmd.Env = []string{
				"HOME=" + home, "MINIO_UPDATE=off", "MINIO_BROWSER=off",
				"MINIO_ROOT_USER=" + m.Store.AccessKey, "MINIO_ROOT_PASSWORD=" + m.Store.SecretKey,
			}
			return cmd
		},
	})
	return m
}

// Postgres is a new PostgreSQL cluster.
type Postgres struct {
	*Process
	address, password string
}

// LaunchPostgres starts one. Call Wait before using it.
func LaunchPostgres(tb testing.TB) *Postgres {
	tb.Helper()
	initdb := find(tb, "initdb")
	p := &Postgres{address: Address(tb), password: rand.Text()}
	dir, err := os.MkdirTemp("", "aidr-postgres") // tb.TempDir is closed to the user that it runs as
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(initdb), program), append(args, "-D", "data")...)
		cmd.Dir, cmd.Env = dir, []string{"LC_ALL=C"}
		if err := notAsRoot(cmd); err != nil {
			tb.Fatal(err)
		}
		return cmd
	}
	if err := os.WriteFile(filepath.Join(dir, "password"), []byte(p.password), 0o644); err != nil {
		tb.Fatal(err)
	}
	if out, err := command("initdb", "--no-sync", "-U", "aidr", "-A", "scram-sha-256", "--pwfile", "password", "-E", "UTF8").CombinedOutput(); err != nil {
		tb.Fatalf("initdb: %v\n%s", err, out)
	}
	host, port, _ := net.SplitHostPort(p.address)
	p.Process = Launch(tb, "postgres", &Process{
		Crash:   syscall.SIGQUIT, // its children end too, and the next start recovers from the log
		Ready:   func(ctx context.Context) bool { return p.exec(ctx, "SELECT 1") == nil },
		Command: func() *exec.Cmd { return command("postgres", "-h", host, "-p", port, "-k", "", "-c", "fsync=off") },
	})
	return p
}

// Database creates an empty one, and returns its URL.
func (p *Postgres) Database(tb testing.TB) string {
	tb.Helper()
	name := rand.Text()
	if err := p.exec(tb.Context(), "CREATE DATABASE "+pgx.Identifier{name}.Sanitize()); err != nil {
		tb.Fatal(err)
	}
	return p.url(name)
}

func (p *Postgres) url(database string) string {
	return "postgres://aidr:" + p.password + "@" + p.address + "/" + database + "?sslmode=disable"
}

func (p *Postgres) exec(ctx context.Context, statement string) error {
	conn, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
