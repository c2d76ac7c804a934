#!/usr/bin/env bash
# Serves a chat model and an embedding model with llama.cpp, shows them the demo and
# a small sample of attacks, and prints what they got right and wrong.
#
#   scripts/real-model.sh MODEL EMBEDDER [more arguments for go test]
set -euo pipefail
cd "$(dirname "$0")/.."

model=${1:?name a chat model, such as Qwen/Qwen3-4B-Instruct-2507}
embedder=${2:?name an embedding model, such as Qwen/Qwen3-Embedding-0.6B}
shift 2
work=$(mktemp -d)
servers=()
trap 'kill "${servers[@]}" 2>/dev/null || true; rm -rf "$work"' EXIT

start() {
	local action=$1 name=$2 port=$3 pid
	scripts/local-model.sh prepare "$name"
	PORT=$port scripts/local-model.sh "$action" "$name" >"$work/$action.log" 2>&1 &
	pid=$!
	servers+=("$pid")
	until grep -q 'listening on' "$work/$action.log" && curl -fs "http://127.0.0.1:$port/health" >/dev/null; do
		kill -0 "$pid" 2>/dev/null || { cat "$work/$action.log" >&2; exit 1; }
		sleep 1
	done
}

start chat "$model" 8091
QUANT='' start embed "$embedder" 8092
cat >"$work/config.yaml" <<YAML
models:
  sifter: {url: "http://127.0.0.1:8091/v1", name: "${model##*/}", timeout: 20m}
  inspector: {url: "http://127.0.0.1:8091/v1", name: "${model##*/}", timeout: 20m}
  embedder: {url: "http://127.0.0.1:8092/v1", name: "${embedder##*/}"}
  concurrency: 1
YAML
go test ./e2e -count 1 -timeout 6h -v -run TestRealModel -models "$work/config.yaml" "$@"
