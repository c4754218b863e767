# docker compose up                 one server on port 8765 (PORT), with its store in a volume
# docker compose run --rm client    play on it in this terminal
# docker compose up proxy           two servers on Valkey, behind a proxy on port 8080 (PROXY_PORT)
name: hangman

services:
  server:
    build: .
    restart: unless-stopped
    environment:
      PORT: ${PORT:-8765}
      HANGMAN_PUBLIC_URL: ${HANGMAN_PUBLIC_URL:-}
    ports:
      - ${PORT:-8765}:${PORT:-8765}
    volumes:
      - store:/data

  client:
    profiles: [client]
    build: .
    entrypoint: [hangman]
    command: [join, "localhost:${PORT:-8765}"]
    # Joined by the name "server", it would put that name in invitations, where it works for nobody.
    network_mode: service:server
    depends_on:
      server: { condition: service_healthy }
    healthcheck: { disable: true }
    stdin_open: true
    tty: true
    volumes:
      - player:/data

  proxy:
    profiles: [several]
    image: caddy:2-alpine
    restart: unless-stopped
    depends_on:
      server-a: { condition: service_healthy }
      server-b: { condition: service_healthy }
    ports:
      - ${PROXY_PORT:-8080}:8080
    configs:
      - { source: proxy, target: /etc/caddy/Caddyfile }

  server-a: &one-of-several
    profiles: [several]
    build: .
    restart: unless-stopped
    depends_on:
      valkey: { condition: service_healthy }
    environment:
      HANGMAN_STORE: redis://valkey:6379
      HANGMAN_PUBLIC_URL: ${HANGMAN_PUBLIC_URL:-}
      # These servers publish no port, so only the proxy reaches them, from whichever network Docker picks.
      HANGMAN_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16

  server-b: *one-of-several

  valkey:
    profiles: [several]
    image: valkey/valkey:9-alpine
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes"]
    healthcheck:
      test: valkey-cli ping | grep -q PONG
      interval: 5s
    volumes:
      - valkey:/data

configs:
  proxy:
    content: |
      {
        admin off
      }
      :8080 {
        reverse_proxy server-a:8765 server-b:8765 {
          lb_policy round_robin
          lb_try_duration 5s
          health_uri /healthz
          health_interval 2s
          health_timeout 2s
        }
      }

volumes:
  store:
  player:
  valkey:
