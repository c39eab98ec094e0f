version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    revive:
      enable-default-rules: true
      rules:
        # A name that explains itself needs no comment.
        - name: exported
          disabled: true
  exclusions:
    rules:
      - linters: [errcheck]
        text: "Close` is not checked"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
