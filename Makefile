# The tag if there is one, or else a version that sorts by the commit's time.
VERSION ?= $(shell git describe --tags --match 'v[0-9]*' 2>/dev/null || \
	TZ=UTC git log -1 --date=format-local:%Y%m%d%H%M%S --format='0.0.0-%cd-g%h' 2>/dev/null || echo 0.0.0)
version := $(VERSION:v%=%)

platforms := linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64
freeze := go run github.com/charmbracelet/freeze@v0.2.2
nfpm := go run github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0

.PHONY: build test slips manual bench fuzz dist

build:
	CGO_ENABLED=0 go build -o guessh ./cmd/guessh

test:
	go test ./...

# Every one-token slip in each model solution, and many planted faults, against check.
slips:
	SLIPS=all go test ./internal/homework/check -run Slip -count 1 -timeout 60m -v

# Writes today's output into the manual, and draws the README's picture.
manual: build
	-UPDATE=1 go test ./acceptance -run TheManualsOutput -count 1
	TERM=xterm $(freeze) --execute './guessh watch --explain --secret 13 --delay 0s' \
		--window --font.family monospace --width 740 --output docs/game.svg </dev/null

bench:
	go test ./acceptance -run '^$$' -bench . -skip Mark -benchtime 1x -count 3 -timeout 30m
	go test ./acceptance -run '^$$' -bench Mark -benchtime 1x -timeout 60m
	go test ./internal/gradebook -run '^$$' -bench .

FUZZTIME ?= 3m
fuzz:
	go test ./game -run '^$$' -fuzz FuzzAnswer -fuzztime $(FUZZTIME)
	go test ./internal/assignment -run '^$$' -fuzz FuzzFile -fuzztime $(FUZZTIME)
	go test ./internal/assignment -run '^$$' -fuzz FuzzPlaceholders -fuzztime $(FUZZTIME)
	go test ./internal/cli/console -run '^$$' -fuzz FuzzEditor -fuzztime $(FUZZTIME)
	go test ./internal/play -run '^$$' -fuzz FuzzCommandLine -fuzztime $(FUZZTIME)

# Needs tar and zip.
dist:
	rm -rf dist
	set -e; for platform in $(platforms); do \
		name=guessh_$(version)_$$platform; os=$${platform%_*}; arch=$${platform#*_}; \
		mkdir -p dist/$$name; \
		cp -R README.md CHANGELOG.md docs dist/$$name; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags '-s -w -X main.release=v$(version)' -o dist/$$name/ ./cmd/guessh; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		if [ $$os = linux ]; then \
			ARCH=$$arch VERSION=$(version) BINARY=dist/$$name/guessh \
			$(nfpm) package --config deploy/nfpm.yaml --packager deb --target dist/guessh_$(version)_$$arch.deb; \
		fi; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) guessh_* > SHA256SUMS
