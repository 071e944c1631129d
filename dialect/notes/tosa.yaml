ops:
  - names: [tosa.add]
    example: |-
      %sum = tosa.add %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>

  - names: [tosa.mul]
    example: |-
      %product = tosa.mul %a, %b, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>

  - names: [tosa.reshape]
    example: |-
      %rows = tosa.reshape %flat, %shape : (tensor<8xf32>, !tosa.shape<2>) -> tensor<2x4xf32>

changes:
  - name: tosa.div
    heirs: [tosa.intdiv]
    example: '%r = tosa.div %whole, %whole : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>'

  - name: tosa.int_div
    heirs: [tosa.intdiv]
    example: '%r = tosa.int_div %whole, %whole : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>'
