# Prefect, PostgreSQL, vLLM and workers. Only Prefect's UI is published, on loopback. See docs/scale.md.
name: codeferry

x-codeferry: &codeferry
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment: &environment
    PREFECT_API_URL: http://prefect:4200/api
    PREFECT_SERVER_ANALYTICS_ENABLED: "false"
    DO_NOT_TRACK: "1"
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    DOCKER_HOST: tcp://sandboxes:2376
    DOCKER_TLS_VERIFY: "1"
    DOCKER_CERT_PATH: /certs/client
    CODEFERRY_SANDBOX: docker

services:
  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: codeferry
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    configs: [{ source: databases, target: /docker-entrypoint-initdb.d/databases.sql }]
    volumes: ["store:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, --host, 127.0.0.1], interval: 2s, retries: 60 }

  prefect:
    <<: *codeferry
    command: prefect server start --host 0.0.0.0
    environment:
      <<: *environment
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://codeferry@postgres/prefect
      PREFECT_SERVER_UI_API_URL: http://127.0.0.1:4200/api
    ports: ["127.0.0.1:4200:4200"]
    depends_on: { postgres: { condition: service_healthy } }

  vllm:
    image: vllm/vllm-openai
    command: ["${MODEL:-Qwen/Qwen2.5-Coder-7B-Instruct}", --enable-prefix-caching]
    environment: { VLLM_NO_USAGE_STATS: "1", DO_NOT_TRACK: "1" }
    ipc: host
    volumes: ["models:/root/.cache/huggingface"]
    deploy: { resources: { reservations: { devices: [{ driver: nvidia, count: all, capabilities: [gpu] }] } } }

  # An engine of their own, so that no container holds the host's Docker socket.
  sandboxes:
    image: docker:dind
    hostname: sandboxes
    privileged: true
    volumes: ["certificates:/certs/client"]

  scheduler:
    <<: *codeferry
    command: dask scheduler --no-dashboard

  worker:
    <<: *codeferry
    command: dask worker tcp://scheduler:8786 --nthreads 8 --no-dashboard
    volumes: ["certificates:/certs/client:ro"]
    deploy: { replicas: 2 }

  codeferry:
    <<: *codeferry
    profiles: [run]
    entrypoint: codeferry
    working_dir: /project
    user: ${OWNER:-1000}
    environment:
      <<: *environment
      HOME: /tmp
      CODEFERRY_STORE: postgresql://codeferry@postgres/codeferry
      CODEFERRY_WORKERS: tcp://scheduler:8786
      CODEFERRY_MODEL: ${MODEL:-Qwen/Qwen2.5-Coder-7B-Instruct}
      CODEFERRY_BASE_URL: http://vllm:8000/v1
    volumes: ["certificates:/certs/client:ro", "${PROJECT:-.}:/project"]

configs:
  databases: { content: "CREATE DATABASE prefect;" }

volumes: { store: {}, models: {}, certificates: {} }
