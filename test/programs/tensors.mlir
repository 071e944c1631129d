// Tensors, vectors and structured ops, with many types to get wrong.
#identity = affine_map<(d0, d1) -> (d0, d1)>

func.func @layer(%x: tensor<4x8xf32>, %w: tensor<8x16xf32>, %limit: f32) -> tensor<64xf16> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x16xf32>
  %cleared = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x16xf32>) -> tensor<4x16xf32>
  %product = linalg.matmul ins(%x, %w : tensor<4x8xf32>, tensor<8x16xf32>) outs(%cleared : tensor<4x16xf32>) -> tensor<4x16xf32>
  %clamped = linalg.generic {indexing_maps = [#identity], iterator_types = ["parallel", "parallel"]} outs(%product : tensor<4x16xf32>) {
  ^bb0(%element: f32):
    %row = linalg.index 0 : index
    %whole = arith.index_cast %row : index to i32
    %bias = arith.sitofp %whole : i32 to f32
    %biased = arith.addf %element, %bias : f32
    %low = arith.minimumf %biased, %limit : f32
    linalg.yield %low : f32
  } -> tensor<4x16xf32>
  %flat = tensor.collapse_shape %clamped [[0, 1]] : tensor<4x16xf32> into tensor<64xf32>
  %half = arith.truncf %flat : tensor<64xf32> to tensor<64xf16>
  return %half : tensor<64xf16>
}

func.func @dot(%a: memref<64xf32>, %b: memref<64xf32>, %n: index, %mask: vector<4xi1>) -> f64 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %zero = arith.constant dense<0.0> : vector<4xf32>
  %sum = scf.for %i = %c0 to %n step %c4 iter_args(%acc = %zero) -> (vector<4xf32>) {
    %left = vector.transfer_read %a[%i], %pad : memref<64xf32>, vector<4xf32>
    %right = vector.load %b[%i] : memref<64xf32>, vector<4xf32>
    %next = vector.fma %left, %right, %acc : vector<4xf32>
    scf.yield %next : vector<4xf32>
  }
  %total = vector.mask %mask {
    vector.reduction <add>, %sum : vector<4xf32> into f32
  } : vector<4xi1> -> f32
  %wide = arith.extf %total : f32 to f64
  return %wide : f64
}

func.func @tile(%source: tensor<8x8xi32>, %offset: index, %flag: i1) -> tensor<8x8xi32> {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %source[%offset, 0] [2, 8] [1, 1] : tensor<8x8xi32> to tensor<2x8xi32>
  %corner = tensor.extract %part[%c1, %c1] : tensor<2x8xi32>
  %long = arith.extsi %corner : i32 to i64
  %positive = arith.cmpi sgt, %long, %long : i64
  %both = arith.andi %positive, %flag : i1
  %spread = tensor.splat %corner : tensor<2x8xi32>
  %chosen = arith.select %both, %spread, %part : tensor<2x8xi32>
  %result = tensor.insert_slice %chosen into %source[%offset, 0] [2, 8] [1, 1] : tensor<2x8xi32> into tensor<8x8xi32>
  return %result : tensor<8x8xi32>
}
