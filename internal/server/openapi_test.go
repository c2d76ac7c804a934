package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/server/servertest"
)

var must = servertest.Must

type parameter struct {
	Ref      string `yaml:"$ref"`
	Name, In string
}

var spec = sync.OnceValue(func() (s struct {
	Paths map[string]map[string]struct {
		Role       fleet.Role `yaml:"x-role"`
		Parameters []parameter
		Responses  map[string]struct{ Content map[string]any }
	}
	Components struct{ Parameters map[string]parameter }
}) {
	if err := yaml.Unmarshal(server.OpenAPI, &s); err != nil {
		panic(err)
	}
	return s
})

// api checks each exchange against the OpenAPI file.
type api struct {
	*servertest.Server
	t       *testing.T
	schemas *jsonschema.Compiler
}

func newAPI(t *testing.T, config string) *api {
	t.Helper()
	a := &api{servertest.New(t, config), t, jsonschema.NewCompiler()}
	var document any
	must(t, yaml.Unmarshal(server.OpenAPI, &document))
	must(t, a.schemas.AddResource("file:///openapi", document))
	return a
}

// want makes a request such as "GET /v1/hosts", checks its status, and decodes the reply into out.
func (a *api) want(status int, token, request string, body, out any) string {
	a.t.Helper()
	method, target, _ := strings.Cut(request, " ")
	reply := a.Call(token, method, target, body)
	if reply.Status != status {
		a.t.Fatalf("%s: %d %s, want %d", request, reply.Status, reply.Body, status)
	}
	if out != nil {
		must(a.t, json.Unmarshal(reply.Body, out))
	}
	if status >= http.StatusBadRequest && target != "/readyz" {
		a.conforms("/components/responses/Failure", reply.Body)
		return string(reply.Body)
	}
	path := templateOf(method, target)
	operation := "/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + strings.ToLower(method)
	if response, ok := spec().Paths[path][strings.ToLower(method)].Responses[strconv.Itoa(status)]; !ok {
		a.t.Errorf("%s answered %d, which openapi.yaml does not list", request, status)
	} else if response.Content["application/json"] != nil {
		a.conforms(fmt.Sprint(operation, "/responses/", status), reply.Body)
	}
	if _, raw := body.([]byte); body != nil && !raw {
		sent, _ := json.Marshal(body)
		a.conforms(operation+"/requestBody", sent)
	}
	return string(reply.Body)
}

func (a *api) conforms(pointer string, body []byte) {
	a.t.Helper()
	schema, err := a.schemas.Compile("file:///openapi#" + pointer + "/content/application~1json/schema")
	must(a.t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	must(a.t, err)
	if err := schema.Validate(value); err != nil {
		a.t.Errorf("%.500s\n%v", body, err)
	}
}

func templateOf(method, target string) string {
	mux := http.NewServeMux()
	for path, operations := range spec().Paths {
		if _, ok := operations[strings.ToLower(method)]; ok {
			mux.Handle(path, http.NotFoundHandler())
		}
	}
	request, _ := http.NewRequest(method, target, nil)
	_, pattern := mux.Handler(request)
	return pattern
}

func TestOpenAPIListsEveryRouteWithItsRole(t *testing.T) {
	served, described := map[string]fleet.Role{}, map[string]fleet.Role{}
	for _, route := range newAPI(t, "").Routes() {
		served[route.Pattern] = route.Role
	}
	for path, operations := range spec().Paths {
		for method, operation := range operations {
			described[strings.ToUpper(method)+" "+path] = operation.Role
		}
	}
	if diff := cmp.Diff(served, described); diff != "" {
		t.Errorf("-served +described\n%s", diff)
	}
}

func TestEveryDescribedParameterIsRead(t *testing.T) {
	a := newAPI(t, "")
	admin := a.Token(fleet.Admin)
	for path, operations := range spec().Paths {
		for _, p := range operations["get"].Parameters {
			if p.Ref != "" {
				p = spec().Components.Parameters[strings.TrimPrefix(p.Ref, "#/components/parameters/")]
			}
			if p.In != "query" {
				continue
			}
			if reply := a.Call(admin, http.MethodGet, path+"?"+p.Name+"=", nil); bytes.Contains(reply.Body, []byte("unknown parameter")) {
				t.Errorf("GET %s: %s", path, reply.Body)
			}
		}
	}
}
