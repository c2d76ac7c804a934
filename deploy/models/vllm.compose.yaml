# The default models on two NVIDIA GPUs. The first, of 24 GB or more, holds Sifter and
# the embedder. The second, of 80 GB, holds the Inspector, whose weights take 61 GB.
#
#   AIDR_MODEL_KEY=... MODELS_ADDRESS=10.0.0.5 docker compose -f vllm.compose.yaml up --detach
#
# vLLM speaks plain HTTP, and its key covers only /v1: keep it on a private network.
name: aidr-models

x-vllm: &vllm
  image: vllm/vllm-openai:${VLLM_VERSION:-v0.13.0}
  restart: unless-stopped
  ipc: host
  environment:
    VLLM_API_KEY: ${AIDR_MODEL_KEY:?choose a key, and give aidr the same}
    VLLM_NO_USAGE_STATS: "1"
  volumes: ["weights:/root/.cache/huggingface"]
  healthcheck:
    test: [CMD, curl, -fs, "http://127.0.0.1:8000/health"]
    start_period: 30m

x-first-gpu: &first-gpu
  resources: {reservations: {devices: [{driver: nvidia, device_ids: ["0"], capabilities: [gpu]}]}}

services:
  sifter:
    <<: *vllm
    deploy: *first-gpu
    ports: ["${MODELS_ADDRESS:-127.0.0.1}:8001:8000"]
    command: Qwen/Qwen3-4B-Instruct-2507 --max-model-len 32768 --gpu-memory-utilization 0.75

  embedder:
    <<: *vllm
    deploy: *first-gpu
    ports: ["${MODELS_ADDRESS:-127.0.0.1}:8003:8000"]
    command: Qwen/Qwen3-Embedding-0.6B --runner pooling --max-model-len 4096 --gpu-memory-utilization 0.15
    depends_on: # each measures the GPU's free memory as it starts
      sifter: {condition: service_healthy}

  inspector:
    <<: *vllm
    deploy:
      resources: {reservations: {devices: [{driver: nvidia, device_ids: ["1"], capabilities: [gpu]}]}}
    ports: ["${MODELS_ADDRESS:-127.0.0.1}:8002:8000"]
    command: Qwen/Qwen3-30B-A3B-Instruct-2507 --max-model-len 32768 --enable-auto-tool-choice --tool-call-parser hermes

volumes:
  weights:
