# Caddy, two web replicas, PostgreSQL and Redis. docs/hosting.md shows the .env file that this needs.
name: hexfront

# By default Docker keeps a log until it fills the disk.
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

x-hexfront: &hexfront
  build: .
  # The workers of a job outlive it by a moment, and something must reap them.
  init: true
  logging: *logging
  environment:
    DATABASE_URL: postgresql://hexfront@postgres/hexfront
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    HEXFRONT_SECRET_KEY: ${HEXFRONT_SECRET_KEY:?set it in .env}
    HEXFRONT_PUBLIC_URL: ${HEXFRONT_PUBLIC_URL:?set it in .env, such as https://table.example.org}
    # Docker gives Caddy an address in one of these. The replicas publish no port, so no visitor reaches them directly.
    HEXFRONT_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    HEXFRONT_DAILY_BACKUPS: ${HEXFRONT_DAILY_BACKUPS:-}
    HEXFRONT_CAMPAIGN_QUOTA_MB: ${HEXFRONT_CAMPAIGN_QUOTA_MB:-}
    HEXFRONT_SEAT_QUOTA_MB: ${HEXFRONT_SEAT_QUOTA_MB:-}
    HEXFRONT_VERBOSE: "1"
  volumes:
    - data:/data

x-web: &web
  <<: *hexfront
  command: hexfront serve --host 0.0.0.0 --no-migrate
  restart: unless-stopped
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 8s
    start_period: 30s
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    logging: *logging
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      HEXFRONT_PUBLIC_URL: ${HEXFRONT_PUBLIC_URL:?set it in .env}
      HEXFRONT_REPLICAS: web1:8000 web2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web1:
        condition: service_healthy
      web2:
        condition: service_healthy

  web1: *web
  web2: *web

  migrate:
    <<: *hexfront
    command: hexfront migrate --noinput
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: hexfront
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hexfront]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    logging: *logging
    # It only tells of changes in PostgreSQL, so it keeps nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  database:
