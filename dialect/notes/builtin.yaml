ops:
  - names: [builtin.module]
    syntax: |-
      ($sym_name)? attr-dict-with-keyword $bodyRegion
    snippet: |-
      builtin.module {
        $0
      }
    example: |-
      builtin.module @library {
        func.func private @log_value(f32)
      }
