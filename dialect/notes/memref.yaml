ops:
  - names: [memref.global]
    syntax: |-
      ($sym_visibility)? (`constant`)? $sym_name `:` $type
      (`=` either(`uninitialized` | $initial_value))? attr-dict
    snippet: |-
      memref.global "private" @${1:name} : ${2:memref<4xf32>} = ${3:dense<0.0>}
    example: |-
      memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>

  - names: [memref.transpose]
    syntax: |-
      $in `(` text($dims) `)` `->` `(` text($permutation) `)` attr-dict `:` type($in) `to` type($result)
    snippet: |-
      memref.transpose ${1:%memref} (${2:i, j}) -> (${3:j, i})
        : ${4:memref<?x?xf32>} to ${5:memref<?x?xf32, strided<[1, ?]>>}
    example: |-
      %columns = memref.transpose %rows (row, column) -> (column, row)
          : memref<4x32xf32> to memref<32x4xf32, strided<[1, 32]>>

  - names: [memref.alloca_scope]
    syntax: |-
      (`->` either(`(` type($results) `)` | type($result)))? $bodyRegion attr-dict
    snippet: |-
      memref.alloca_scope {
        $0
      }
    example: |-
      memref.alloca_scope {
        %scratch = memref.alloca() : memref<64xf32>
        memref.copy %samples, %scratch : memref<64xf32> to memref<64xf32>
      }

  - names: [memref.load]
    example: |-
      %pixel = memref.load %image[%row, %column] : memref<?x64xf32>

  - names: [memref.store]
    example: |-
      memref.store %pixel, %image[%row, %column] : memref<?x64xf32>

  - names: [memref.alloca]
    example: |-
      %scratch = memref.alloca(%rows) : memref<?x16xf32>

  - names: [memref.collapse_shape]
    example: |-
      %flat = memref.collapse_shape %image [[0, 1]] : memref<4x8xf32> into memref<32xf32>

changes:
  - name: memref.tensor_store
    heirs: [bufferization.materialize_in_destination]
    advice: 'It has both types.'
    pattern: 'memref\.tensor_store +(%[[:alnum:]_.$#-]+), *(%[[:alnum:]_.$#-]+) *: *(memref<([^,<>]*)(,.*)?>)$'
    replacement: 'bufferization.materialize_in_destination \1 in writable \2 : (tensor<\4>, \3) -> ()'
    example: 'memref.tensor_store %t, %m : memref<4xf32>'

  - name: memref.buffer_cast
    heirs: [bufferization.to_buffer]
    advice: 'It has both types.'

  - name: memref.tensor_load
    heirs: [bufferization.to_tensor]
    advice: 'It has both types.'
