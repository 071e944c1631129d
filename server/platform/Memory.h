#pragma once

#include <cstddef>

namespace mlird::platform {

/// Says that about this much will be allocated while it lives. A huge amount gets huge pages where
/// the system has them, which spares many page faults. What is not used costs nothing.
class AllocationBurst {
public:
  explicit AllocationBurst(size_t bytes);
  ~AllocationBurst();
  AllocationBurst(const AllocationBurst &) = delete;

private:
  bool isLarge;
};

/// Memory that nothing else shares a page with, so that it can be made unreadable.
void *allocatePage();
void freePage(void *page);
void setReadable(void *page, bool readable);

/// From now on this process can allocate no more than this in all.
void limitMemory(size_t bytes);

/// Fills memory with junk when it is allocated or freed. On some inputs MLIR reads memory that it
/// never set; this makes that a crash, which can be reported, and not a made-up constant.
void poisonUnusedMemory();
/// For `new[]`; it leaves a huge array unpoisoned. MLIR asks for one when it takes junk for a size,
/// and filling that would delay each such crash by up to a second.
void *allocateArray(size_t bytes);

} // namespace mlird::platform
