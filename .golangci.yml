version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - nilerr
    - rowserrcheck
    - unconvert
    - unparam
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
