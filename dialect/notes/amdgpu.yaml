ops:
  - names: [amdgpu.mfma]
    syntax: |-
      text($MxNxK) $sourceA `*` $sourceB `+` $destC attr-dict `blgp` `=` $blgp
      `:` type($sourceA) `,` type($sourceB) `,` type($destC)
    snippet: |-
      amdgpu.mfma ${1:16x16x16} ${2:%a} * ${3:%b} + ${4:%c} blgp = ${5:none}
        : ${6:vector<4xf16>}, ${6:vector<4xf16>}, ${7:vector<4xf32>}
    example: |-
      %next = amdgpu.mfma 32x32x8 %lhs * %rhs + %acc blgp = none
          : vector<4xf16>, vector<4xf16>, vector<16xf32>

  - names: [amdgpu.wmma]
    syntax: |-
      text($MxNxK) $sourceA `*` $sourceB `+` $destC attr-dict
      `:` type($sourceA) `,` type($sourceB) `,` type($destC)
    snippet: |-
      amdgpu.wmma ${1:16x16x16} ${2:%a} * ${3:%b} + ${4:%c}
        : ${5:vector<16xf16>}, ${5:vector<16xf16>}, ${6:vector<8xf32>}
    example: |-
      %next = amdgpu.wmma 16x16x16 %lhs * %rhs + %acc
          : vector<16xbf16>, vector<16xbf16>, vector<8xf32>

  - names: [amdgpu.scaled_mfma]
    syntax: |-
      text($MxNxK) `(` $scalesA `[` $scalesIdxA `]` `*` $sourceA `)`
      `*` `(` $scalesB `[` $scalesIdxB `]` `*` $sourceB `)` `+` $destC attr-dict
      `:` type($scalesA) `,` type($sourceA) `,` type($scalesB) `,` type($sourceB) `,` type($destC)
    snippet: |-
      amdgpu.scaled_mfma ${1:16x16x128} (${2:%scale_a}[${3:0}] * ${4:%a}) * (${5:%scale_b}[${6:0}] * ${7:%b})
        + ${8:%c} : ${9:vector<4xf8E8M0FNU>}, ${10:vector<32xf4E2M1FN>},
        ${9:vector<4xf8E8M0FNU>}, ${10:vector<32xf4E2M1FN>}, ${11:vector<4xf32>}
    example: |-
      %next = amdgpu.scaled_mfma 32x32x64 (%scales[0] * %lhs) * (%scales[1] * %rhs)
          + %acc : vector<4xf8E8M0FNU>, vector<32xf8E4M3FN>,
                   vector<4xf8E8M0FNU>, vector<32xf8E4M3FN>, vector<16xf32>

enums:
  - name: DPPPerm
    meanings:
      - {case: quad_perm, text: "in each group of 4 lanes, each lane reads from the one that the list names"}
      - {case: row_shl, text: "in each row of 16 lanes, lane i reads from lane i + n"}
      - {case: row_shr, text: "in each row of 16 lanes, lane i reads from lane i - n"}
      - {case: row_ror, text: "in each row of 16 lanes, lane i reads from lane i - n, wrapping around"}
      - {case: wave_shl, text: "across the wave, lane i reads from lane i + 1"}
      - {case: wave_shr, text: "across the wave, lane i reads from lane i - 1"}
      - {case: wave_rol, text: "across the wave, lane i reads from lane i + 1, wrapping around"}
      - {case: wave_ror, text: "across the wave, lane i reads from lane i - 1, wrapping around"}
      - {case: row_mirror, text: "reverses each row of 16 lanes"}
      - {case: row_half_mirror, text: "reverses each group of 8 lanes"}
      - {case: row_bcast_15, text: "each row of 16 lanes reads from the last lane of the row before it"}
      - {case: row_bcast_31, text: "lanes 32 to 63 read from lane 31"}

  - name: MFMAPermB
    meanings:
      - {case: none, text: "each lane supplies its own part of B"}
      - {case: bcast_first_32, text: "both halves of the wave take B from lanes 0 to 31"}
      - {case: bcast_second_32, text: "both halves of the wave take B from lanes 32 to 63"}
      - {case: rotate_16_right, text: "lane i takes B from lane i + 16, wrapping around"}
      - {case: bcast_first_16, text: "every group of 16 lanes takes B from lanes 0 to 15"}
      - {case: bcast_second_16, text: "every group of 16 lanes takes B from lanes 16 to 31"}
      - {case: bcast_third_16, text: "every group of 16 lanes takes B from lanes 32 to 47"}
      - {case: bcast_fourth_16, text: "every group of 16 lanes takes B from lanes 48 to 63"}

  - name: AddressSpace
    meanings:
      - {case: fat_raw_buffer, text: "a buffer resource with a byte offset, usable as a memref (LLVM address space 7)"}
      - {case: buffer_rsrc, text: "a bare buffer resource, which cannot be indexed as a memref (LLVM address space 8)"}
      - {case: fat_structured_buffer, text: "a buffer resource with an index and an offset, not for memrefs (LLVM address space 9)"}

  - name: sched_barrier_opt_enum
    meanings:
      - {case: none, text: "no instruction may be moved across the barrier"}
      - {case: non_mem_non_sideffect, text: "instructions with no memory access or side effect may cross the barrier"}
      - {case: valu, text: "vector ALU instructions may cross the barrier"}
      - {case: salu, text: "scalar ALU instructions may cross the barrier"}
      - {case: mfma_wmma, text: "matrix instructions (MFMA and WMMA) may cross the barrier"}
      - {case: all_vmem, text: "all vector memory instructions may cross the barrier"}
      - {case: vmem_read, text: "vector memory reads may cross the barrier"}
      - {case: vmem_write, text: "vector memory writes may cross the barrier"}
      - {case: all_ds, text: "all LDS instructions may cross the barrier"}
      - {case: ds_read, text: "LDS reads may cross the barrier"}
      - {case: ds_write, text: "LDS writes may cross the barrier"}
      - {case: transcendental, text: "transcendental instructions, such as exp and sin, may cross the barrier"}
