# docker compose up                 one server on port 8765 (PORT), with its store in a volume
# docker compose run --rm client    play on it in this terminal
# docker compose up proxy           two servers on Valkey, behind a proxy on port 8080 (PROXY_PORT)
# docker compose up gateway         the one server, and ssh guests on port 2222 (SSH_PORT)
name: hangman

services:
  server:
    build: .
    restart: unless-stopped
    environment:
      PORT: ${PORT:-8765}
      HANGMAN_PUBLIC_URL: ${HANGMAN_PUBLIC_URL:-}
      # Only the gateway, which names each guest's address.
      HANGMAN_TRUSTED_PROXY: 10.87.65.2
    networks: [default, gateway]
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

  gateway:
    profiles: [ssh]
    build: .
    restart: unless-stopped
    entrypoint: [hangman]
    command: [gateway, "server:${PORT:-8765}", --port, "${SSH_PORT:-2222}", --public-host, "${SSH_HOST:-localhost}"]
    depends_on:
      server: { condition: service_healthy }
    healthcheck: { disable: true }
    networks:
      gateway: { ipv4_address: 10.87.65.2 }
    ports:
      - ${SSH_PORT:-2222}:${SSH_PORT:-2222}
    volumes:
      - ssh-key:/data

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

networks:
  gateway:
    ipam:
      # Other containers get their addresses from the upper half.
      config: [{ subnet: 10.87.65.0/28, ip_range: 10.87.65.8/29, gateway: 10.87.65.1 }]

volumes:
  store:
  ssh-key:
  player:
  valkey:
