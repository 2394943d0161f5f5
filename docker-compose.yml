# The server, Postgres and nightly backups. Settings go in .env: see docs/hosting.md.
name: mahjong

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-mahjong: &mahjong
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - { path: .env, required: false }
  environment:
    MAHJONG_TIMEZONE: ${MAHJONG_TIMEZONE:-UTC}
    MAHJONG_DATABASE_URL: postgres://mahjong@postgres/mahjong
    PGPASSFILE: /secrets/pgpass
  volumes:
    - data:/data
    - secrets:/secrets:ro

services:
  server:
    <<: *mahjong
    ports: ["${MAHJONG_PUBLISH:-8000}:8000"]
    stop_grace_period: 30s
    ulimits:
      nofile: 65536 # Each socket is an open file.
    depends_on:
      postgres: { condition: service_healthy }

  backup:
    <<: *mahjong
    command: [nightly-backup, /data/backups, --keep, "${MAHJONG_BACKUPS_KEPT:-7}"]
    healthcheck:
      test: [CMD, nightly-backup, /data/backups, --check]
      interval: 1m
      start_period: 10m
    depends_on:
      server: { condition: service_healthy } # The database has been migrated by then.

  postgres:
    <<: *service
    # Another major version cannot read this one's files. Give it a new volume, and restore.
    image: postgres:${MAHJONG_POSTGRES_VERSION:-17}-alpine
    entrypoint: [sh, /with-password.sh, /secrets, "10001", docker-entrypoint.sh]
    command: [postgres]
    environment:
      PGDATA: /postgres # The image's own choice of folder changes from version to version.
      POSTGRES_USER: mahjong
      POSTGRES_PASSWORD_FILE: /secrets/password
    shm_size: 256m
    stop_grace_period: 1m
    volumes:
      - postgres:/postgres
      - secrets:/secrets
      - ./deploy/with-password.sh:/with-password.sh:ro,z
    healthcheck:
      # Over TCP: during its first set-up, Postgres answers on its socket and then restarts.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, mahjong]
      interval: 3s
      start_period: 2m

volumes:
  data:
  postgres:
    name: ${COMPOSE_PROJECT_NAME}_${MAHJONG_POSTGRES_VOLUME:-postgres}
  secrets:
