# Hooks for https://pre-commit.com. They run the mlird on PATH, which uses all cores itself.
- id: mlird-check
  name: mlird check
  description: Verify MLIR files.
  entry: mlird check
  language: system
  files: \.(mlir|mlirbc|ttir|ttgir|fir)$
  require_serial: true
- id: mlird-fmt
  name: mlird fmt
  description: Tidy the white space of MLIR files.
  entry: mlird fmt
  language: system
  files: \.(mlir|ttir|ttgir|fir)$
  require_serial: true
