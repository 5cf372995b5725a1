# Beside this file go company/ and one .env file for each service; see docs/operations.md.
# Each service gets only its own secrets, the agent cannot reach the database, and no port is published.
name: proeftijd

x-proeftijd: &proeftijd
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]

services:
  bot:
    <<: *proeftijd
    command: [bot]
    env_file: bot.env
    volumes: ["./company:/company:ro"]
    networks: [data, model]
    depends_on:
      database: { condition: service_healthy }
    healthcheck:
      test: [CMD, proeftijd, health]
      interval: 5m
      start_period: 1m

  gateway:
    <<: *proeftijd
    command: [gateway]
    env_file: gateway.env
    volumes: ["./company:/company:ro"]
    networks: [data]
    depends_on:
      database: { condition: service_healthy }

  agent:
    <<: *proeftijd
    profiles: [model]
    command: [agent, --host, 0.0.0.0]
    env_file: agent.env
    volumes: ["./company/proeftijd.toml:/company/proeftijd.toml:ro"]
    networks: [model]

  database:
    image: postgres:17
    restart: unless-stopped
    env_file: database.env
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [data]
    healthcheck:
      test: [CMD, pg_isready, --username, postgres]
      interval: 5s

networks:
  data:
  model:

volumes:
  database:
