ops:
  - names: [affine.for]
    syntax: |-
      %i `=` (`max`)? either($lowerBoundOperands | $lowerBound (`(` text($dims) `)` (`[` text($symbols) `]`)?)?)
      `to` (`min`)? either($upperBoundOperands | $upperBound (`(` text($dims) `)` (`[` text($symbols) `]`)?)?)
      (`step` $step)?
      (`iter_args` `(` list(%argument `=` $inits) `)` `->` either(`(` type($results) `)` | type($result)))?
      $region attr-dict
    snippet: |-
      affine.for ${1:%i} = ${2:0} to ${3:%upper} {
        $0
      }
    example: |-
      affine.for %i = 0 to %n step 2 {
        affine.store %zero, %buffer[%i] : memref<?xf32>
      }

  - names: [affine.if]
    syntax: |-
      $condition `(` text($dims) `)` (`[` text($symbols) `]`)?
      (`->` either(`(` type($results) `)` | type($result)))?
      $thenRegion (`else` $elseRegion)? attr-dict
    snippet: |-
      affine.if affine_set<(d0) : (${1:d0 >= 0})>(${2:%i}) {
        $0
      }
    example: |-
      affine.if affine_set<(i)[n] : (n - i - 1 >= 0)>(%i)[%n] {
        affine.store %x, %buffer[%i] : memref<?xf32>
      }

  - names: [affine.load]
    syntax: |-
      $memref `[` text($indices) `]` attr-dict `:` type($memref)
    snippet: |-
      affine.load ${1:%memref}[${2:%i}] : ${3:memref<?xf32>}
    example: |-
      %right = affine.load %grid[%row, %column + 1] : memref<32x32xf32>

  - names: [affine.store]
    syntax: |-
      $value `,` $memref `[` text($indices) `]` attr-dict `:` type($memref)
    snippet: |-
      affine.store ${1:%value}, ${2:%memref}[${3:%i}] : ${4:memref<?xf32>}
    example: |-
      affine.store %x, %samples[%i * 2 + 1] : memref<256xf32>

  - names: [affine.vector_load]
    syntax: |-
      $memref `[` text($indices) `]` attr-dict `:` type($memref) `,` type($result)
    snippet: |-
      affine.vector_load ${1:%memref}[${2:%i}] : ${3:memref<?xf32>}, ${4:vector<4xf32>}
    example: |-
      %quad = affine.vector_load %samples[%i * 4] : memref<256xf32>, vector<4xf32>

  - names: [affine.vector_store]
    syntax: |-
      $value `,` $memref `[` text($indices) `]` attr-dict `:` type($memref) `,` type($value)
    snippet: |-
      affine.vector_store ${1:%value}, ${2:%memref}[${3:%i}] : ${4:memref<?xf32>}, ${5:vector<4xf32>}
    example: |-
      affine.vector_store %quad, %samples[%i * 4] : memref<256xf32>, vector<4xf32>

  - names: [affine.apply]
    syntax: |-
      $map `(` $mapOperands `)` (`[` $mapOperands `]`)? attr-dict
    snippet: |-
      affine.apply affine_map<(d0) -> (${1:d0 + 1})>(${2:%i})
    example: |-
      %offset = affine.apply affine_map<(i)[base] -> (base + i * 16)>(%tile)[%base]

  - names: [affine.min, affine.max]
    syntax: |-
      $map `(` $operands `)` (`[` $operands `]`)? attr-dict
    snippet: |-
      affine.min affine_map<(d0) -> (${1:d0}, ${2:16})>(${3:%i})
    example: |-
      %bound = affine.min affine_map<(i)[n] -> (n - i, 16)>(%i)[%n]

  - names: [affine.parallel]
    syntax: |-
      `(` list(%i) `)` `=` `(` text($lowerBounds) `)` `to` `(` text($upperBounds) `)`
      (`step` `(` text($steps) `)`)?
      (`reduce` `(` text($reductions) `)` `->` either(`(` type($results) `)` | type($result)))?
      $region attr-dict
    snippet: |-
      affine.parallel (${1:%i}) = (${2:0}) to (${3:16}) {
        $0
      }
    example: |-
      %total = affine.parallel (%i) = (0) to (256) reduce ("addf") -> f32 {
        %x = affine.load %samples[%i] : memref<256xf32>
        affine.yield %x : f32
      }

  - names: [affine.prefetch]
    syntax: |-
      $memref `[` text($indices) `]` `,` either(`read` | `write`) `,` `locality` `<` $localityHint `>` `,`
      either(`data` | `instr`) attr-dict `:` type($memref)
    snippet: |-
      affine.prefetch ${1:%memref}[${2:%i}], ${3|read,write|}, locality<${4|3,2,1,0|}>, data : ${5:memref<?xf32>}
    example: |-
      affine.prefetch %samples[%i + 16], read, locality<2>, data : memref<256xf32>

  - names: [affine.yield]
    example: |-
      affine.yield %sum : f32
