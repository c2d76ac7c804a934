# A fleet's server side on one machine. Run ./init.sh first: see docs/fleet.md.
# Only the API is published. The rest speak in the clear on Compose's own network.
name: aidr

x-aidr: &aidr
  image: aidr
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 50s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    AIDR_INDEX_URL: postgres://aidr:${POSTGRES_PASSWORD:?run ./init.sh first}@postgres:5432/aidr?sslmode=disable
    AIDR_STORE_KEY: ${MINIO_PASSWORD:?run ./init.sh first}
    AIDR_MODEL_KEY: ${AIDR_MODEL_KEY:-}
  entrypoint: [aidr, --config, /etc/aidr/config.yaml]
  volumes: ["./aidr:/etc/aidr:ro"]
  depends_on:
    postgres: {condition: service_healthy}
    minio: {condition: service_healthy}
    temporal: {condition: service_healthy}
  healthcheck:
    test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9464/readyz"]
    interval: 10s
    start_period: 2m

x-temporal-database: &temporal-database postgres12

services:
  api:
    <<: *aidr
    build: {context: ../.., dockerfile: deploy/Dockerfile}
    command: [serve, --api-only]
    ports: ["${AIDR_LISTEN:-127.0.0.1:7420}:7420"]
    volumes: ["./aidr:/etc/aidr:ro", "./secrets/tls:/etc/aidr-tls:ro", "api:/data"]

  worker:
    <<: *aidr
    command: [worker, --queues, "cpu,crucible"]
    deploy: {replicas: 2}

  sifter:
    <<: *aidr
    command: [worker, --queues, sifter]

  inspector:
    <<: *aidr
    command: [worker, --queues, inspector]

  temporal:
    image: temporalio/server:${TEMPORAL_VERSION:-1.32.1}
    restart: unless-stopped
    environment:
      DB: *temporal-database
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: aidr
      POSTGRES_PWD: ${POSTGRES_PASSWORD}
      BIND_ON_IP: 0.0.0.0
      NUM_HISTORY_SHARDS: 64 # fixed at the first start
      LOG_LEVEL: warn
    volumes: ["./temporal.yaml:/etc/temporal/config/dynamicconfig/docker.yaml:ro"]
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 5s
      start_period: 1m

  temporal-schema:
    image: temporalio/admin-tools:${TEMPORAL_VERSION:-1.32.1}
    environment:
      SQL_PLUGIN: *temporal-database
      SQL_HOST: postgres
      SQL_PORT: 5432
      SQL_USER: aidr
      SQL_PASSWORD: ${POSTGRES_PASSWORD}
    command: [sh, /temporal-schema.sh]
    volumes: ["./temporal-schema.sh:/temporal-schema.sh:ro"]
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    environment:
      POSTGRES_USER: aidr
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, aidr]
      interval: 5s
      start_period: 1m

  minio:
    image: ${MINIO_IMAGE:-quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z}
    restart: unless-stopped
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: aidr
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    volumes: ["minio:/data"]
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 5s
      start_period: 1m

volumes:
  api:
  minio:
  postgres:
