# aidr's settings for vllm.compose.yaml. Put in that machine's address.
models:
  sifter: {url: "http://10.0.0.5:8001/v1", key_env: AIDR_MODEL_KEY}
  inspector: {url: "http://10.0.0.5:8002/v1", key_env: AIDR_MODEL_KEY}
  embedder: {url: "http://10.0.0.5:8003/v1", key_env: AIDR_MODEL_KEY}
  concurrency: 32
