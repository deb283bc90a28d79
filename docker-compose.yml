name: guessh

x-logging: &rotated
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

services:
  guessh:
    build: .
    image: guessh
    restart: unless-stopped
    ports:
      - "${GUESSH_PORT:-2222}:2222"
    environment: # each comes from .env
      GUESSH_PUBLIC_ADDRESS: "${GUESSH_PUBLIC_ADDRESS:-${GUESSH_HOST:-localhost}:${GUESSH_PORT:-2222}}"
      GUESSH_LISTEN: "${GUESSH_LISTEN:-:2222}"
      GUESSH_DATA: "${GUESSH_DATA:-/data}"
      GUESSH_ASSIGNMENTS:
      GUESSH_RULES:
      GUESSH_MENU:
      GUESSH_TEACHERS:
      GUESSH_CHECKER:
      GUESSH_RATE:
      GUESSH_BURST:
      GUESSH_MAX_SESSIONS:
      GUESSH_MAX_PER_ADDRESS:
      GUESSH_HANDSHAKE_TIMEOUT:
      GUESSH_IDLE_TIMEOUT:
      GUESSH_GRACE:
      GUESSH_TRUSTED_PROXIES:
      GUESSH_METRICS_LISTEN:
      GUESSH_LOG_LEVEL:
      GUESSH_LOG_FORMAT:
    logging: *rotated
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, /guessh, health]
      interval: 30s
      timeout: 8s
      start_period: 5s
    mem_limit: 2g
    memswap_limit: 2g # memory and swap together
    ulimits:
      nofile: 16384
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # It runs the programs that students send. docs/hosting.md says how to turn it on.
  checker:
    profiles: [checker]
    build: {context: ., dockerfile: deploy/checker.Dockerfile}
    image: guessh-checker
    restart: unless-stopped
    init: true
    logging: *rotated
    network_mode: none
    volumes:
      - checker:/checker
    tmpfs:
      - /tmp:size=512m,mode=1777,exec
    cpu_shares: 200 # players come first
    mem_limit: 2g
    memswap_limit: 2g
    pids_limit: 1024
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
  checker:
