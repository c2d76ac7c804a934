# aidr needs only Go and make. 'make help' lists the targets.

export CGO_ENABLED := 0
export GOFLAGS := -trimpath $(shell go env GOFLAGS)

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/aidr/aidr/internal/version.release=$(VERSION)
TOOLS := $(CURDIR)/.tools
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint
WORKFLOWCHECK := $(TOOLS)/workflowcheck-v0.6.0/workflowcheck

.PHONY: build run demo test lint bench detection fuzz chaos histories audit-bench audit-wider real-model figures crucible-shapes dist cross docs help

build: ## build bin/aidr and bin/aidr-guard
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

# Exit codes 1 and 3 report what a scan found, and are no failure of make's.
run: build ## scan this user's agents; ARGS adds paths and flags
	@bin/aidr scan $(ARGS) || test $$? -ne 2

demo: build ## scan the built-in demo
	@bin/aidr scan --demo $(ARGS) || test $$? -ne 2

test: ## run the tests
	go test -vet=off -timeout 25m ./...

lint: $(GOLANGCI_LINT) $(WORKFLOWCHECK) ## run go vet, golangci-lint and workflowcheck
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	$(WORKFLOWCHECK) ./workflows/...

bench: ## run the benchmarks; BENCH picks some by name
	go test -p 1 -timeout 2h -run '^$$' -bench '$(or $(BENCH),.)' ./...

DATA ?= ../shared/data

detection: ## score the evidence engine on the public data in DATA, against its targets
	go run ./internal/evidence/cmd/measure -data '$(DATA)' $(ARGS)

fuzz: ## run every fuzz target for FUZZTIME
	scripts/fuzz.sh $(or $(FUZZTIME),20s)

chaos: ## kill each part of a fleet while it judges SESSIONS; needs scripts/install-servers.sh
	CI=true go test ./e2e -count 1 -timeout 1h -v -run '^TestChaos$$' -chaos $(or $(SESSIONS),2000)

histories: ## record the workflows' histories that the tests replay
	go test ./e2e -count 1 -run 'TestRecord.*Histories' -record

SERVERS ?= $(TOOLS)/servers

audit-bench: ## measure the source audit on popular servers and planted backdoors; needs npm and pip
	scripts/fetch-servers.sh '$(SERVERS)'
	go test ./internal/source -count 1 -timeout 1h -v -run 'TestPopularServers|TestPlantedBackdoors' -servers '$(SERVERS)'

audit-wider: ## count the audit's false alarms on 171 more servers; needs npm and pip
	scripts/fetch-servers.sh '$(SERVERS)-wider' scripts/servers-wider.txt
	go test ./internal/source -count 1 -timeout 1h -v -run TestPopularServers -servers '$(SERVERS)-wider' -known-false-alarms 3

MODEL ?= HuggingFaceTB/SmolLM2-1.7B-Instruct
EMBEDDER ?= sentence-transformers/all-MiniLM-L6-v2

real-model: ## serve MODEL with llama.cpp and measure it; needs micromamba
	scripts/real-model.sh '$(MODEL)' '$(EMBEDDER)' $(ARGS)

figures: build ## run the commands in Gauntlet's and Crucible's measurements again, and write in their output
	scripts/figures.sh docs/measurements/gauntlet.md docs/measurements/crucible.md

crucible-shapes: ## list the shapes of popular servers for Crucible's gate; run it when the audit's features change
	scripts/fetch-servers.sh '$(SERVERS)'
	go test ./crucible/internal/learn -count 1 -timeout 1h -run TestWritePublished -servers '$(SERVERS)'

dist: ## build release archives with checksums in dist/
	scripts/dist.sh dist '$(VERSION)' '$(LDFLAGS)'

cross: ## check that the archives build for macOS and Windows, unoptimised to save time
	PLATFORMS='darwin/arm64 windows/amd64' GCFLAGS='-N -l' scripts/dist.sh .tools/cross '$(VERSION)' '$(LDFLAGS)'
	rm -rf .tools/cross

docs: ## write docs/commands.md from the commands' help
	go test ./e2e -vet=off -count 1 -run TestCommandReferenceIsCurrent -rewrite

help:
	@grep -E '^[a-z-]+:.*## ' Makefile | sed 's/:.*## /\t/' | expand -t 18

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(WORKFLOWCHECK):
	GOBIN=$(@D) go install go.temporal.io/sdk/contrib/tools/workflowcheck@v0.6.0
