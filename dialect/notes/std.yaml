changes:
  # An op of `std` kept its name in the first of these dialects that has it, unless it is listed below.
  - name: std.
    heirs: [arith., memref., func., cf., math., tensor., vector.]

  - name: std.divi_signed
    heirs: [arith.divsi]
  - name: std.divi_unsigned
    heirs: [arith.divui]
  - name: std.remi_signed
    heirs: [arith.remsi]
  - name: std.remi_unsigned
    heirs: [arith.remui]
  - name: std.and
    heirs: [arith.andi]
  - name: std.or
    heirs: [arith.ori]
  - name: std.xor
    heirs: [arith.xori]
  - name: std.shift_left
    heirs: [arith.shli]
  - name: std.shift_right_signed
    heirs: [arith.shrsi]
  - name: std.shift_right_unsigned
    heirs: [arith.shrui]
  - name: std.sexti
    heirs: [arith.extsi]
  - name: std.zexti
    heirs: [arith.extui]
  - name: std.fpext
    heirs: [arith.extf]
  - name: std.fptrunc
    heirs: [arith.truncf]
  - name: std.extract_element
    heirs: [tensor.extract]
  - name: std.memref_cast
    heirs: [memref.cast]
