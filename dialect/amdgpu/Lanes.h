#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Which lane each lane of a wave reads, when all of them are active.

namespace mlird::amdgpu {

/// What a lane gets when it reads no other.
enum class Otherwise : uint8_t { Old, Zero, Undefined };

struct Lane {
  std::optional<unsigned> source;
  Otherwise otherwise = Otherwise::Undefined;
};

struct LaneMap {
  std::vector<Lane> lanes;
  /// Plain words, such as "swaps neighbours".
  std::string summary;
  /// The smallest power of two of lanes that no value leaves, and whose pattern repeats.
  unsigned group = 0;
};

/// The map of a pattern, in words too. A lane reads nothing if its source is outside the wave.
LaneMap mapLanes(unsigned waveSize, llvm::function_ref<int64_t(unsigned lane)> sourceOf,
                 Otherwise otherwise = Otherwise::Undefined);

/// The offset of the `ds_swizzle_b32` that masks become. One of over 5 bits spills into the next.
uint16_t swizzleOffset(uint32_t andMask, uint32_t orMask, uint32_t xorMask);

/// Nothing for the rotate and FFT modes, which only a spilled mask selects.
std::optional<LaneMap> mapSwizzle(uint16_t offset, unsigned waveSize);

/// Rows of the lanes' sources, under their numbers.
std::string drawLanes(const LaneMap &map);

} // namespace mlird::amdgpu
