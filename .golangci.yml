version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A failed write of a message has nowhere to be reported.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # These change the error that they are given, and return it only for chaining.
        - github.com/gcfgen/gcfgen/runtime/internal/fault.At
        - github.com/gcfgen/gcfgen/runtime/internal/fault.AsTruncated
        - github.com/gcfgen/gcfgen/runtime/internal/fault.Detach
        - github.com/gcfgen/gcfgen/runtime/internal/fault.InField
        - github.com/gcfgen/gcfgen/runtime/internal/fault.InElement
        - (*github.com/gcfgen/gcfgen/runtime/internal/decode/parser.Document).Locate
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict

formatters:
  enable:
    - gofmt
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
