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
      # Elsewhere, tables and patterns that never change are package variables.
      - path-except: ^game/
        linters: [gochecknoglobals]
issues:
  max-same-issues: 0
