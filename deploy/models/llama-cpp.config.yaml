# One small model for both tiers, on a laptop. Start it with either of:
#
#   llama-server --model Qwen3-4B-Instruct-2507-Q8_0.gguf --alias local --jinja --ctx-size 16384 --parallel 1 --port 8091
#   scripts/local-model.sh chat Qwen/Qwen3-4B-Instruct-2507
models:
  sifter: &local {url: "http://127.0.0.1:8091/v1", name: local, timeout: 10m}
  inspector: *local
  concurrency: 1
