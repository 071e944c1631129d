ops:
  - names: [tensor.empty]
    example: |-
      %init = tensor.empty(%rows) : tensor<?x16xf32>

  - names: [tensor.yield]
    example: |-
      tensor.yield %zero : f32

  - names: [tensor.parallel_insert_slice]
    example: |-
      tensor.parallel_insert_slice %tile into %all[%offset] [8] [1] : tensor<8xf32> into tensor<64xf32>

changes:
  - name: tensor.pack
    heirs: [linalg.pack]
    example: '%r = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %square : tensor<4xf32> -> tensor<2x2xf32>'

  - name: tensor.unpack
    heirs: [linalg.unpack]
    example: '%r = tensor.unpack %square inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xf32> -> tensor<4xf32>'
