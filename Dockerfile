ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /guessh ./cmd/guessh && mkdir -p /volume/data

FROM scratch
COPY --from=build /guessh /guessh
# A new named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /volume/ /
USER 65532:65532
ENV GUESSH_LISTEN=:2222 GUESSH_DATA=/data
EXPOSE 2222
HEALTHCHECK --interval=30s --timeout=8s --start-period=5s CMD ["/guessh", "health"]
ENTRYPOINT ["/guessh"]
CMD ["serve"]
