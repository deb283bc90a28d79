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
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
