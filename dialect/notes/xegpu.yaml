ops:
  - names: [xegpu.create_nd_tdesc]
    syntax: |-
      $source (custom<DynamicIndexList>($offsets, $const_offsets))?
      (`,` `shape` `:` custom<DynamicIndexList>($shape, $const_shape)
        `,` `strides` `:` custom<DynamicIndexList>($strides, $const_strides))?
      attr-dict `:` type($source) `->` type($TensorDesc)
    snippet: |-
      xegpu.create_nd_tdesc ${1:%source} : ${2:memref<64x64xf32>} -> ${3:!xegpu.tensor_desc<8x16xf32>}
    example: |-
      %window = xegpu.create_nd_tdesc %matrix
          : memref<512x512xf16> -> !xegpu.tensor_desc<8x16xf16>

  - names: [xegpu.load_nd]
    syntax: |-
      $TensorDesc (custom<DynamicIndexList>($offsets, $const_offsets))?
      (`<` $properties `>`)? attr-dict `:` type($TensorDesc) `->` type($value)
    snippet: |-
      xegpu.load_nd ${1:%descriptor}[${2:%row}, ${3:%column}]
        : !xegpu.tensor_desc<${4:8x16xf32}> -> vector<${4:8x16xf32}>
    example: |-
      %tile = xegpu.load_nd %window[%row, %column]
          : !xegpu.tensor_desc<8x16xf16> -> vector<8x16xf16>

  - names: [xegpu.store_nd]
    syntax: |-
      $value `,` $TensorDesc (custom<DynamicIndexList>($offsets, $const_offsets))?
      (`<` $properties `>`)? attr-dict `:` type($value) `,` type($TensorDesc)
    snippet: |-
      xegpu.store_nd ${1:%value}, ${2:%descriptor}[${3:%row}, ${4:%column}]
        : vector<${5:8x16xf32}>, !xegpu.tensor_desc<${5:8x16xf32}>
    example: |-
      xegpu.store_nd %tile, %window[%row, %column]
          : vector<8x16xf16>, !xegpu.tensor_desc<8x16xf16>
