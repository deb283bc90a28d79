version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gochecknoglobals
    - misspell
    - nilerr
    - rowserrcheck
    - unconvert
    - unparam
  exclusions:
    rules:
      # It has to remember TERM from before main starts.
      - path: internal/dumbterm/
        linters: [gochecknoglobals]
issues:
  max-same-issues: 0
