# One small model for both tiers, on a laptop. Start it with:
#
#   OLLAMA_CONTEXT_LENGTH=16384 OLLAMA_NO_CLOUD=1 ollama serve
#   ollama pull qwen3:4b-instruct
models:
  sifter: &local {url: "http://127.0.0.1:11434/v1", name: "qwen3:4b-instruct", timeout: 10m}
  inspector: *local
  concurrency: 1
