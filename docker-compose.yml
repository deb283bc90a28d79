name: guessh

services:
  guessh:
    build: .
    image: guessh
    restart: unless-stopped
    ports:
      - "${GUESSH_PORT:-2222}:2222"
    environment:
      GUESSH_PUBLIC_ADDRESS: "${GUESSH_HOST:-localhost}:${GUESSH_PORT:-2222}"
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
