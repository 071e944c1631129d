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

  - names: [builtin.unrealized_conversion_cast]
    example: |-
      %bits = builtin.unrealized_conversion_cast %signed : si32 to i32
