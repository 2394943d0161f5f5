# Laid over docker-compose.yml: several servers, Valkey between them, and TLS in front.
# It keeps the same volumes, so a running server can move to it. See docs/hosting.md.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

services:
  server:
    ports: !reset []
    deploy:
      replicas: ${MAHJONG_REPLICAS:-2}
    environment:
      MAHJONG_PUBLIC_URL: ${MAHJONG_PUBLIC_URL:-https://${MAHJONG_DOMAIN}}
      MAHJONG_REDIS_URL: redis://valkey:6379
      MAHJONG_TRUSTED_PROXIES: &proxy-address ${MAHJONG_SUBNET:-10.213.83}.2
    networks: [default, front]
    depends_on:
      valkey: { condition: service_healthy }

  valkey:
    <<: *service
    image: valkey/valkey:9-alpine
    # It carries only news and rate limits, so nothing is kept on disk.
    command: valkey-server --save "" --protected-mode no --maxmemory 128mb --maxmemory-policy volatile-ttl
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 3s

  proxy:
    <<: *service
    image: caddy:2.11-alpine
    ports: ["80:80", "443:443"]
    environment:
      MAHJONG_DOMAIN: ${MAHJONG_DOMAIN:?set it in .env to a name that points at this machine}
    ulimits:
      nofile: 65536
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    networks:
      front: { ipv4_address: *proxy-address }

networks:
  front:
    ipam:
      config:
        - subnet: ${MAHJONG_SUBNET:-10.213.83}.0/24
          gateway: ${MAHJONG_SUBNET:-10.213.83}.1
          # Servers draw from the upper half, so that none can be given the proxy's address.
          ip_range: ${MAHJONG_SUBNET:-10.213.83}.128/25

volumes:
  certificates:
