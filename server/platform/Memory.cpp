#include "platform/Memory.h"

#include "llvm/ADT/ScopeExit.h"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace mlird::platform {

namespace {

constexpr size_t hugePage = 2 << 20, largestBurst = 1 << 30;
/// A smaller burst gets ordinary pages. In a virtual machine, huge ones made it slower.
constexpr size_t smallestBurst = 128 << 20;
constexpr int usualMappings = 65536;
constexpr size_t largestPoisonedArray = 16 << 20;

int poison = 0;

} // namespace

AllocationBurst::AllocationBurst(size_t bytes) : isLarge(bytes >= smallestBurst) {
  if (!isLarge)
    return;
  // One block grows the heap, and the threshold keeps it from shrinking when that is freed.
  bytes = std::min(bytes, largestBurst) / hugePage * hugePage;
  mallopt(M_TRIM_THRESHOLD, largestBurst + 4 * hugePage);
  mallopt(M_MMAP_MAX, 0);
  void *volatile block = std::aligned_alloc(getpagesize(), bytes);
  madvise(block, bytes, MADV_HUGEPAGE);
  std::free(block);
}

AllocationBurst::~AllocationBurst() {
  if (!isLarge)
    return;
  mallopt(M_MMAP_MAX, usualMappings);
  malloc_trim(0);
}

void *allocatePage() { return std::aligned_alloc(getpagesize(), getpagesize()); }

void freePage(void *page) { std::free(page); }

void setReadable(void *page, bool readable) {
  mprotect(page, getpagesize(), readable ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void limitMemory(size_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_DATA, &limit);
}

void poisonUnusedMemory() { mallopt(M_PERTURB, poison = 0xA5); }

void *allocateArray(size_t bytes) {
  if (bytes < largestPoisonedArray || poison == 0)
    return ::operator new(bytes);
  mallopt(M_PERTURB, 0);
  llvm::scope_exit restore([] { mallopt(M_PERTURB, poison); });
  return ::operator new(bytes);
}

} // namespace mlird::platform
