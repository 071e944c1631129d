ops:
  - names: [arith.select]
    syntax: |-
      $condition `,` $true_value `,` $false_value attr-dict `:` type($type) (`,` type($result))?
    snippet: |-
      arith.select ${1:%condition}, ${2:%if_true}, ${3:%if_false} : ${4:f32}
    example: |-
      %smaller = arith.select %is_less, %x, %y : f32

  - names: [arith.index_cast]
    example: |-
      %wide = arith.index_cast %i : index to i64

  - names: [arith.index_castui]
    example: |-
      %i = arith.index_castui %lane : i32 to index

  - names: [arith.divf]
    example: |-
      %mean = arith.divf %sum, %count : f32

  - names: [arith.extf]
    example: |-
      %wide = arith.extf %half : f16 to f32

  - names: [arith.truncf]
    example: |-
      %half = arith.truncf %wide : f32 to f16

enums:
  - name: CmpIPredicate
    meanings:
      - {case: eq, text: "equal"}
      - {case: ne, text: "not equal"}
      - {case: slt, text: "less than, with both read as signed"}
      - {case: sle, text: "less than or equal, with both read as signed"}
      - {case: sgt, text: "greater than, with both read as signed"}
      - {case: sge, text: "greater than or equal, with both read as signed"}
      - {case: ult, text: "less than, with both read as unsigned"}
      - {case: ule, text: "less than or equal, with both read as unsigned"}
      - {case: ugt, text: "greater than, with both read as unsigned"}
      - {case: uge, text: "greater than or equal, with both read as unsigned"}

  - name: CmpFPredicate
    meanings:
      - {case: "false", text: "always false"}
      - {case: oeq, text: "equal, and neither is NaN"}
      - {case: one, text: "not equal, and neither is NaN"}
      - {case: olt, text: "less than, and neither is NaN"}
      - {case: ole, text: "less than or equal, and neither is NaN"}
      - {case: ogt, text: "greater than, and neither is NaN"}
      - {case: oge, text: "greater than or equal, and neither is NaN"}
      - {case: ord, text: "neither is NaN"}
      - {case: ueq, text: "equal, or either is NaN"}
      - {case: une, text: "not equal, or either is NaN"}
      - {case: ult, text: "less than, or either is NaN"}
      - {case: ule, text: "less than or equal, or either is NaN"}
      - {case: ugt, text: "greater than, or either is NaN"}
      - {case: uge, text: "greater than or equal, or either is NaN"}
      - {case: uno, text: "either is NaN"}
      - {case: "true", text: "always true"}

  - name: FastMathFlags
    meanings:
      - {case: none, text: "no shortcuts: the usual floating-point rules apply"}
      - {case: reassoc, text: "may be regrouped with other operations, even if that changes the result"}
      - {case: nnan, text: "assumes that no operand or result is NaN"}
      - {case: ninf, text: "assumes that no operand or result is infinite"}
      - {case: nsz, text: "may ignore the sign of a zero"}
      - {case: arcp, text: "may multiply by the reciprocal instead of dividing"}
      - {case: contract, text: "may be fused with another operation, as in a fused multiply-add"}
      - {case: afn, text: "may use an approximation of a function such as sqrt, sin or log"}
      - {case: fast, text: "all of the fast-math flags at once"}

  - name: IntegerOverflowFlags
    meanings:
      - {case: none, text: "the result wraps around on overflow"}
      - {case: nsw, text: "no signed wrap: the result is poison if it overflows as a signed number"}
      - {case: nuw, text: "no unsigned wrap: the result is poison if it overflows as an unsigned number"}

  - name: RoundingMode
    meanings:
      - {case: to_nearest_even, text: "to the closest value, and on a tie to the one whose last bit is even"}
      - {case: downward, text: "toward negative infinity"}
      - {case: upward, text: "toward positive infinity"}
      - {case: toward_zero, text: "to the closest value that is no larger in magnitude"}
      - {case: to_nearest_away, text: "to the closest value, and on a tie to the one farther from zero"}

  - name: AtomicRMWKind
    meanings:
      - {case: assign, text: "the new value, in place of the old one"}
      - {case: addf, text: "the sum of floats"}
      - {case: addi, text: "the sum of integers"}
      - {case: mulf, text: "the product of floats"}
      - {case: muli, text: "the product of integers"}
      - {case: andi, text: "bitwise and"}
      - {case: ori, text: "bitwise or"}
      - {case: xori, text: "bitwise exclusive or"}
      - {case: maxs, text: "the larger integer, with both read as signed"}
      - {case: mins, text: "the smaller integer, with both read as signed"}
      - {case: maxu, text: "the larger integer, with both read as unsigned"}
      - {case: minu, text: "the smaller integer, with both read as unsigned"}
      - {case: maximumf, text: "the larger float, or NaN if either is NaN"}
      - {case: minimumf, text: "the smaller float, or NaN if either is NaN"}
      - {case: maxnumf, text: "the larger float, or the other one if one is NaN"}
      - {case: minnumf, text: "the smaller float, or the other one if one is NaN"}

changes:
  - name: arith.maxf
    heirs: [arith.maximumf]
    example: '%r = arith.maxf %x, %x : f32'

  - name: arith.minf
    heirs: [arith.minimumf]
    example: '%r = arith.minf %x, %x : f32'
