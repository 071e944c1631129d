ops:
  - names: [bufferization.alloc_tensor]
    syntax: |-
      `(` $dynamic_sizes `)` (`copy` `(` $copy `)`)? (`size_hint` `=` $size_hint)? attr-dict `:` type($result)
    snippet: |-
      bufferization.alloc_tensor(${1:%size}) : ${2:tensor<?xf32>}
    example: |-
      %scratch = bufferization.alloc_tensor(%rows) : tensor<?x16xf32>

  - names: [bufferization.to_buffer]
    example: |-
      %buffer = bufferization.to_buffer %values : tensor<4xf32> to memref<4xf32>

changes:
  - name: bufferization.to_memref
    heirs: [bufferization.to_buffer]
    example: '%r = bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>'

  - name: bufferization.to_buffer
    heirs: [bufferization.to_buffer]
    advice: 'It now has both types.'
    pattern: ': (memref<([^,<>]*)(,.*)?>)$'
    replacement: ': tensor<\2> to \1'
    example: '%r = bufferization.to_buffer %t : memref<4xf32>'

  - name: bufferization.to_tensor
    heirs: [bufferization.to_tensor]
    advice: 'It now has both types.'
    pattern: ': (memref<([^,<>]*)(,.*)?>)$'
    replacement: ': \1 to tensor<\2>'
    example: '%r = bufferization.to_tensor %m : memref<4xf32>'
