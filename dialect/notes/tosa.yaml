changes:
  - name: tosa.div
    heirs: [tosa.intdiv]
    example: '%r = tosa.div %whole, %whole : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>'

  - name: tosa.int_div
    heirs: [tosa.intdiv]
    example: '%r = tosa.int_div %whole, %whole : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>'
