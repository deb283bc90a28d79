version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gochecknoglobals
    - gocritic
    - lll
    - misspell
    - nilerr
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    gocritic:
      disable-all: true
      enabled-checks: [initClause, ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/internal/lint/rules.go
    lll:
      line-length: 130
      tab-width: 4
  exclusions:
    rules:
      # Literal text of 60 characters or more may run over.
      - source: '^(?:[^"`]|"(?:\\.|[^"\\])*"|`[^`]*`)*(?:"(?:\\.|[^"\\]){60,}"|`[^`]{60,})'
        linters: [lll]
      # Elsewhere, tables and patterns that never change are package variables.
      - path-except: ^game/
        linters: [gochecknoglobals]
issues:
  max-same-issues: 0
