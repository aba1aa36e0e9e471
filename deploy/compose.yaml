# Put your settings in deploy/.env, then: docker compose -f deploy/compose.yaml up -d --build
name: shiftcheck
services:
  shiftcheck:
    build: ..
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    shm_size: 256mb
    env_file:
      - path: .env
        required: false
    environment:
      SHIFTCHECK_HOST: ${SHIFTCHECK_HOST:?Set it to the name or address that tablets will use}
      DATABASE_URL: ${DATABASE_URL:-}
      # It names a folder of the host, which the container has as /copy.
      SHIFTCHECK_COPY_TO: ${SHIFTCHECK_COPY_TO:+/copy}
      SHIFTCHECK_PORT: ${SHIFTCHECK_PORT:-8420}
    ports:
      - "${SHIFTCHECK_PORT:-8420}:${SHIFTCHECK_PORT:-8420}"
    volumes:
      - data:/data
      - ${SHIFTCHECK_COPY_TO:-unused}:/copy
    logging:
      driver: local
volumes:
  data:
  unused:
