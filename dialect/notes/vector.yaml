ops:
  - names: [vector.transfer_read]
    syntax: |-
      $base `[` $indices `]` `,` $padding (`,` $mask)? attr-dict `:` type($base) `,` type($vector)
    snippet: |-
      vector.transfer_read ${1:%base}[${2:%i}], ${3:%padding} : ${4:memref<?xf32>}, ${5:vector<4xf32>}
    example: |-
      %tile = vector.transfer_read %image[%row, %column], %zero
          {in_bounds = [true, false]} : memref<64x?xf32>, vector<4x8xf32>

  - names: [vector.transfer_write]
    syntax: |-
      $valueToStore `,` $base `[` $indices `]` (`,` $mask)? attr-dict `:` type($valueToStore) `,` type($base)
    snippet: |-
      vector.transfer_write ${1:%vector}, ${2:%base}[${3:%i}] : ${4:vector<4xf32>}, ${5:memref<?xf32>}
    example: |-
      vector.transfer_write %tile, %image[%row, %column]
          {in_bounds = [true, false]} : vector<4x8xf32>, memref<64x?xf32>

  - names: [vector.contract]
    syntax: |-
      either(`{` list(either(`indexing_maps` `=` $indexing_maps | `iterator_types` `=` $iterator_types
        | `kind` `=` $kind)) `}` | $alias)
      $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs) `,` type($rhs) `into` type($acc)
    snippet: |-
      vector.contract {
          indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                           affine_map<(m, n, k) -> (k, n)>,
                           affine_map<(m, n, k) -> (m, n)>],
          iterator_types = ["parallel", "parallel", "reduction"]}
          ${1:%lhs}, ${2:%rhs}, ${3:%acc} : ${4:vector<4x8xf32>}, ${5:vector<8x4xf32>} into ${6:vector<4x4xf32>}
    example: |-
      %product = vector.contract {
          indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>,
                           affine_map<(m, k) -> (m)>],
          iterator_types = ["parallel", "reduction"]}
          %matrix, %x, %acc : vector<4x8xf32>, vector<8xf32> into vector<4xf32>

  - names: [vector.mask]
    syntax: |-
      $mask (`,` $passthru)? $maskRegion attr-dict `:` type($mask)
      (`->` either(`(` type($results) `)` | type($result)))?
    snippet: |-
      vector.mask ${1:%mask} {
        $0
      } : ${2:vector<4xi1>} -> ${3:vector<4xf32>}
    example: |-
      %sum = vector.mask %active {
        vector.reduction <add>, %values : vector<8xf32> into f32
      } : vector<8xi1> -> f32

  - names: [vector.outerproduct]
    syntax: |-
      $lhs `,` $rhs (`,` $acc)? attr-dict `:` type($lhs) `,` type($rhs)
    snippet: |-
      vector.outerproduct ${1:%lhs}, ${2:%rhs} : ${3:vector<4xf32>}, ${4:vector<4xf32>}
    example: |-
      %table = vector.outerproduct %column, %row : vector<2xf32>, vector<16xf32>

  - names: [vector.shuffle]
    example: |-
      %mixed = vector.shuffle %low, %high [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>

  - names: [vector.step]
    example: |-
      %lanes = vector.step : vector<4xindex>

enums:
  - name: IteratorType
    meanings:
      - {case: parallel, text: "each step along this dimension gives its own result element, so the order is free"}
      - {case: reduction, text: "all steps along this dimension are combined into the same result element"}

  - name: CombiningKind
    meanings:
      - {case: add, text: "the sum"}
      - {case: mul, text: "the product"}
      - {case: and, text: "bitwise and"}
      - {case: or, text: "bitwise or"}
      - {case: xor, text: "bitwise exclusive or"}
      - {case: maxsi, text: "the larger integer, with both read as signed"}
      - {case: minsi, text: "the smaller integer, with both read as signed"}
      - {case: maxui, text: "the larger integer, with both read as unsigned"}
      - {case: minui, text: "the smaller integer, with both read as unsigned"}
      - {case: maximumf, text: "the larger float, or NaN if either is NaN"}
      - {case: minimumf, text: "the smaller float, or NaN if either is NaN"}
      - {case: maxnumf, text: "the larger float, or the other one if one is NaN"}
      - {case: minnumf, text: "the smaller float, or the other one if one is NaN"}

  - name: PrintPunctuation
    meanings:
      - {case: no_punctuation, text: "prints nothing after the value"}
      - {case: newline, text: "ends the line"}
      - {case: comma, text: "prints a comma and a space"}
      - {case: open, text: "prints an opening parenthesis"}
      - {case: close, text: "prints a closing parenthesis"}

changes:
  - name: vector.splat
    heirs: [vector.broadcast]
    advice: 'It has the type of the scalar too.'
    pattern: 'vector\.splat +(%[[:alnum:]_.$#-]+) *: *(vector<([][0-9x]*x)?([a-z][a-zA-Z0-9]*)>)'
    replacement: 'vector.broadcast \1 : \4 to \2'
    example: '%r = vector.splat %x : vector<4xf32>'

  - name: vector.extractelement
    heirs: [vector.extract]
    advice: 'Its position must be an index.'
    pattern: 'vector\.extractelement +(%[[:alnum:]_.$#-]+) *\[(%[[:alnum:]_.$#-]+) *: *index\] *: *(vector<([][0-9x]*x)?([a-z][a-zA-Z0-9]*)>)'
    replacement: 'vector.extract \1[\2] : \5 from \3'
    example: '%r = vector.extractelement %v[%i : index] : vector<4xf32>'

  - name: vector.insertelement
    heirs: [vector.insert]
    advice: 'Its position must be an index.'
    pattern: 'vector\.insertelement +(%[[:alnum:]_.$#-]+, *%[[:alnum:]_.$#-]+) *\[(%[[:alnum:]_.$#-]+) *: *index\] *: *(vector<([][0-9x]*x)?([a-z][a-zA-Z0-9]*)>)'
    replacement: 'vector.insert \1[\2] : \5 into \3'
    example: '%r = vector.insertelement %x, %v[%i : index] : vector<4xf32>'

  - name: vector.extract
    heirs: [vector.extract]
    advice: 'It now has the type of its result too.'
    pattern: ': (vector<[0-9]+x([a-z][a-zA-Z0-9]*)>)$'
    replacement: ': \2 from \1'
    example: '%r = vector.extract %v[0] : vector<4xf32>'

  - name: vector.warp_execute_on_lane_0
    heirs: [gpu.warp_execute_on_lane_0]
    advice: 'It ends with ''gpu.yield''.'

  - name: vector.matrix_multiply
    heirs: [llvm.intr.matrix.multiply, vector.contract]
    advice: 'The first works on flat vectors, as it did.'

  - name: vector.flat_transpose
    heirs: [llvm.intr.matrix.transpose, vector.transpose]
    advice: 'The first works on flat vectors, as it did.'
