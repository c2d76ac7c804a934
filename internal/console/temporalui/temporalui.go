// Package temporalui serves Temporal's web UI, read-only, for one namespace. It
// checks no one: put it behind a sign-in.
//
// Only the UI's files come from Temporal's UI server. That server would open a port
// and a connection of its own, and drops its content policy under a path.
package temporalui

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/temporalio/ui-server/v2/ui"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/aidr/aidr/internal/htmlreport"
)

// Path is where the UI is to be mounted.
const Path = "/temporal"

const largestQuery = 1 << 20

var (
	inlineScript = regexp.MustCompile(`(?s)<script>(.*?)</script>`)
	metaPolicy   = regexp.MustCompile(`(?i)<meta http-equiv="content-security-policy"[^>]*>`)
)

// History is the address of a run's history. With no run id, it is the latest run's.
func History(namespace, workflowID, runID string) string {
	address := Path + "/namespaces/" + url.PathEscape(namespace) + "/workflows/" + url.PathEscape(workflowID)
	if runID != "" {
		address += "/" + url.PathEscape(runID) + "/history"
	}
	return address
}

// New returns the UI, which reaches Temporal through c.
func New(c client.Client, namespace string) (http.Handler, error) {
	assets, err := ui.Assets()
	if err == nil {
		assets, err = fs.Sub(assets, "local")
	}
	if err != nil {
		return nil, err
	}
	page, err := indexPage(assets)
	if err != nil {
		return nil, err
	}
	api, err := gateway(c, namespace)
	if err != nil {
		return nil, err
	}
	files := http.FileServerFS(assets)
	mux, own := http.NewServeMux(), "/api/v1/namespaces/"+url.PathEscape(namespace)
	mux.Handle("GET /", page)
	mux.Handle("GET /favicon.ico", files)
	mux.HandleFunc("GET /_app/", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/_app/immutable/") {
			w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
		}
		files.ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /render", renderText)
	mux.Handle("GET /api/", http.NotFoundHandler())
	mux.Handle("GET /api/v1/settings", settings(namespace))
	for _, path := range []string{"/api/v1/cluster-info", "/api/v1/system-info", "/api/v1/namespaces", own, own + "/"} {
		mux.Handle("GET "+path, api)
	}
	// A query is the one POST that changes nothing.
	mux.Handle("POST "+own+"/workflows/{id}/query/{type}", http.MaxBytesHandler(api, largestQuery))
	return http.StripPrefix(Path, mux), nil
}

func indexPage(assets fs.FS) (http.HandlerFunc, error) {
	data, err := fs.ReadFile(assets, "index.html")
	if err != nil {
		return nil, err
	}
	page := strings.NewReplacer(`base: ""`, `base: "`+Path+`"`, `"/_app/`, `"`+Path+`/_app/`).Replace(metaPolicy.ReplaceAllString(string(data), ""))
	start := inlineScript.FindStringSubmatch(page)
	if start == nil {
		return nil, fmt.Errorf("this version of Temporal's UI cannot be served under %s", Path)
	}
	policy := "default-src 'self'; script-src 'self' " + htmlreport.HashSource(start[1]) +
		"; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; manifest-src data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, page) // the client has gone
	}, nil
}

// renderText fills the frames in which the UI shows summaries. Ours are plain text.
func renderText(w http.ResponseWriter, r *http.Request) {
	const style = "body{margin:0;font:14px system-ui,sans-serif;white-space:pre-wrap;color:#141414}.dark{color:#f8fafc}"
	class := "light"
	if strings.HasPrefix(r.FormValue("theme"), "dark") {
		class = "dark"
	}
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'self'; style-src "+htmlreport.HashSource(style))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><style>%s</style><body class="%s"><main>%s</main>`, style, class, html.EscapeString(r.FormValue("content")))
}

func settings(namespace string) http.HandlerFunc {
	type feature struct{ Enabled bool }
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(struct { // the client has gone
			Auth, CustomUI                                               feature
			Codec                                                        struct{ Endpoint string }
			DefaultNamespace                                             string
			DisableWriteActions, DisableNewsFetch, StartWorkflowDisabled bool
		}{DefaultNamespace: namespace, DisableWriteActions: true, DisableNewsFetch: true, StartWorkflowDisabled: true})
	}
}

// gateway is Temporal's HTTP API. It passes none of the browser's headers on.
func gateway(c client.Client, namespace string) (http.Handler, error) {
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, new(marshaler)),
		runtime.WithUnescapingMode(runtime.UnescapingModeAllExceptReserved),
	)
	ctx := context.Background()
	if err := workflowservice.RegisterWorkflowServiceHandlerClient(ctx, mux, oneNamespace{c.WorkflowService(), namespace}); err != nil {
		return nil, err
	}
	err := operatorservice.RegisterOperatorServiceHandlerClient(ctx, mux, c.OperatorService())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.Header = http.Header{}
		mux.ServeHTTP(w, r)
	}), err
}

// oneNamespace keeps a shared cluster's other namespaces out of the list.
type oneNamespace struct {
	workflowservice.WorkflowServiceClient
	name string
}

func (o oneNamespace) ListNamespaces(ctx context.Context, _ *workflowservice.ListNamespacesRequest, _ ...grpc.CallOption) (*workflowservice.ListNamespacesResponse, error) {
	own, err := o.DescribeNamespace(ctx, nil)
	return &workflowservice.ListNamespacesResponse{Namespaces: []*workflowservice.DescribeNamespaceResponse{own}}, err
}

// DescribeNamespace ignores the request, whose id could name another.
func (o oneNamespace) DescribeNamespace(ctx context.Context, _ *workflowservice.DescribeNamespaceRequest, _ ...grpc.CallOption) (*workflowservice.DescribeNamespaceResponse, error) {
	return o.WorkflowServiceClient.DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: o.name})
}

// marshaler writes Temporal's own dialect of JSON.
type marshaler struct{ runtime.JSONPb }

func (m *marshaler) Marshal(v any) ([]byte, error) {
	if message, ok := v.(proto.Message); ok {
		return temporalproto.CustomJSONMarshalOptions{}.Marshal(message)
	}
	return m.JSONPb.Marshal(v)
}
