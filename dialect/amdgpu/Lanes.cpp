#include "dialect/amdgpu/Lanes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>

namespace mlird::amdgpu {
namespace {

using llvm::formatv;

constexpr unsigned lanesPerRow = 16;

bool repeatsEvery(const std::vector<Lane> &lanes, unsigned group) {
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    std::optional<unsigned> first = lanes[lane % group].source;
    if (first >= group ||
        lanes[lane].source != (first ? std::optional(*first + lane / group * group) : std::nullopt))
      return false;
  }
  return true;
}

std::string describeSwap(unsigned mask, const std::string &scope) {
  if (mask == 0)
    return "moves nothing: each lane reads itself";
  if (mask == 1)
    return "swaps neighbours";
  if (std::has_single_bit(mask))
    return formatv("swaps the halves of {0}: lane i reads lane i XOR {1}", scope, mask);
  if (std::has_single_bit(mask + 1))
    return "reverses " + scope;
  return formatv("swaps lanes in pairs: lane i reads lane i XOR {0}", mask);
}

std::string describe(llvm::ArrayRef<Lane> group, bool isWave) {
  int size = group.size();
  std::string scope = isWave ? "the wave" : formatv("each {0} lanes", size).str();
  auto follows = [&](llvm::function_ref<int(int)> rule) {
    return llvm::all_of(llvm::seq(size), [&](int lane) {
      int source = rule(lane);
      return source >= 0 && source < size ? group[lane].source == source : !group[lane].source;
    });
  };
  const Lane *reader = llvm::find_if(group, [](const Lane &lane) { return lane.source; });
  if (reader == group.end())
    return "gives no lane a value in a wave of this size";
  int index = reader - group.begin(), first = *reader->source, step = first - index;
  if (follows([&](int lane) { return lane ^ first; }))
    return describeSwap(first, scope);
  if (follows([&](int) { return first; }))
    return isWave ? formatv("broadcasts lane {0} to the whole wave", first).str()
                  : formatv("broadcasts lane {0} of each {1}", first, size).str();
  bool rotates = index == 0 && follows([&](int lane) { return (lane + step) % size; });
  if (rotates || (step != 0 && follows([&](int lane) { return lane + step; }))) {
    step -= rotates && step > size / 2 ? size : 0;
    return formatv("{0} {1} by {2}: lane i reads lane i {3} {2}", rotates ? "rotates" : "shifts",
                   scope, std::abs(step), step < 0 ? '-' : '+');
  }
  // A shuffle narrower than the wave.
  int width =
      llvm::find_if(llvm::reverse(group), [](const Lane &lane) { return lane.source; }).base() -
      group.begin();
  if (width = std::bit_ceil<unsigned>(width);
      width < size && llvm::all_of(group, [&](const Lane &lane) { return lane.source < width; }))
    return formatv("{0}, in the first {1} lanes only", describe(group.take_front(width), false),
                   width);
  if (size > 8)
    return "rearranges " + scope;
  auto sources = llvm::map_range(group, [](const Lane &lane) {
    return lane.source ? std::to_string(*lane.source) : "nothing";
  });
  return formatv("gives {0} the values of their lanes {1}", scope, llvm::join(sources, ", "));
}

std::string labelOf(const Lane &lane) {
  constexpr std::array labels{"old", "=0", "?"};
  return lane.source ? std::to_string(*lane.source) : labels[size_t(lane.otherwise)];
}

} // namespace

LaneMap mapLanes(unsigned waveSize, llvm::function_ref<int64_t(unsigned)> sourceOf,
                 Otherwise otherwise) {
  LaneMap map{.group = 2};
  for (unsigned lane = 0; lane < waveSize; ++lane) {
    int64_t source = sourceOf(lane);
    map.lanes.push_back(
        {source >= 0 && source < waveSize ? std::optional<unsigned>(source) : std::nullopt,
         otherwise});
  }
  while (!repeatsEvery(map.lanes, map.group))
    map.group *= 2;
  map.summary = describe(llvm::ArrayRef(map.lanes).take_front(map.group), map.group == waveSize);
  return map;
}

uint16_t swizzleOffset(uint32_t andMask, uint32_t orMask, uint32_t xorMask) {
  return andMask | orMask << 5 | xorMask << 10;
}

std::optional<LaneMap> mapSwizzle(uint16_t offset, unsigned waveSize) {
  constexpr uint16_t quadMode = 0x8000, rotateMode = 0xC000;
  if (offset >= rotateMode)
    return std::nullopt;
  return mapLanes(waveSize, [&](unsigned lane) {
    if (offset >= quadMode)
      return (lane & ~3U) | (offset >> 2 * (lane & 3) & 3);
    return (lane & 32) | (((lane & offset) | offset >> 5) ^ offset >> 10) % 32;
  });
}

std::string drawLanes(const LaneMap &map) {
  unsigned shown = lanesPerRow;
  auto isAlike = [&](unsigned lane) {
    return map.lanes[lane].otherwise == map.lanes[lane % shown].otherwise;
  };
  while (!repeatsEvery(map.lanes, shown) ||
         !llvm::all_of(llvm::seq<unsigned>(map.lanes.size()), isAlike))
    shown *= 2;
  std::string out;
  for (unsigned row = 0; row < shown; row += lanesPerRow) {
    std::string numbers = "lane ", sources = "reads";
    for (unsigned lane = row; lane < row + lanesPerRow; ++lane) {
      numbers += formatv("{0,4}", lane);
      sources += formatv("{0,4}", labelOf(map.lanes[lane]));
    }
    out += (row == 0 ? "" : "\n") + numbers + "\n" + sources;
  }
  return shown == map.lanes.size() ? out : out + formatv("\nand so on for each {0}", shown).str();
}

} // namespace mlird::amdgpu
