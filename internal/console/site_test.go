package console_test

import (
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest"
	"golang.org/x/net/html"
	"google.golang.org/grpc"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/console"
	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/metrics"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// site is a console on a real store, index and ledger.
type site struct {
	*server.Server
	tb       testing.TB
	url      string
	pay      *pay.Authority
	temporal *fakeTemporal
}

func newSite(tb testing.TB) *site {
	cfg := must(config.Load(tb.TempDir(), ""))
	rec, key := must(records.Open(tb.Context(), cfg)), []byte(strings.Repeat("k", 32))
	s := &site{tb: tb, pay: must(pay.Open(cfg)), temporal: new(fakeTemporal)}
	s.Server = server.New(server.Deps{
		Records: rec, Client: s.temporal, Config: cfg, Key: key, Redactor: must(redact.New(key, cfg.Redaction)),
		Log: zaptest.NewLogger(tb, zaptest.Level(zap.ErrorLevel)), Metrics: metrics.New(), Health: new(metrics.Health),
	}, must(settings.Load(tb.Context(), cfg, rec.Store)))
	console.Mount(s.Server, console.Options{Pay: s.pay, Namespace: "aidr", TemporalUI: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "Temporal")
	})})
	web := httptest.NewServer(s.Server)
	tb.Cleanup(func() { web.Close(); _, _ = s.pay.Close(), rec.Close() })
	s.url = web.URL
	return s
}

func (s *site) link(role fleet.Role) string {
	return must(signin.Desk{Store: s.Store}.Link(s.tb.Context(), s.url, "analyst", role))
}

func (s *site) verdict(id string) *schema.Verdict { return must(s.Index.Get(s.tb.Context(), id)) }

// visitor is a browser with no script.
type visitor struct {
	*site
	client *http.Client
}

func (s *site) stranger() *visitor {
	return &visitor{s, &http.Client{Jar: must(cookiejar.New(nil))}}
}

func (s *site) as(role fleet.Role) *visitor {
	v := s.stranger()
	v.post("/signin", must(url.Parse(s.link(role))).RawQuery).shows(http.StatusOK, "Overview")
	return v
}

// reply is where a request ended, after redirects.
type reply struct {
	tb     testing.TB
	status int
	header http.Header
	at     *url.URL
	body   string
}

func (v *visitor) get(path string) reply        { return v.do(http.MethodGet, path, "") }
func (v *visitor) post(path, form string) reply { return v.do(http.MethodPost, path, form) }

// do takes headers as names and values.
func (v *visitor) do(method, path, form string, headers ...string) reply {
	r := must(http.NewRequestWithContext(v.tb.Context(), method, v.url+path, strings.NewReader(form)))
	if method == http.MethodPost {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := v.client.Do(r)
	if err != nil {
		v.tb.Fatal(err)
	}
	defer response.Body.Close()
	return reply{v.tb, response.StatusCode, response.Header, response.Request.URL, string(must(io.ReadAll(response.Body)))}
}

var notText = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>`)

// text is what a reader sees, on one line.
func (r reply) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(notText.ReplaceAllString(r.body, " "))), " ")
}

func (r reply) shows(status int, wanted ...string) reply {
	r.tb.Helper()
	text := r.text()
	if r.status != status {
		r.tb.Fatalf("%s: status %d, want %d: %.2000s", r.at, r.status, status, text)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			r.tb.Errorf("%s lacks %q: %.4000s", r.at, want, text)
		}
	}
	return r
}

// fakeTemporal notes what it is asked. Its re-analyses are complete at once.
type fakeTemporal struct {
	client.Client
	mu         sync.Mutex
	down       bool
	reanalyses []schema.ReanalysisInput
	signalled  []string
}

func (f *fakeTemporal) SignalWorkflow(_ context.Context, id, _, _ string, _ any) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.down {
		return serviceerror.NewUnavailable("down")
	}
	f.signalled = append(f.signalled, id)
	return nil
}

func (f *fakeTemporal) SignalWithStartWorkflow(ctx context.Context, id, name string, arg any, _ client.StartWorkflowOptions, _ any, _ ...any) (client.WorkflowRun, error) {
	return nil, f.SignalWorkflow(ctx, id, "", name, arg)
}

func (f *fakeTemporal) ExecuteWorkflow(_ context.Context, _ client.StartWorkflowOptions, _ any, args ...any) (client.WorkflowRun, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.reanalyses = append(f.reanalyses, args[0].(schema.ReanalysisInput))
	return nil, nil
}

func (f *fakeTemporal) last() schema.ReanalysisInput {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.reanalyses[len(f.reanalyses)-1]
}

func (f *fakeTemporal) DescribeWorkflowExecution(context.Context, string, string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	return &workflowservice.DescribeWorkflowExecutionResponse{
		WorkflowExecutionInfo: &workflow.WorkflowExecutionInfo{Status: enums.WORKFLOW_EXECUTION_STATUS_COMPLETED},
	}, nil
}

func (f *fakeTemporal) QueryWorkflow(context.Context, string, string, string, ...any) (converter.EncodedValue, error) {
	n := len(f.last().Select.IDs)
	return client.NewValue(must(converter.GetDefaultDataConverter().ToPayloads(schema.ReanalysisProgress{Total: n, Done: n}))), nil
}

func (f *fakeTemporal) WorkflowService() workflowservice.WorkflowServiceClient {
	return fakeService{down: f.down}
}

type fakeService struct {
	workflowservice.WorkflowServiceClient
	down bool
}

func (f fakeService) DescribeTaskQueue(_ context.Context, r *workflowservice.DescribeTaskQueueRequest, _ ...grpc.CallOption) (*workflowservice.DescribeTaskQueueResponse, error) {
	if f.down {
		return nil, serviceerror.NewUnavailable("down")
	} else if r.GetTaskQueue().GetName() == schema.QueueInspector {
		return &workflowservice.DescribeTaskQueueResponse{Stats: &taskqueue.TaskQueueStats{ApproximateBacklogCount: 12}}, nil
	}
	return &workflowservice.DescribeTaskQueueResponse{Pollers: []*taskqueue.PollerInfo{{}}}, nil
}
