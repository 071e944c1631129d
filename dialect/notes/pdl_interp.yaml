ops:
  - names: [pdl_interp.func]
    syntax: |-
      $sym_name `(` list(%argument `:` type($argument) attr-dict) `)` attr-dict-with-keyword $body
    snippet: |-
      pdl_interp.func @${1:matcher}(${2:%root}: !pdl.operation) {
        $0
        pdl_interp.finalize
      }
    example: |-
      pdl_interp.func @discard(%dead: !pdl.operation) {
        pdl_interp.erase %dead
        pdl_interp.finalize
      }

  - names: [pdl_interp.create_operation]
    syntax: |-
      $name (`(` $inputOperands `:` type($inputOperands) `)`)?
      (`{` list($attributeName `=` $inputAttributes) `}`)?
      (`->` either(`(` $inputResultTypes `:` type($inputResultTypes) `)` | `<` `inferred` `>`))?
    snippet: |-
      pdl_interp.create_operation "${1:arith.negf}"(${2:%operand} : !pdl.value) -> (${3:%type} : !pdl.type)
    example: |-
      %negation = pdl_interp.create_operation "arith.negf"(%x : !pdl.value)
          -> (%float : !pdl.type)
