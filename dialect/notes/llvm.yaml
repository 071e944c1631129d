ops:
  - names: [llvm.func]
    syntax: |-
      (either(`private` | `internal` | `external` | `weak` | `weak_odr` | `linkonce` | `linkonce_odr`))?
      @name `(` list(either(%argument `:` type($argument) attr-dict | `...` | type($argument) attr-dict)) `)`
      (`->` either(`(` type($result) attr-dict `)` | type($result)))?
      attr-dict-with-keyword ($body)?
    snippet: |-
      llvm.func @${1:name}(${2:%arg}: ${3:i32}) {
        $0
        llvm.return
      }
    example: |-
      llvm.func internal @twice(%x: i32) -> i32 {
        %sum = llvm.add %x, %x : i32
        llvm.return %sum : i32
      }

  - names: [llvm.call]
    syntax: |-
      (either(`tail` | `musttail` | `notail`))? $callee `(` $callee_operands `)`
      (`vararg` `(` $var_callee_type `)`)? attr-dict `:` functional-type($callee_operands, $result)
    snippet: |-
      llvm.call @${1:callee}(${2:%arg}) : (${3:i32}) -> ${4:i32}
    example: |-
      %doubled = llvm.call @twice(%x) : (i32) -> i32

  - names: [llvm.icmp]
    syntax: |-
      $predicate $lhs `,` $rhs attr-dict `:` type($lhs)
    snippet: |-
      llvm.icmp "${1|eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge|}" ${2:%lhs}, ${3:%rhs} : ${4:i32}
    example: |-
      %in_range = llvm.icmp "ult" %position, %length : i64

  - names: [llvm.fcmp]
    syntax: |-
      $predicate $lhs `,` $rhs attr-dict `:` type($lhs)
    snippet: |-
      llvm.fcmp "${1|oeq,one,olt,ole,ogt,oge,ord,ueq,une,ult,ule,ugt,uge,uno|}" ${2:%lhs}, ${3:%rhs} : ${4:f32}
    example: |-
      %converged = llvm.fcmp "olt" %error, %tolerance : f32

  - names: [llvm.load]
    syntax: |-
      (`volatile`)? $addr (`atomic` (`syncscope` `(` $syncscope `)`)? $ordering)?
      (`invariant`)? (`invariant_group`)? attr-dict `:` type($addr) `->` type($res)
    snippet: |-
      llvm.load ${1:%address} : ${2:!llvm.ptr} -> ${3:f32}
    example: |-
      %count = llvm.load %address {alignment = 4 : i64} : !llvm.ptr -> i32

  - names: [llvm.store]
    syntax: |-
      (`volatile`)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope `)`)? $ordering)?
      (`invariant_group`)? attr-dict `:` type($value) `,` type($addr)
    snippet: |-
      llvm.store ${1:%value}, ${2:%address} : ${3:f32}, ${4:!llvm.ptr}
    example: |-
      llvm.store %count, %address {alignment = 4 : i64} : i32, !llvm.ptr

  - names: [llvm.getelementptr]
    syntax: |-
      ($noWrapFlags)? $base `[` list(either($dynamicIndices | $constantIndex)) `]` attr-dict
      `:` functional-type($base, $res) `,` $elem_type
    snippet: |-
      llvm.getelementptr ${1:%base}[${2:%i}] : (${3:!llvm.ptr}, ${4:i64}) -> ${3:!llvm.ptr}, ${5:f32}
    example: |-
      %field = llvm.getelementptr inbounds %records[%i, 1]
          : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>

  - names: [llvm.alloca]
    syntax: |-
      (`inalloca`)? $arraySize `x` $elem_type attr-dict `:` functional-type($arraySize, $res)
    snippet: |-
      llvm.alloca ${1:%count} x ${2:f32} : (${3:i64}) -> ${4:!llvm.ptr}
    example: |-
      %scratch = llvm.alloca %count x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr

  - names: [llvm.mlir.global]
    syntax: |-
      (either(`private` | `internal` | `external` | `weak` | `weak_odr` | `linkonce` | `linkonce_odr`))?
      (either(`unnamed_addr` | `local_unnamed_addr`))? (`thread_local`)? (`constant`)?
      @name `(` ($value)? `)` attr-dict (`:` $global_type ($initializer)?)?
    snippet: |-
      llvm.mlir.global ${1|internal,private,external|} @${2:name}(${3:0} : ${4:i32}) : ${4:i32}
    example: |-
      llvm.mlir.global internal constant @max_retries(5 : i32) : i32

  - names: [llvm.extractvalue]
    syntax: |-
      $container $position attr-dict `:` type($container)
    snippet: |-
      llvm.extractvalue ${1:%container}[${2:0}] : ${3:!llvm.struct<(i32, f32)>}
    example: |-
      %length = llvm.extractvalue %slice[1] : !llvm.struct<(ptr, i64)>

  - names: [llvm.insertvalue]
    syntax: |-
      $value `,` $container $position attr-dict `:` type($container)
    snippet: |-
      llvm.insertvalue ${1:%value}, ${2:%container}[${3:0}] : ${4:!llvm.struct<(i32, f32)>}
    example: |-
      %resized = llvm.insertvalue %length, %slice[1] : !llvm.struct<(ptr, i64)>

enums:
  - name: ICmpPredicate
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

  - name: FCmpPredicate
    meanings:
      - {case: _false, text: "always false"}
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
      - {case: _true, text: "always true"}

  - name: FastmathFlags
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

  - name: AtomicOrdering
    meanings:
      - {case: not_atomic, text: "an ordinary access, with no guarantee if threads race"}
      - {case: unordered, text: "reads only values that some thread wrote whole, and promises no order"}
      - {case: monotonic, text: "all threads agree on the order of changes to this one address, like relaxed in C++"}
      - {case: acquire, text: "after reading a released value, sees all that its writer did before the release"}
      - {case: release, text: "makes this thread's earlier writes visible to a thread that acquires the value"}
      - {case: acq_rel, text: "acquire for the read and release for the write"}
      - {case: seq_cst, text: "acquire and release, in one order of all such operations that every thread agrees on"}

  - name: AtomicBinOp
    meanings:
      - {case: xchg, text: "stores the operand in place of the old value"}
      - {case: add, text: "adds the operand to the old integer"}
      - {case: sub, text: "subtracts the operand from the old integer"}
      - {case: _and, text: "bitwise and"}
      - {case: nand, text: "bitwise and, then every bit flipped"}
      - {case: _or, text: "bitwise or"}
      - {case: _xor, text: "bitwise exclusive or"}
      - {case: max, text: "the larger integer, with both read as signed"}
      - {case: min, text: "the smaller integer, with both read as signed"}
      - {case: umax, text: "the larger integer, with both read as unsigned"}
      - {case: umin, text: "the smaller integer, with both read as unsigned"}
      - {case: fadd, text: "adds the operand to the old float"}
      - {case: fsub, text: "subtracts the operand from the old float"}
      - {case: fmax, text: "the larger float, or the other one if one is NaN"}
      - {case: fmin, text: "the smaller float, or the other one if one is NaN"}
      - {case: fmaximum, text: "the larger float, or NaN if either is NaN"}
      - {case: fminimum, text: "the smaller float, or NaN if either is NaN"}
      - {case: uinc_wrap, text: "adds 1, or stores 0 if the old value is at least the operand (unsigned)"}
      - {case: udec_wrap, text: "subtracts 1, or stores the operand if the old value is 0 or above it (unsigned)"}
      - {case: usub_cond, text: "subtracts the operand, unless the old value is smaller (unsigned)"}
      - {case: usub_sat, text: "subtracts the operand, stopping at 0 (unsigned)"}

  - name: Linkage
    meanings:
      - {case: external, text: "visible to other modules, or defined in one of them"}
      - {case: internal, text: "visible in this module only, like static in C"}
      - {case: private, text: "visible in this module only, and left out of the object file's symbol table"}
      - {case: available_externally, text: "a copy for the optimizer of a definition elsewhere, never emitted"}
      - {case: linkonce, text: "merged with definitions of the same name, and may be dropped if unused"}
      - {case: linkonce_odr, text: "like linkonce, but all definitions are equivalent, so it may be inlined"}
      - {case: weak, text: "merged with definitions of the same name, and kept even if unused"}
      - {case: weak_odr, text: "like weak, but all definitions are equivalent, so it may be inlined"}
      - {case: appending, text: "an array that is joined with the arrays of the same name when modules are linked"}
      - {case: extern_weak, text: "a declaration whose address is null if nothing defines it"}
      - {case: common, text: "a zero-filled variable that is merged with others of the same name"}

changes:
  - name: '!llvm.ptr'
    heirs: ['!llvm.ptr']
    advice: 'A pointer has no element type: the ops that use it name one.'
    pattern: '!llvm\.ptr<(!?[a-z][[:alnum:].]*(<[^<>]*>)?)>'
    replacement: '!llvm.ptr'
    example: '%r = llvm.mlir.zero : !llvm.ptr<f32>'

  - name: llvm.mlir.null
    heirs: [llvm.mlir.zero]
    example: '%r = llvm.mlir.null : !llvm.ptr'

types:
  - name: '!llvm.void'
    summary: 'The result of a function that returns nothing.'
    example: '!llvm.void'
  - name: '!llvm.token'
    summary: 'A value that only intrinsics make and use, and that no phi or select may hide.'
    example: '!llvm.token'
  - name: '!llvm.label'
    summary: 'The type of a basic block in LLVM IR.'
    example: '!llvm.label'
  - name: '!llvm.metadata'
    summary: 'Metadata that is passed to an intrinsic.'
    example: '!llvm.metadata'
