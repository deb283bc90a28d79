# A file of its own, so that building the server never fetches compilers.
ARG GO_IMAGE=golang:1.26
ARG BASE_IMAGE=debian:13-slim

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /guessh ./cmd/guessh

FROM ${BASE_IMAGE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc g++ python3 default-jdk-headless libfaketime \
    && rm -rf /var/lib/apt/lists/*
# A new named volume takes its owner from this folder.
RUN install -d -o 65533 -g 65533 /checker
COPY --from=build /guessh /usr/bin/guessh
USER 65533:65533
ENTRYPOINT ["guessh", "checker", "--socket", "/checker/socket"]
