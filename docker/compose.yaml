# AttnIO on Neo4j. See docs/neo4j.md.
#
#     NEO4J_PASSWORD=... docker compose -f docker/compose.yaml up --wait
#     NEO4J_PASSWORD=... docker compose -f docker/compose.yaml up --wait attnio-gpu
name: attnio

x-attnio: &attnio
  init: true
  restart: unless-stopped
  environment:
    ATTNIO_DB: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more}
    ATTNIO_TOKEN:
    ATTNIO_GENERATOR:
    ATTNIO_GENERATOR_URL:
    ATTNIO_GENERATOR_KEY:
    ATTNIO_GENERATOR_TIMEOUT:
  volumes:
    - attnio:/data
  depends_on:
    neo4j:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz', timeout=6)
    interval: 10s
    timeout: 8s
    start_period: 5m

services:
  attnio:
    <<: *attnio
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:${ATTNIO_PORT:-8000}:8000

  attnio-gpu:
    <<: *attnio
    profiles: [gpu]
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        TORCH_BACKEND: ${TORCH_BACKEND:-cu130}
    # A port of its own, since `--profile gpu up` starts the CPU service too.
    ports:
      - 127.0.0.1:${ATTNIO_GPU_PORT:-8001}:8000
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    # The image takes every other NEO4J_ variable for a setting, so NEO4J_PASSWORD stays out.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-768m}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-512m}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD-SHELL, 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN 1"']
      interval: 15s
      timeout: 15s
      start_period: 2m

volumes:
  attnio:
  neo4j:
