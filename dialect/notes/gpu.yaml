ops:
  - names: [gpu.module]
    syntax: |-
      $sym_name (`<` $offloadingHandler `>`)? ($targets)? attr-dict-with-keyword $bodyRegion
    snippet: |-
      gpu.module @${1:kernels} {
        $0
      }
    example: |-
      gpu.module @device [#rocdl.target<chip = "gfx942">] {
        gpu.func @idle() kernel {
          gpu.return
        }
      }

  - names: [gpu.func]
    syntax: |-
      @name `(` list(%argument `:` type($argument) attr-dict) `)`
      (`->` either(`(` list(type($result) attr-dict) `)` | type($result)))?
      (`workgroup` `(` list(%buffer `:` type($buffer)) `)`)? (`private` `(` list(%buffer `:` type($buffer)) `)`)?
      (`kernel`)? attr-dict-with-keyword $body
    snippet: |-
      gpu.func @${1:name}(${2:%arg}: ${3:memref<?xf32>}) kernel {
        $0
        gpu.return
      }
    example: |-
      gpu.func @fill(%buffer: memref<64xf32>, %value: f32) kernel {
        %thread = gpu.thread_id x
        memref.store %value, %buffer[%thread] : memref<64xf32>
        gpu.return
      }

  - names: [gpu.launch]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)?
      (`clusters` `(` %cx `,` %cy `,` %cz `)`
        `in` `(` %ncx `=` $clusterSizeX `,` %ncy `=` $clusterSizeY `,` %ncz `=` $clusterSizeZ `)`)?
      `blocks` `(` %bx `,` %by `,` %bz `)`
        `in` `(` %nbx `=` $gridSizeX `,` %nby `=` $gridSizeY `,` %nbz `=` $gridSizeZ `)`
      `threads` `(` %tx `,` %ty `,` %tz `)`
        `in` `(` %ntx `=` $blockSizeX `,` %nty `=` $blockSizeY `,` %ntz `=` $blockSizeZ `)`
      (`dynamic_shared_memory_size` $dynamicSharedMemorySize)?
      (`workgroup` `(` list(%buffer `:` type($buffer)) `)`)? (`private` `(` list(%buffer `:` type($buffer)) `)`)?
      $body attr-dict
    snippet: |-
      gpu.launch blocks(%bx, %by, %bz) in (%nbx = ${1:%blocks}, %nby = ${2:%c1}, %nbz = ${2:%c1})
                 threads(%tx, %ty, %tz) in (%ntx = ${3:%threads}, %nty = ${2:%c1}, %ntz = ${2:%c1}) {
        $0
        gpu.terminator
      }
    example: |-
      gpu.launch blocks(%bx, %by, %bz) in (%nbx = %one, %nby = %one, %nbz = %one)
                 threads(%tx, %ty, %tz) in (%ntx = %n, %nty = %one, %ntz = %one) {
        memref.store %zero, %buffer[%tx] : memref<?xf32>
        gpu.terminator
      }

  - names: [gpu.launch_func]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? (`<` $asyncObject `:` type($asyncObject) `>`)? $kernel
      (`clusters` `in` `(` $clusterSizeX `,` $clusterSizeY `,` $clusterSizeZ `)`)?
      `blocks` `in` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
      `threads` `in` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)` (`:` type($gridSizeX))?
      (`dynamic_shared_memory_size` $dynamicSharedMemorySize)?
      (`args` `(` list($kernelOperands `:` type($kernelOperands)) `)`)? attr-dict
    snippet: |-
      gpu.launch_func @${1:kernels}::@${2:name}
        blocks in (${3:%blocks}, ${4:%c1}, ${4:%c1}) threads in (${5:%threads}, ${4:%c1}, ${4:%c1})
        args(${6:%arg} : ${7:memref<?xf32>})
    example: |-
      gpu.launch_func @device::@fill
          blocks in (%one, %one, %one) threads in (%n, %one, %one)
          args(%buffer : memref<64xf32>, %value : f32)

  - names: [gpu.alloc]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? (`host_shared`)?
      `(` $dynamicSizes `)` (`[` $symbolOperands `]`)? attr-dict `:` type($memref)
    snippet: |-
      gpu.alloc(${1:%size}) : ${2:memref<?xf32>}
    example: |-
      %on_device = gpu.alloc(%rows) : memref<?x16xf32>

  - names: [gpu.dealloc]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? $memref attr-dict `:` type($memref)
    snippet: |-
      gpu.dealloc ${1:%memref} : ${2:memref<?xf32>}
    example: |-
      gpu.dealloc %on_device : memref<?x16xf32>

  - names: [gpu.memcpy]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? $dst `,` $src `:` type($dst) `,` type($src) attr-dict
    snippet: |-
      gpu.memcpy ${1:%target}, ${2:%source} : ${3:memref<?xf32>}, ${4:memref<?xf32>}
    example: |-
      gpu.memcpy %on_device, %on_host : memref<64xf32>, memref<64xf32>

  - names: [gpu.memset]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? $dst `,` $value `:` type($dst) `,` type($value) attr-dict
    snippet: |-
      gpu.memset ${1:%target}, ${2:%value} : ${3:memref<?xf32>}, ${4:f32}
    example: |-
      gpu.memset %on_device, %zero : memref<64xf32>, f32

  - names: [gpu.wait]
    syntax: |-
      (`async`)? (`[` $asyncDependencies `]`)? attr-dict
    snippet: |-
      gpu.wait
    example: |-
      %both_done = gpu.wait async [%uploaded, %cleared]

  - names: [gpu.all_reduce]
    syntax: |-
      ($op)? $value (`uniform`)? $body attr-dict `:` functional-type($value, $result)
    snippet: |-
      gpu.all_reduce ${1:add} ${2:%value} {} : (${3:f32}) -> ${3:f32}
    example: |-
      %total = gpu.all_reduce add %partial uniform {} : (f32) -> f32

  - names: [gpu.subgroup_reduce]
    syntax: |-
      $op $value (`uniform`)?
      (`cluster` `(` `size` `=` $cluster_size (`,` `stride` `=` $cluster_stride)? `)`)?
      attr-dict `:` functional-type($value, $result)
    snippet: |-
      gpu.subgroup_reduce ${1:add} ${2:%value} : (${3:f32}) -> ${3:f32}
    example: |-
      %largest = gpu.subgroup_reduce maxnumf %score cluster(size = 16) : (f32) -> f32

  - names: [gpu.warp_execute_on_lane_0]
    syntax: |-
      `(` $laneid `)` `[` $warp_size `]` (`args` `(` $args `:` type($args) `)`)?
      (`->` either(`(` type($results) `)` | type($result)))? $warpRegion attr-dict
    snippet: |-
      gpu.warp_execute_on_lane_0(${1:%lane})[${2:32}] {
        $0
      }
    example: |-
      %share = gpu.warp_execute_on_lane_0(%lane)[64] -> (vector<2xf32>) {
        %whole = vector.broadcast %x : f32 to vector<128xf32>
        gpu.yield %whole : vector<128xf32>
      }

  - names: [gpu.return]
    example: |-
      gpu.return

enums:
  - name: Dimension
    meanings:
      - {case: x, text: "the first dimension, which varies fastest"}
      - {case: "y", text: "the second dimension"}
      - {case: z, text: "the third dimension, which varies slowest"}

  - name: AddressSpace
    meanings:
      - {case: global, text: "device memory that all threads can reach"}
      - {case: workgroup, text: "memory that the threads of one block share (shared memory, or LDS)"}
      - {case: private, text: "memory that belongs to one thread"}

  - name: ShuffleMode
    meanings:
      - {case: xor, text: "lane i reads from lane i xor offset"}
      - {case: up, text: "lane i reads from lane i - offset"}
      - {case: down, text: "lane i reads from lane i + offset"}
      - {case: idx, text: "each lane reads from the lane whose number is the offset"}

  - name: AllReduceOperation
    meanings:
      - {case: add, text: "the sum"}
      - {case: mul, text: "the product"}
      - {case: and, text: "bitwise and"}
      - {case: or, text: "bitwise or"}
      - {case: xor, text: "bitwise exclusive or"}
      - {case: maxsi, text: "the larger integer, with both read as signed"}
      - {case: minsi, text: "the smaller integer, with both read as signed"}
      - {case: maxui, text: "the larger integer, with both read as unsigned"}
      - {case: minui, text: "the smaller integer, with both read as unsigned"}
      - {case: maximumf, text: "the larger float, or NaN if either is NaN"}
      - {case: minimumf, text: "the smaller float, or NaN if either is NaN"}
      - {case: maxnumf, text: "the larger float, or the other one if one is NaN"}
      - {case: minnumf, text: "the smaller float, or the other one if one is NaN"}

  - name: MappingId
    meanings:
      - {case: x, text: "maps the loop to the id in dimension x"}
      - {case: "y", text: "maps the loop to the id in dimension y"}
      - {case: z, text: "maps the loop to the id in dimension z"}
      - {case: linear_dim_0, text: "maps the loop to dimension 0 of the flattened id, which varies fastest"}
      - {case: linear_dim_1, text: "maps the loop to dimension 1 of the flattened id"}
      - {case: linear_dim_2, text: "maps the loop to dimension 2 of the flattened id"}
      - {case: linear_dim_3, text: "maps the loop to dimension 3 of the flattened id"}
      - {case: linear_dim_4, text: "maps the loop to dimension 4 of the flattened id"}
      - {case: linear_dim_5, text: "maps the loop to dimension 5 of the flattened id"}
      - {case: linear_dim_6, text: "maps the loop to dimension 6 of the flattened id"}
      - {case: linear_dim_7, text: "maps the loop to dimension 7 of the flattened id"}
      - {case: linear_dim_8, text: "maps the loop to dimension 8 of the flattened id"}
      - {case: linear_dim_9, text: "maps the loop to dimension 9 of the flattened id"}

types:
  - name: '!gpu.async.token'
    summary: 'Orders asynchronous GPU ops: an op that takes it starts after the op that gave it.'
    example: '!gpu.async.token'
  - name: '!gpu.mma_matrix'
    summary: 'A matrix that the threads of a subgroup hold together, as one operand of a matrix multiplication.'
    example: '!gpu.mma_matrix<16x16xf16, "AOp">'
  - name: '!gpu.sparse.dntensor_handle'
    summary: 'A dense tensor, as the GPU sparse library knows it.'
    example: '!gpu.sparse.dntensor_handle'
  - name: '!gpu.sparse.spmat_handle'
    summary: 'A sparse matrix, as the GPU sparse library knows it.'
    example: '!gpu.sparse.spmat_handle'
  - name: '!gpu.sparse.spgemmop_handle'
    summary: 'The state of one multiplication of two sparse matrices.'
    example: '!gpu.sparse.spgemmop_handle'
