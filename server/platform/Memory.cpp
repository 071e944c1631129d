#include "platform/Memory.h"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace mlird::platform {

void expectAllocations(size_t bytes) {
  constexpr size_t hugePage = 2 << 20, most = 1 << 30;
  constexpr int usualMappings = 65536;
  if (bytes < 2 * hugePage)
    return;
  // One block grows the heap, and the threshold keeps it from shrinking when that is freed.
  bytes = std::min(bytes, most);
  mallopt(M_TRIM_THRESHOLD, most + 4 * hugePage);
  mallopt(M_MMAP_MAX, 0);
  void *volatile block = std::aligned_alloc(getpagesize(), bytes / hugePage * hugePage);
  mallopt(M_MMAP_MAX, usualMappings);
  madvise(block, bytes / hugePage * hugePage, MADV_HUGEPAGE);
  std::free(block);
}

void poisonUnusedMemory() { mallopt(M_PERTURB, 0xA5); }

} // namespace mlird::platform
