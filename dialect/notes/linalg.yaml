ops:
  - names: [linalg.generic]
    syntax: |-
      either(`{` list(either(`indexing_maps` `=` $indexing_maps | `iterator_types` `=` $iterator_types
        | `doc` `=` $doc | `library_call` `=` $library_call)) `}` | $alias)
      (`ins` `(` $inputs `:` type($inputs) `)`)? (`outs` `(` $outputs `:` type($outputs) `)`)?
      (`attrs` `=` $attributes)? $region
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.generic {
          indexing_maps = [affine_map<(${1:d0}) -> (${2:d0})>, affine_map<(${1:d0}) -> (${3:d0})>],
          iterator_types = [${4:"parallel"}]}
          ins(${5:%input} : ${6:tensor<?xf32>}) outs(${7:%init} : ${8:tensor<?xf32>}) {
      ^bb0(%in: ${9:f32}, %out: ${10:f32}):
        $0
        linalg.yield ${11:%in} : ${10:f32}
      } -> ${8:tensor<?xf32>}
    example: |-
      %reversed = linalg.generic {iterator_types = ["parallel"],
          indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>]}
          ins(%values : tensor<8xf32>) outs(%init : tensor<8xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<8xf32>

  - names: [linalg.yield]
    syntax: |-
      ($values)? attr-dict (`:` type($values))?
    snippet: |-
      linalg.yield
    example: |-
      linalg.yield %sum : f32

  - names: [linalg.transpose]
    syntax: |-
      attr-dict `ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`
      `permutation` `=` $permutation attr-dict
    snippet: |-
      linalg.transpose ins(${1:%input} : ${2:tensor<?x?xf32>}) outs(${3:%init} : ${4:tensor<?x?xf32>})
        permutation = [${5:1, 0}]
    example: |-
      %columns = linalg.transpose ins(%rows : tensor<4x32xf32>)
          outs(%init : tensor<32x4xf32>) permutation = [1, 0]

  - names: [linalg.broadcast]
    syntax: |-
      attr-dict `ins` `(` $input `:` type($input) `)` `outs` `(` $init `:` type($init) `)`
      `dimensions` `=` $dimensions attr-dict
    snippet: |-
      linalg.broadcast ins(${1:%input} : ${2:tensor<?xf32>}) outs(${3:%init} : ${4:tensor<?x?xf32>})
        dimensions = [${5:0}]
    example: |-
      %rows = linalg.broadcast ins(%bias : tensor<32xf32>)
          outs(%init : tensor<4x32xf32>) dimensions = [0]

  - names: [linalg.reduce]
    syntax: |-
      (`{` $payloadOp attr-dict `}`)?
      `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $inits `:` type($inits) `)`
      `dimensions` `=` $dimensions attr-dict
      (`(` list(%argument `:` type($argument)) `)` $combiner)?
    snippet: |-
      linalg.reduce ins(${1:%input} : ${2:tensor<?x?xf32>}) outs(${3:%init} : ${4:tensor<?xf32>})
        dimensions = [${5:1}]
        (%in: ${6:f32}, %partial: ${6:f32}) {
          %combined = ${7:arith.addf} %in, %partial : ${6:f32}
          linalg.yield %combined : ${6:f32}
        }
    example: |-
      %row_sums = linalg.reduce ins(%rows : tensor<4x32xf32>)
          outs(%zeros : tensor<4xf32>) dimensions = [1]
          (%in: f32, %partial: f32) {
        %sum = arith.addf %in, %partial : f32
        linalg.yield %sum : f32
      }

  - names: [linalg.map]
    syntax: |-
      (`{` $payloadOp attr-dict `}`)?
      (`ins` `(` $inputs `:` type($inputs) `)`)? `outs` `(` $init `:` type($init) `)` attr-dict
      (`(` list(%argument `:` type($argument)) `)` $mapper)?
    snippet: |-
      linalg.map { ${1:arith.addf} } ins(${2:%lhs}, ${3:%rhs} : ${4:tensor<?xf32>}, ${4:tensor<?xf32>})
        outs(${5:%init} : ${4:tensor<?xf32>})
    example: |-
      %sines = linalg.map { math.sin } ins(%angles : tensor<64xf32>)
          outs(%init : tensor<64xf32>)

  - names: [linalg.fill]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.fill ins(${1:%value} : ${2:f32}) outs(${3:%init} : ${4:tensor<?x?xf32>}) -> ${4:tensor<?x?xf32>}
    example: |-
      %filled = linalg.fill ins(%value : f32)
          outs(%init : tensor<16x16xf32>) -> tensor<16x16xf32>

  - names: [linalg.copy]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.copy
        ins(${1:%source} : ${2:tensor<?x?xf32>})
        outs(${3:%init} : ${2:tensor<?x?xf32>}) -> ${2:tensor<?x?xf32>}
    example: |-
      %copied = linalg.copy ins(%source : tensor<16x16xf32>)
          outs(%init : tensor<16x16xf32>) -> tensor<16x16xf32>

  - names: [linalg.matmul]
    syntax: |-
      (`indexing_maps` `=` $indexing_maps)?
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.matmul
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?x?xf32>}, ${4:tensor<?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?xf32>}) -> ${6:tensor<?x?xf32>}
    example: |-
      %product = linalg.matmul
          ins(%lhs, %rhs : tensor<16x64xf32>, tensor<64x32xf32>)
          outs(%init : tensor<16x32xf32>) -> tensor<16x32xf32>

  - names: [linalg.batch_matmul]
    syntax: |-
      (`indexing_maps` `=` $indexing_maps)?
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.batch_matmul
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?x?x?xf32>}, ${4:tensor<?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?x?xf32>}) -> ${6:tensor<?x?x?xf32>}
    example: |-
      %products = linalg.batch_matmul
          ins(%lhs, %rhs : tensor<4x16x64xf32>, tensor<4x64x32xf32>)
          outs(%init : tensor<4x16x32xf32>) -> tensor<4x16x32xf32>

  - names: [linalg.batch_reduce_matmul]
    syntax: |-
      (`indexing_maps` `=` $indexing_maps)?
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.batch_reduce_matmul
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?x?x?xf32>}, ${4:tensor<?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?xf32>}) -> ${6:tensor<?x?xf32>}
    example: |-
      %sum = linalg.batch_reduce_matmul
          ins(%lhs, %rhs : tensor<4x16x64xf32>, tensor<4x64x32xf32>)
          outs(%init : tensor<16x32xf32>) -> tensor<16x32xf32>

  - names: [linalg.contract]
    syntax: |-
      `indexing_maps` `=` $indexing_maps
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.contract indexing_maps = [
          affine_map<(${1:m, k}) -> (m, k)>, affine_map<(${1:m, k}) -> (k)>, affine_map<(${1:m, k}) -> (m)>]
        ins(${2:%matrix}, ${3:%vector} : ${4:tensor<?x?xf32>}, ${5:tensor<?xf32>})
        outs(${6:%init} : ${7:tensor<?xf32>}) -> ${7:tensor<?xf32>}
    example: |-
      %product = linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>,
          affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
          ins(%matrix, %vector : tensor<16x64xf32>, tensor<64xf32>)
          outs(%init : tensor<16xf32>) -> tensor<16xf32>

  - names: [linalg.elementwise]
    syntax: |-
      `kind` `=` $kind (`indexing_maps` `=` $indexing_maps)?
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.elementwise kind = #linalg.elementwise_kind<${1|add,sub,mul,div,max_signed,min_signed,powf|}>
        ins(${2:%lhs}, ${3:%rhs} : ${4:tensor<?xf32>}, ${4:tensor<?xf32>})
        outs(${5:%init} : ${4:tensor<?xf32>}) -> ${4:tensor<?xf32>}
    example: |-
      %sum = linalg.elementwise kind = #linalg.elementwise_kind<add>
          ins(%lhs, %rhs : tensor<64xf32>, tensor<64xf32>)
          outs(%init : tensor<64xf32>) -> tensor<64xf32>

  - names: [linalg.matvec]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.matvec
        ins(${1:%matrix}, ${2:%vector} : ${3:tensor<?x?xf32>}, ${4:tensor<?xf32>})
        outs(${5:%init} : ${6:tensor<?xf32>}) -> ${6:tensor<?xf32>}
    example: |-
      %product = linalg.matvec
          ins(%matrix, %vector : tensor<16x64xf32>, tensor<64xf32>)
          outs(%init : tensor<16xf32>) -> tensor<16xf32>

  - names: [linalg.vecmat]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.vecmat
        ins(${1:%vector}, ${2:%matrix} : ${3:tensor<?xf32>}, ${4:tensor<?x?xf32>})
        outs(${5:%init} : ${6:tensor<?xf32>}) -> ${6:tensor<?xf32>}
    example: |-
      %product = linalg.vecmat
          ins(%vector, %matrix : tensor<64xf32>, tensor<64x32xf32>)
          outs(%init : tensor<32xf32>) -> tensor<32xf32>

  - names: [linalg.batch_matvec]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.batch_matvec
        ins(${1:%matrices}, ${2:%vectors} : ${3:tensor<?x?x?xf32>}, ${4:tensor<?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?xf32>}) -> ${6:tensor<?x?xf32>}
    example: |-
      %products = linalg.batch_matvec
          ins(%matrices, %vectors : tensor<4x16x64xf32>, tensor<4x64xf32>)
          outs(%init : tensor<4x16xf32>) -> tensor<4x16xf32>

  - names: [linalg.batch_vecmat]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.batch_vecmat
        ins(${1:%vectors}, ${2:%matrices} : ${3:tensor<?x?xf32>}, ${4:tensor<?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?xf32>}) -> ${6:tensor<?x?xf32>}
    example: |-
      %products = linalg.batch_vecmat
          ins(%vectors, %matrices : tensor<4x64xf32>, tensor<4x64x32xf32>)
          outs(%init : tensor<4x32xf32>) -> tensor<4x32xf32>

  - names: [linalg.dot]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.dot
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?xf32>}, ${4:tensor<?xf32>})
        outs(${5:%init} : ${6:tensor<f32>}) -> ${6:tensor<f32>}
    example: |-
      %product = linalg.dot ins(%lhs, %rhs : tensor<64xf32>, tensor<64xf32>)
          outs(%init : tensor<f32>) -> tensor<f32>

  - names: [linalg.mmt4d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.mmt4d
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?x?x?x?xf32>}, ${4:tensor<?x?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?x?x?xf32>}) -> ${6:tensor<?x?x?x?xf32>}
    example: |-
      %product = linalg.mmt4d
          ins(%lhs, %rhs : tensor<2x6x8x4xf32>, tensor<3x6x8x4xf32>)
          outs(%init : tensor<2x3x8x8xf32>) -> tensor<2x3x8x8xf32>

  - names: [linalg.batch_mmt4d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.batch_mmt4d
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?x?x?x?x?xf32>}, ${4:tensor<?x?x?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?x?x?x?xf32>}) -> ${6:tensor<?x?x?x?x?xf32>}
    example: |-
      %products = linalg.batch_mmt4d
          ins(%lhs, %rhs : tensor<5x2x6x8x4xf32>, tensor<5x3x6x8x4xf32>)
          outs(%init : tensor<5x2x3x8x8xf32>) -> tensor<5x2x3x8x8xf32>

  - names: [linalg.quantized_matmul]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.quantized_matmul
        ins(${1:%lhs}, ${2:%rhs}, ${3:%lhs_zero}, ${4:%rhs_zero}
          : ${5:tensor<?x?xi8>}, ${6:tensor<?x?xi8>}, ${7:i32}, ${8:i32})
        outs(${9:%init} : ${10:tensor<?x?xi32>}) -> ${10:tensor<?x?xi32>}
    example: |-
      %product = linalg.quantized_matmul
          ins(%lhs, %rhs, %lhs_zero, %rhs_zero
              : tensor<16x64xi8>, tensor<64x32xi8>, i32, i32)
          outs(%init : tensor<16x32xi32>) -> tensor<16x32xi32>

  - names: [linalg.quantized_batch_matmul]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.quantized_batch_matmul
        ins(${1:%lhs}, ${2:%rhs}, ${3:%lhs_zero}, ${4:%rhs_zero}
          : ${5:tensor<?x?x?xi8>}, ${6:tensor<?x?x?xi8>}, ${7:i32}, ${8:i32})
        outs(${9:%init} : ${10:tensor<?x?x?xi32>}) -> ${10:tensor<?x?x?xi32>}
    example: |-
      %products = linalg.quantized_batch_matmul
          ins(%lhs, %rhs, %lhs_zero, %rhs_zero
              : tensor<4x16x64xi8>, tensor<4x64x32xi8>, i32, i32)
          outs(%init : tensor<4x16x32xi32>) -> tensor<4x16x32xi32>

  - names: [linalg.fill_rng_2d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.fill_rng_2d
        ins(${1:%low}, ${2:%high}, ${3:%seed} : ${4:f64}, ${5:f64}, ${6:i32})
        outs(${7:%init} : ${8:tensor<?x?xf32>}) -> ${8:tensor<?x?xf32>}
    example: |-
      %noise = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32)
          outs(%init : tensor<8x8xf32>) -> tensor<8x8xf32>

  - names: [linalg.abs, linalg.ceil, linalg.erf, linalg.exp, linalg.floor, linalg.log, linalg.negf,
            linalg.reciprocal, linalg.round, linalg.rsqrt, linalg.sqrt, linalg.square, linalg.tanh]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.abs ins(${1:%input} : ${2:tensor<?xf32>}) outs(${3:%init} : ${2:tensor<?xf32>}) -> ${2:tensor<?xf32>}
    example: |-
      %result = linalg.abs ins(%input : tensor<64xf32>)
          outs(%init : tensor<64xf32>) -> tensor<64xf32>

  - names: [linalg.add, linalg.div, linalg.max, linalg.min, linalg.mul, linalg.powf, linalg.sub]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.add
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?xf32>}, ${3:tensor<?xf32>})
        outs(${4:%init} : ${3:tensor<?xf32>}) -> ${3:tensor<?xf32>}
    example: |-
      %result = linalg.add ins(%lhs, %rhs : tensor<64xf32>, tensor<64xf32>)
          outs(%init : tensor<64xf32>) -> tensor<64xf32>

  - names: [linalg.div_unsigned]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.div_unsigned
        ins(${1:%lhs}, ${2:%rhs} : ${3:tensor<?xi32>}, ${3:tensor<?xi32>})
        outs(${4:%init} : ${3:tensor<?xi32>}) -> ${3:tensor<?xi32>}
    example: |-
      %quotients = linalg.div_unsigned
          ins(%lhs, %rhs : tensor<64xi32>, tensor<64xi32>)
          outs(%init : tensor<64xi32>) -> tensor<64xi32>

  - names: [linalg.select]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.select
        ins(${1:%mask}, ${2:%if_true}, ${3:%if_false} : ${4:tensor<?xi1>}, ${5:tensor<?xf32>}, ${6:tensor<?xf32>})
        outs(${7:%init} : ${8:tensor<?xf32>}) -> ${8:tensor<?xf32>}
    example: |-
      %chosen = linalg.select
          ins(%mask, %if_true, %if_false
              : tensor<64xi1>, tensor<64xf32>, tensor<64xf32>)
          outs(%init : tensor<64xf32>) -> tensor<64xf32>

  - names: [linalg.conv_1d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_1d
        ins(${1:%signal}, ${2:%filter} : ${3:tensor<?xf32>}, ${4:tensor<?xf32>})
        outs(${5:%init} : ${6:tensor<?xf32>}) -> ${6:tensor<?xf32>}
    example: |-
      %smoothed = linalg.conv_1d
          ins(%signal, %filter : tensor<66xf32>, tensor<3xf32>)
          outs(%init : tensor<64xf32>) -> tensor<64xf32>

  - names: [linalg.conv_2d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d
        ins(${1:%image}, ${2:%filter} : ${3:tensor<?x?xf32>}, ${4:tensor<?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?xf32>}) -> ${6:tensor<?x?xf32>}
    example: |-
      %blurred = linalg.conv_2d
          ins(%image, %filter : tensor<34x34xf32>, tensor<3x3xf32>)
          outs(%init : tensor<32x32xf32>) -> tensor<32x32xf32>

  - names: [linalg.conv_3d]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_3d
        ins(${1:%volume}, ${2:%filter} : ${3:tensor<?x?x?xf32>}, ${4:tensor<?x?x?xf32>})
        outs(${5:%init} : ${6:tensor<?x?x?xf32>}) -> ${6:tensor<?x?x?xf32>}
    example: |-
      %blurred = linalg.conv_3d
          ins(%volume, %filter : tensor<18x18x18xf32>, tensor<3x3x3xf32>)
          outs(%init : tensor<16x16x16xf32>) -> tensor<16x16x16xf32>

  - names: [linalg.conv_1d_nwc_wcf]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_1d_nwc_wcf
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %features = linalg.conv_1d_nwc_wcf
          ins(%input, %filter : tensor<1x34x4xf32>, tensor<3x4x8xf32>)
          outs(%init : tensor<1x32x8xf32>) -> tensor<1x32x8xf32>

  - names: [linalg.conv_1d_ncw_fcw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_1d_ncw_fcw
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %features = linalg.conv_1d_ncw_fcw
          ins(%input, %filter : tensor<1x4x34xf32>, tensor<8x4x3xf32>)
          outs(%init : tensor<1x8x32xf32>) -> tensor<1x8x32xf32>

  - names: [linalg.conv_2d_nhwc_hwcf]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwc_hwcf
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_nhwc_hwcf
          ins(%input, %filter : tensor<1x34x34x4xf32>, tensor<3x3x4x8xf32>)
          outs(%init : tensor<1x32x32x8xf32>) -> tensor<1x32x32x8xf32>

  - names: [linalg.conv_2d_nhwc_hwcf_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwc_hwcf_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?xi8>}, ${8:tensor<?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_2d_nhwc_hwcf_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x34x34x4xi8>, tensor<3x3x4x8xi8>, i32, i32)
          outs(%init : tensor<1x32x32x8xi32>) -> tensor<1x32x32x8xi32>

  - names: [linalg.conv_2d_nhwc_fhwc]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwc_fhwc
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_nhwc_fhwc
          ins(%input, %filter : tensor<1x34x34x4xf32>, tensor<8x3x3x4xf32>)
          outs(%init : tensor<1x32x32x8xf32>) -> tensor<1x32x32x8xf32>

  - names: [linalg.conv_2d_nhwc_fhwc_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwc_fhwc_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?xi8>}, ${8:tensor<?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_2d_nhwc_fhwc_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x34x34x4xi8>, tensor<8x3x3x4xi8>, i32, i32)
          outs(%init : tensor<1x32x32x8xi32>) -> tensor<1x32x32x8xi32>

  - names: [linalg.conv_2d_nchw_fchw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nchw_fchw
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_nchw_fchw
          ins(%input, %filter : tensor<1x4x34x34xf32>, tensor<8x4x3x3xf32>)
          outs(%init : tensor<1x8x32x32xf32>) -> tensor<1x8x32x32xf32>

  - names: [linalg.conv_2d_nchw_fchw_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nchw_fchw_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?xi8>}, ${8:tensor<?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_2d_nchw_fchw_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x4x34x34xi8>, tensor<8x4x3x3xi8>, i32, i32)
          outs(%init : tensor<1x8x32x32xi32>) -> tensor<1x8x32x32xi32>

  - names: [linalg.conv_2d_ngchw_fgchw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_ngchw_fgchw
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_ngchw_fgchw
          ins(%input, %filter : tensor<1x2x4x34x34xf32>, tensor<8x2x4x3x3xf32>)
          outs(%init : tensor<1x2x8x32x32xf32>) -> tensor<1x2x8x32x32xf32>

  - names: [linalg.conv_2d_ngchw_gfchw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_ngchw_gfchw
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_ngchw_gfchw
          ins(%input, %filter : tensor<1x2x4x34x34xf32>, tensor<2x8x4x3x3xf32>)
          outs(%init : tensor<1x2x8x32x32xf32>) -> tensor<1x2x8x32x32xf32>

  - names: [linalg.conv_2d_ngchw_gfchw_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_ngchw_gfchw_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?x?xi8>}, ${8:tensor<?x?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_2d_ngchw_gfchw_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x2x4x34x34xi8>, tensor<2x8x4x3x3xi8>, i32, i32)
          outs(%init : tensor<1x2x8x32x32xi32>) -> tensor<1x2x8x32x32xi32>

  - names: [linalg.conv_2d_nhwgc_gfhwc]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwgc_gfhwc
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_2d_nhwgc_gfhwc
          ins(%input, %filter : tensor<1x34x34x2x4xf32>, tensor<2x8x3x3x4xf32>)
          outs(%init : tensor<1x32x32x2x8xf32>) -> tensor<1x32x32x2x8xf32>

  - names: [linalg.conv_2d_nhwgc_gfhwc_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_2d_nhwgc_gfhwc_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?x?xi8>}, ${8:tensor<?x?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_2d_nhwgc_gfhwc_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x34x34x2x4xi8>, tensor<2x8x3x3x4xi8>, i32, i32)
          outs(%init : tensor<1x32x32x2x8xi32>) -> tensor<1x32x32x2x8xi32>

  - names: [linalg.conv_3d_ndhwc_dhwcf]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_3d_ndhwc_dhwcf
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_3d_ndhwc_dhwcf
          ins(%input, %filter : tensor<1x18x18x18x4xf32>, tensor<3x3x3x4x8xf32>)
          outs(%init : tensor<1x16x16x16x8xf32>) -> tensor<1x16x16x16x8xf32>

  - names: [linalg.conv_3d_ndhwc_dhwcf_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_3d_ndhwc_dhwcf_q
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?x?xi8>}, ${8:tensor<?x?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?x?xi32>}
    example: |-
      %features = linalg.conv_3d_ndhwc_dhwcf_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x18x18x18x4xi8>, tensor<3x3x3x4x8xi8>, i32, i32)
          outs(%init : tensor<1x16x16x16x8xi32>) -> tensor<1x16x16x16x8xi32>

  - names: [linalg.conv_3d_ncdhw_fcdhw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.conv_3d_ncdhw_fcdhw
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.conv_3d_ncdhw_fcdhw
          ins(%input, %filter : tensor<1x4x18x18x18xf32>, tensor<8x4x3x3x3xf32>)
          outs(%init : tensor<1x8x16x16x16xf32>) -> tensor<1x8x16x16x16xf32>

  - names: [linalg.depthwise_conv_1d_nwc_wc]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_1d_nwc_wc
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_1d_nwc_wc
          ins(%input, %filter : tensor<1x34x4xf32>, tensor<3x4xf32>)
          outs(%init : tensor<1x32x4xf32>) -> tensor<1x32x4xf32>

  - names: [linalg.depthwise_conv_1d_ncw_cw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_1d_ncw_cw
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_1d_ncw_cw
          ins(%input, %filter : tensor<1x4x34xf32>, tensor<4x3xf32>)
          outs(%init : tensor<1x4x32xf32>) -> tensor<1x4x32xf32>

  - names: [linalg.depthwise_conv_1d_nwc_wcm]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_1d_nwc_wcm
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_1d_nwc_wcm
          ins(%input, %filter : tensor<1x34x4xf32>, tensor<3x4x2xf32>)
          outs(%init : tensor<1x32x4x2xf32>) -> tensor<1x32x4x2xf32>

  - names: [linalg.depthwise_conv_2d_nhwc_hwc]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_2d_nhwc_hwc
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_2d_nhwc_hwc
          ins(%input, %filter : tensor<1x34x34x4xf32>, tensor<3x3x4xf32>)
          outs(%init : tensor<1x32x32x4xf32>) -> tensor<1x32x32x4xf32>

  - names: [linalg.depthwise_conv_2d_nhwc_hwc_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_2d_nhwc_hwc_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?xi8>}, ${8:tensor<?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?xi32>}
    example: |-
      %features = linalg.depthwise_conv_2d_nhwc_hwc_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x34x34x4xi8>, tensor<3x3x4xi8>, i32, i32)
          outs(%init : tensor<1x32x32x4xi32>) -> tensor<1x32x32x4xi32>

  - names: [linalg.depthwise_conv_2d_nchw_chw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_2d_nchw_chw
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_2d_nchw_chw
          ins(%input, %filter : tensor<1x4x34x34xf32>, tensor<4x3x3xf32>)
          outs(%init : tensor<1x4x32x32xf32>) -> tensor<1x4x32x32xf32>

  - names: [linalg.depthwise_conv_2d_nhwc_hwcm]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_2d_nhwc_hwcm
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_2d_nhwc_hwcm
          ins(%input, %filter : tensor<1x34x34x4xf32>, tensor<3x3x4x2xf32>)
          outs(%init : tensor<1x32x32x4x2xf32>) -> tensor<1x32x32x4x2xf32>

  - names: [linalg.depthwise_conv_2d_nhwc_hwcm_q]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_2d_nhwc_hwcm_q
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%filter}, ${5:%input_zero}, ${6:%filter_zero}
          : ${7:tensor<?x?x?x?xi8>}, ${8:tensor<?x?x?x?xi8>}, ${9:i32}, ${10:i32})
        outs(${11:%init} : ${12:tensor<?x?x?x?x?xi32>}) -> ${12:tensor<?x?x?x?x?xi32>}
    example: |-
      %features = linalg.depthwise_conv_2d_nhwc_hwcm_q
          ins(%input, %filter, %input_zero, %filter_zero
              : tensor<1x34x34x4xi8>, tensor<3x3x4x2xi8>, i32, i32)
          outs(%init : tensor<1x32x32x4x2xi32>) -> tensor<1x32x32x4x2xi32>

  - names: [linalg.depthwise_conv_3d_ndhwc_dhwc]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_3d_ndhwc_dhwc
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_3d_ndhwc_dhwc
          ins(%input, %filter : tensor<1x18x18x18x4xf32>, tensor<3x3x3x4xf32>)
          outs(%init : tensor<1x16x16x16x4xf32>) -> tensor<1x16x16x16x4xf32>

  - names: [linalg.depthwise_conv_3d_ncdhw_cdhw]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_3d_ncdhw_cdhw
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_3d_ncdhw_cdhw
          ins(%input, %filter : tensor<1x4x18x18x18xf32>, tensor<4x3x3x3xf32>)
          outs(%init : tensor<1x4x16x16x16xf32>) -> tensor<1x4x16x16x16xf32>

  - names: [linalg.depthwise_conv_3d_ndhwc_dhwcm]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.depthwise_conv_3d_ndhwc_dhwcm
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%filter} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?x?xf32>}
    example: |-
      %features = linalg.depthwise_conv_3d_ndhwc_dhwcm
          ins(%input, %filter : tensor<1x18x18x18x4xf32>, tensor<3x3x3x4x2xf32>)
          outs(%init : tensor<1x16x16x16x4x2xf32>) -> tensor<1x16x16x16x4x2xf32>

  - names: [linalg.pooling_nwc_max, linalg.pooling_nwc_min, linalg.pooling_nwc_sum]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_nwc_max
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %pooled = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
          ins(%input, %window : tensor<1x32x4xf32>, tensor<2xf32>)
          outs(%init : tensor<1x16x4xf32>) -> tensor<1x16x4xf32>

  - names: [linalg.pooling_nwc_max_unsigned, linalg.pooling_nwc_min_unsigned]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_nwc_max_unsigned
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?xi32>}, ${6:tensor<?xi32>})
        outs(${7:%init} : ${8:tensor<?x?x?xi32>}) -> ${8:tensor<?x?x?xi32>}
    example: |-
      %pooled = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
          ins(%input, %window : tensor<1x32x4xi32>, tensor<2xi32>)
          outs(%init : tensor<1x16x4xi32>) -> tensor<1x16x4xi32>

  - names: [linalg.pooling_ncw_max, linalg.pooling_ncw_sum]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_ncw_max
        {strides = dense<${1:1}> : tensor<1xi64>, dilations = dense<${2:1}> : tensor<1xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?xf32>}, ${6:tensor<?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?xf32>}) -> ${8:tensor<?x?x?xf32>}
    example: |-
      %pooled = linalg.pooling_ncw_max {strides = dense<2> : tensor<1xi64>}
          ins(%input, %window : tensor<1x4x32xf32>, tensor<2xf32>)
          outs(%init : tensor<1x4x16xf32>) -> tensor<1x4x16xf32>

  - names: [linalg.pooling_nhwc_max, linalg.pooling_nhwc_min, linalg.pooling_nhwc_sum]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_nhwc_max
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %pooled = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
          ins(%input, %window : tensor<1x32x32x4xf32>, tensor<2x2xf32>)
          outs(%init : tensor<1x16x16x4xf32>) -> tensor<1x16x16x4xf32>

  - names: [linalg.pooling_nhwc_max_unsigned, linalg.pooling_nhwc_min_unsigned]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_nhwc_max_unsigned
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?x?xi32>}, ${6:tensor<?x?xi32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xi32>}) -> ${8:tensor<?x?x?x?xi32>}
    example: |-
      %pooled = linalg.pooling_nhwc_max_unsigned {strides = dense<2> : tensor<2xi64>}
          ins(%input, %window : tensor<1x32x32x4xi32>, tensor<2x2xi32>)
          outs(%init : tensor<1x16x16x4xi32>) -> tensor<1x16x16x4xi32>

  - names: [linalg.pooling_nchw_max, linalg.pooling_nchw_sum]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_nchw_max
        {strides = dense<${1:1}> : tensor<2xi64>, dilations = dense<${2:1}> : tensor<2xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?x?xf32>}, ${6:tensor<?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?xf32>}
    example: |-
      %pooled = linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>}
          ins(%input, %window : tensor<1x4x32x32xf32>, tensor<2x2xf32>)
          outs(%init : tensor<1x4x16x16xf32>) -> tensor<1x4x16x16xf32>

  - names: [linalg.pooling_ndhwc_max, linalg.pooling_ndhwc_min, linalg.pooling_ndhwc_sum]
    syntax: |-
      attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)`
      (`->` either(`(` type($result_tensors) `)` | type($result_tensors)))?
    snippet: |-
      linalg.pooling_ndhwc_max
        {strides = dense<${1:1}> : tensor<3xi64>, dilations = dense<${2:1}> : tensor<3xi64>}
        ins(${3:%input}, ${4:%window} : ${5:tensor<?x?x?x?x?xf32>}, ${6:tensor<?x?x?xf32>})
        outs(${7:%init} : ${8:tensor<?x?x?x?x?xf32>}) -> ${8:tensor<?x?x?x?x?xf32>}
    example: |-
      %pooled = linalg.pooling_ndhwc_max {strides = dense<2> : tensor<3xi64>}
          ins(%input, %window : tensor<1x16x16x16x4xf32>, tensor<2x2x2xf32>)
          outs(%init : tensor<1x8x8x8x4xf32>) -> tensor<1x8x8x8x4xf32>

  - names: [linalg.index]
    example: |-
      %row = linalg.index 0 : index

enums:
  - name: IteratorType
    meanings:
      - {case: parallel, text: "each step along this dimension gives its own result element, so the order is free"}
      - {case: reduction, text: "all steps along this dimension are combined into the same result element"}

  - name: UnaryFn
    meanings:
      - {case: exp, text: "e to the power of x"}
      - {case: log, text: "the natural logarithm"}
      - {case: abs, text: "the absolute value"}
      - {case: ceil, text: "rounded up to a whole number"}
      - {case: floor, text: "rounded down to a whole number"}
      - {case: negf, text: "the float with its sign flipped"}
      - {case: reciprocal, text: "1 divided by x"}
      - {case: round, text: "rounded to the closest whole number, and on a tie away from zero"}
      - {case: sqrt, text: "the square root"}
      - {case: rsqrt, text: "1 divided by the square root"}
      - {case: square, text: "x times x"}
      - {case: tanh, text: "the hyperbolic tangent"}
      - {case: erf, text: "the Gauss error function"}

  - name: BinaryFn
    meanings:
      - {case: add, text: "the sum"}
      - {case: sub, text: "the first minus the second"}
      - {case: mul, text: "the product"}
      - {case: div, text: "the first divided by the second, with integers read as signed"}
      - {case: div_unsigned, text: "the first divided by the second, with both read as unsigned integers"}
      - {case: max_signed, text: "the larger one, with integers read as signed"}
      - {case: min_signed, text: "the smaller one, with integers read as signed"}
      - {case: max_unsigned, text: "the larger one, with integers read as unsigned"}
      - {case: min_unsigned, text: "the smaller one, with integers read as unsigned"}
      - {case: powf, text: "the first float to the power of the second"}

  - name: ElementwiseKind
    meanings:
      - {case: exp, text: "e to the power of x"}
      - {case: log, text: "the natural logarithm"}
      - {case: abs, text: "the absolute value"}
      - {case: ceil, text: "rounded up to a whole number"}
      - {case: floor, text: "rounded down to a whole number"}
      - {case: negf, text: "the float with its sign flipped"}
      - {case: reciprocal, text: "1 divided by x"}
      - {case: round, text: "rounded to the closest whole number, and on a tie away from zero"}
      - {case: sqrt, text: "the square root"}
      - {case: rsqrt, text: "1 divided by the square root"}
      - {case: square, text: "x times x"}
      - {case: tanh, text: "the hyperbolic tangent"}
      - {case: erf, text: "the Gauss error function"}
      - {case: add, text: "the sum"}
      - {case: sub, text: "the first minus the second"}
      - {case: mul, text: "the product"}
      - {case: div, text: "the first divided by the second, with integers read as signed"}
      - {case: div_unsigned, text: "the first divided by the second, with both read as unsigned integers"}
      - {case: max_signed, text: "the larger one, with integers read as signed"}
      - {case: min_signed, text: "the smaller one, with integers read as signed"}
      - {case: max_unsigned, text: "the larger one, with integers read as unsigned"}
      - {case: min_unsigned, text: "the smaller one, with integers read as unsigned"}
      - {case: powf, text: "the first float to the power of the second"}
      - {case: select, text: "the second input where the first is true, and the third elsewhere"}

  - name: TypeFn
    meanings:
      - {case: cast_signed, text: "converts to the result's element type, with integers read as signed"}
      - {case: cast_unsigned, text: "converts to the result's element type, with integers read as unsigned"}

changes:
  - name: linalg.init_tensor
    heirs: [tensor.empty]
    advice: 'It takes only the dynamic sizes.'
    pattern: 'linalg\.init_tensor *\[[0-9, ]*\]'
    replacement: 'tensor.empty()'
    example: '%r = linalg.init_tensor [4] : tensor<4xf32>'

  - name: linalg.matmul_transpose_a
    heirs: [linalg.matmul]
    advice: 'Its indexing maps say which factor is transposed.'
    pattern: 'linalg\.matmul_transpose_a'
    replacement: 'linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]'
    example: '%r = linalg.matmul_transpose_a ins(%square, %square : tensor<2x2xf32>, tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>'

  - name: linalg.matmul_transpose_b
    heirs: [linalg.matmul]
    advice: 'Its indexing maps say which factor is transposed.'
    pattern: 'linalg\.matmul_transpose_b'
    replacement: 'linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>]'
    example: '%r = linalg.matmul_transpose_b ins(%square, %square : tensor<2x2xf32>, tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>'

  - name: linalg.batch_matmul_transpose_a
    heirs: [linalg.batch_matmul]
    advice: 'Its indexing maps say which factor is transposed.'
    pattern: 'linalg\.batch_matmul_transpose_a'
    replacement: 'linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]'
    example: '%r = linalg.batch_matmul_transpose_a ins(%cube, %cube : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%cube : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>'

  - name: linalg.batch_matmul_transpose_b
    heirs: [linalg.batch_matmul]
    advice: 'Its indexing maps say which factor is transposed.'
    pattern: 'linalg\.batch_matmul_transpose_b'
    replacement: 'linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]'
    example: '%r = linalg.batch_matmul_transpose_b ins(%cube, %cube : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%cube : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>'

  - name: linalg.elemwise_binary
    heirs: [linalg.elementwise]
    advice: 'Its function is now its kind.'
    pattern: 'linalg\.elemwise_binary *\{ *fun *= *#linalg\.binary_fn<([a-z_]+)> *\}'
    replacement: 'linalg.elementwise kind=#linalg.elementwise_kind<\1>'
    example: '%r = linalg.elemwise_binary {fun = #linalg.binary_fn<add>} ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>'

  - name: linalg.elemwise_unary
    heirs: [linalg.elementwise]
    advice: 'Its function is now its kind.'
    pattern: 'linalg\.elemwise_unary *\{ *fun *= *#linalg\.unary_fn<([a-z_]+)> *\}'
    replacement: 'linalg.elementwise kind=#linalg.elementwise_kind<\1>'
    example: '%r = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>'
