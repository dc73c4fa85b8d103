# See docs/hosting.md. The two secrets have no default: put them in a file called .env.
services:
  app:
    build: .
    command: ["retinue", "serve", "--host", "0.0.0.0", "--workers", "2"]
    restart: unless-stopped
    init: true
    ports:
      - "${RETINUE_BIND:-127.0.0.1:8000}:8000"
    environment:
      DATABASE_URL: "postgres://retinue:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@db/retinue"
      RETINUE_SECRET_KEY: "${RETINUE_SECRET_KEY:?Set RETINUE_SECRET_KEY in .env}"
      RETINUE_URL: "${RETINUE_URL:-http://localhost:8000}"
      RETINUE_PROXIES: "${RETINUE_PROXIES:-0}"
      RETINUE_SIGNUP: "${RETINUE_SIGNUP:-invite}"
      RETINUE_BACKUPS: "${RETINUE_BACKUPS:-}"
      RETINUE_MAX_CAMPAIGNS: "${RETINUE_MAX_CAMPAIGNS:-}"
      RETINUE_MAX_LINKS: "${RETINUE_MAX_LINKS:-}"
      RETINUE_MAX_TOKENS: "${RETINUE_MAX_TOKENS:-}"
      EMAIL_URL: "${EMAIL_URL:-}"
      RETINUE_MAIL_FROM: "${RETINUE_MAIL_FROM:-}"
    volumes:
      - app:/data
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"RETINUE_PORT\", 8000)}/healthz')"]
      interval: 15s
      timeout: 5s
      start_period: 60s

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: retinue
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}"
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "retinue"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  app:
  db:
