// RUN: %mlird preview --isa %s 2>&1 | FileCheck %s --implicit-check-not=malloc
// CHECK: LDS: 256 bytes

gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @reverse(%data: memref<64xf32>) kernel {
    %id = gpu.thread_id x
    %last = arith.constant 63 : index
    %shared = memref.alloc() : memref<64xf32, #gpu.address_space<workgroup>>
    %own = memref.load %data[%id] : memref<64xf32>
    memref.store %own, %shared[%id] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %last, %id : index
    %theirs = memref.load %shared[%other] : memref<64xf32, #gpu.address_space<workgroup>>
    memref.store %theirs, %data[%id] : memref<64xf32>
    memref.dealloc %shared : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.return
  }
}
