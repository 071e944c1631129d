ops:
  - names: [scf.for]
    syntax: |-
      (`unsigned`)? %i `=` $lowerBound `to` $upperBound `step` $step
      (`iter_args` `(` list(%argument `=` $initArgs) `)` `->` either(`(` type($results) `)` | type($result)))?
      (`:` type($lowerBound))? $region attr-dict
    snippet: |-
      scf.for ${1:%i} = ${2:%lower} to ${3:%upper} step ${4:%step} {
        $0
      }
    example: |-
      %sum = scf.for %i = %zero to %n step %one iter_args(%partial = %init) -> (f32) {
        %next = arith.addf %partial, %x : f32
        scf.yield %next : f32
      }

  - names: [scf.if]
    syntax: |-
      $condition (`->` either(`(` type($results) `)` | type($result)))?
      $thenRegion (`else` $elseRegion)? attr-dict
    snippet: |-
      scf.if ${1:%condition} {
        $0
      }
    example: |-
      %magnitude = scf.if %is_negative -> (f32) {
        %negated = arith.negf %x : f32
        scf.yield %negated : f32
      } else {
        scf.yield %x : f32
      }

  - names: [scf.while]
    syntax: |-
      (`(` list(%argument `=` $inits) `)`)? `:` functional-type($inits, $results)
      $before `do` $after attr-dict-with-keyword
    snippet: |-
      scf.while (${1:%current} = ${2:%init}) : (${3:i32}) -> ${3:i32} {
        $0
        scf.condition(${4:%continue}) ${1:%current} : ${3:i32}
      } do {
      ^bb0(${5:%value}: ${3:i32}):
        scf.yield ${6:%next} : ${3:i32}
      }
    example: |-
      %power = scf.while (%value = %one) : (i32) -> i32 {
        %is_small = arith.cmpi ult, %value, %limit : i32
        scf.condition(%is_small) %value : i32
      } do { ^bb0(%small: i32):
        %doubled = arith.addi %small, %small : i32
        scf.yield %doubled : i32 }

  - names: [scf.forall]
    syntax: |-
      `(` list(%i) `)`
      either(`in` `(` text($upperBounds) `)`
        | `=` `(` text($lowerBounds) `)` `to` `(` text($upperBounds) `)` `step` `(` text($steps) `)`)
      (`shared_outs` `(` list(%argument `=` $outputs) `)` `->` either(`(` type($results) `)` | type($result)))?
      $region attr-dict
    snippet: |-
      scf.forall (${1:%i}) in (${2:%count}) {
        $0
      }
    example: |-
      scf.forall (%row, %column) in (%rows, 16) {
        memref.store %zero, %image[%row, %column] : memref<?x16xf32>
      }

  - names: [scf.forall.in_parallel]
    syntax: |-
      $region attr-dict
    snippet: |-
      scf.forall.in_parallel {
        $0
      }
    example: |-
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %shared[%offset] [8] [1]
            : tensor<8xf32> into tensor<64xf32>
      }

  - names: [scf.parallel]
    syntax: |-
      `(` list(%i) `)` `=` `(` $lowerBound `)` `to` `(` $upperBound `)` `step` `(` $step `)`
      (`init` `(` $initVals `)` `->` either(`(` type($results) `)` | type($result)))?
      $region attr-dict
    snippet: |-
      scf.parallel (${1:%i}) = (${2:%lower}) to (${3:%upper}) step (${4:%step}) {
        $0
      }
    example: |-
      scf.parallel (%i) = (%zero) to (%n) step (%one) {
        %x = memref.load %source[%i] : memref<?xf32>
        memref.store %x, %target[%i] : memref<?xf32>
      }

  - names: [scf.execute_region]
    syntax: |-
      (`->` either(`(` type($results) `)` | type($result)))? (`no_inline`)? $region attr-dict
    snippet: |-
      scf.execute_region -> ${1:f32} {
        $0
        scf.yield ${2:%value} : ${1:f32}
      }
    example: |-
      %twice = scf.execute_region -> f32 {
        %sum = arith.addf %x, %x : f32
        scf.yield %sum : f32
      }

  - names: [scf.condition]
    example: |-
      scf.condition(%goes_on) %value : i32

  - names: [scf.yield]
    example: |-
      scf.yield %sum : f32

changes:
  - name: scf.foreach_thread
    heirs: [scf.forall]
    advice: 'It ends with ''scf.forall.in_parallel''.'
