ops:
  - names: [func.func]
    syntax: |-
      (either(`private` | `public` | `nested`))? $sym_name
      `(` list(either(%argument `:` type($argument) | type($argument)) attr-dict) `)`
      (`->` either(`(` list(type($result) attr-dict) `)` | type($result)))?
      attr-dict-with-keyword ($body)?
    snippet: |-
      func.func @${1:name}(${2:%arg}: ${3:f32}) {
        $0
        return
      }
    example: |-
      func.func @square(%x: f32) -> f32 {
        %product = arith.mulf %x, %x : f32
        return %product : f32
      }

  - names: [func.return]
    example: |-
      func.return %sum, %count : f32, index
