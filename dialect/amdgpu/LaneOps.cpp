#include "dialect/amdgpu/LaneOps.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {
namespace {

using mlir::amdgpu::DPPOp;
using mlir::amdgpu::DPPPerm;

constexpr int nowhere = -1;

/// The numbers of a dpp op's argument; nothing if it is not the kind that the op needs.
std::optional<llvm::SmallVector<int>> argumentsOf(DPPOp op) {
  mlir::Attribute argument = op.getPermArgumentAttr();
  llvm::SmallVector<mlir::Attribute> parts;
  if (op.getKind() == DPPPerm::quad_perm)
    llvm::append_range(parts, llvm::cast<mlir::ArrayAttr>(argument));
  else if (llvm::is_contained({DPPPerm::row_shl, DPPPerm::row_shr, DPPPerm::row_ror}, op.getKind()))
    parts.push_back(argument);
  if (!llvm::all_of(parts, llvm::IsaPred<mlir::IntegerAttr>))
    return std::nullopt;
  return llvm::map_to_vector(parts, [](mlir::Attribute part) -> int {
    return llvm::cast<mlir::IntegerAttr>(part).getValue().getLoBits(4).getZExtValue();
  });
}

/// The DPP_CTRL table of AMD's ISA documents.
int dppSource(DPPPerm kind, llvm::ArrayRef<int> arguments, int lane, int waveSize) {
  int inRow = lane & 15, row = lane & ~15;
  switch (kind) {
  case DPPPerm::quad_perm:
    return (lane & ~3) + arguments[lane & 3];
  case DPPPerm::row_shl:
    return inRow + arguments[0] > 15 ? nowhere : lane + arguments[0];
  case DPPPerm::row_shr:
    return inRow < arguments[0] ? nowhere : lane - arguments[0];
  case DPPPerm::row_ror:
    return row + ((inRow - arguments[0]) & 15);
  case DPPPerm::wave_shl:
    return lane + 1;
  case DPPPerm::wave_shr:
    return lane - 1;
  case DPPPerm::wave_rol:
    return (lane + 1) % waveSize;
  case DPPPerm::wave_ror:
    return (lane + waveSize - 1) % waveSize;
  case DPPPerm::row_mirror:
    return lane ^ 15;
  case DPPPerm::row_half_mirror:
    return lane ^ 7;
  case DPPPerm::row_bcast_15:
    return row - 1;
  case DPPPerm::row_bcast_31:
    return lane < 32 ? nowhere : 31;
  }
  return nowhere;
}

/// Such as "rows 1, 3".
std::string listBits(const char *noun, unsigned mask) {
  std::vector<std::string> bits;
  for (unsigned bit = 0; bit < 4; ++bit)
    if (mask >> bit & 1)
      bits.push_back(std::to_string(bit));
  return llvm::formatv("{0}{1} {2}", noun, bits.size() == 1 ? "" : "s", llvm::join(bits, ", "));
}

std::optional<LaneMap> mapDpp(DPPOp op, unsigned waveSize) {
  std::optional<llvm::SmallVector<int>> arguments = argumentsOf(op);
  if (!arguments)
    return std::nullopt;
  LaneMap map = mapLanes(
      waveSize, [&](int lane) { return dppSource(op.getKind(), *arguments, lane, waveSize); },
      op.getBoundCtrl() ? Otherwise::Zero : Otherwise::Old);
  if (op.getKind() == DPPPerm::row_bcast_15)
    map.summary = "broadcasts the last lane of each row of 16 to the next row";
  else if (op.getKind() == DPPPerm::row_bcast_31 && waveSize == 64)
    map.summary = "broadcasts lane 31 to lanes 32 to 63";

  // The masks stop a lane's write, whatever bound_ctrl says, and not its being read.
  unsigned allRows = (1 << waveSize / 16) - 1;
  unsigned rows = op.getRowMask() & allRows, banks = op.getBankMask() & 15;
  bool readsNothing = false;
  for (auto [index, lane] : llvm::enumerate(map.lanes)) {
    if (rows >> index / 16 & banks >> index / 4 % 4 & 1)
      readsNothing |= !lane.source;
    else
      lane = {std::nullopt, Otherwise::Old};
  }
  if (readsNothing)
    map.summary += op.getBoundCtrl() ? "; a lane with no source gets 0"
                                     : "; a lane with no source keeps its old value";
  if (rows == 0 || banks == 0)
    map.summary = "writes no lane: the masks leave every lane its old value";
  else if (rows != allRows || banks != 15)
    map.summary += llvm::formatv("; it writes only {0} of {1}, and the rest keep their old values",
                                 banks == 15 ? "the lanes" : listBits("bank", banks),
                                 rows == allRows ? "each row" : listBits("row", rows));
  return map;
}

/// As the op's documentation has it. AMD's lowering defines some lanes that this does not.
LaneMap mapShuffle(mlir::gpu::ShuffleMode mode, int64_t offset, int64_t width, unsigned waveSize) {
  using enum mlir::gpu::ShuffleMode;
  return mapLanes(waveSize, [&](int64_t lane) {
    int64_t source = mode == XOR    ? lane ^ offset
                     : mode == DOWN ? lane + offset
                     : mode == UP   ? lane - offset
                                    : offset;
    return lane < width && source < width ? source : nowhere;
  });
}

} // namespace

std::optional<LaneMap> lanesOf(mlir::Operation &op, unsigned waveSize,
                               llvm::function_ref<std::optional<int64_t>(mlir::Value)> constantOf) {
  if (auto swizzle = llvm::dyn_cast<mlir::amdgpu::SwizzleBitModeOp>(op))
    return mapSwizzle(
        swizzleOffset(swizzle.getAndMask(), swizzle.getOrMask(), swizzle.getXorMask()), waveSize);
  if (auto dpp = llvm::dyn_cast<DPPOp>(op))
    return mapDpp(dpp, waveSize);
  if (auto swap = llvm::dyn_cast<mlir::amdgpu::PermlaneSwapOp>(op))
    return mapLanes(waveSize, [&](unsigned lane) { return lane ^ swap.getRowLength(); });
  if (auto shuffle = llvm::dyn_cast<mlir::gpu::ShuffleOp>(op))
    if (auto offset = constantOf(shuffle.getOffset()), width = constantOf(shuffle.getWidth());
        offset && width)
      return mapShuffle(shuffle.getMode(), *offset, *width, waveSize);
  return std::nullopt;
}

Otherwise fromInactiveLane(mlir::Operation &op) {
  if (auto dpp = llvm::dyn_cast<DPPOp>(op))
    return dpp.getBoundCtrl() ? Otherwise::Zero : Otherwise::Old;
  return llvm::isa<mlir::amdgpu::SwizzleBitModeOp>(op) ? Otherwise::Zero : Otherwise::Undefined;
}

} // namespace mlird::amdgpu
