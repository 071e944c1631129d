#include "dialect/amdgpu/Lint.h"

#include "dialect/amdgpu/Lanes.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>

// The widths and rules here are those of the instructions' encodings, which no chip varies. What
// depends on the chip is asked of the compiler: see Compiler.h.

namespace mlird::amdgpu {
namespace {

using namespace mlir::amdgpu;
using llvm::formatv;
using llvm::StringRef;
using mlir::getElementTypeOrSelf;
using Remedy = payload::Attribute::Remedy;

int64_t lengthOf(mlir::Type type) {
  auto vector = llvm::dyn_cast<mlir::VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

/// 0 unless it is made of integers or floats.
int64_t elementBits(mlir::Type type) {
  mlir::Type element = getElementTypeOrSelf(type);
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
}

int64_t bitsOf(mlir::Type type) { return lengthOf(type) * elementBits(type); }

class Linter {
public:
  explicit Linter(mlir::Operation &op) : op(op) {}

  void check(SwizzleBitModeOp swizzle) {
    uint16_t offset =
        swizzleOffset(swizzle.getAndMask(), swizzle.getOrMask(), swizzle.getXorMask());
    for (StringRef name : {"and_mask", "or_mask", "xor_mask"}) {
      int64_t mask = valueOf(name);
      if (mask >= 0 && mask < 32)
        continue;
      std::optional<LaneMap> actual = mapSwizzle(offset, 64);
      bool meansAll = name == "and_mask";
      add(Code::AmdgpuMaskRange,
          formatv("{0} {1} does not fit in 5 bits, so this compiles to a different shuffle{2}",
                  name, mask, actual ? ", which " + actual->summary : ""),
          meansAll ? "A swizzle stays within 32 lanes; 31 keeps all of a lane's number."
                   : "A swizzle stays within 32 lanes; to exchange the halves of a wave use "
                     "amdgpu.permlane_swap, where the chip has it, or gpu.shuffle.",
          name, meansAll ? std::to_string(mask & 31) : "");
    }
    if (lints.empty() && offset == swizzleOffset(31, 0, 0))
      addIdentity("swizzle");
    checkRepacking(swizzle.getType());
  }

  void check(PermlaneSwapOp swap) {
    checkRepacking(swap.getType());
    if (swap.getFetchInactive() && swap.getBoundCtrl())
      add(Code::AmdgpuHardwareUse,
          "bound_ctrl has no effect, since fetch_inactive reads every lane",
          "Remove one of the two.", "bound_ctrl", Remedy::Remove);
  }

  void check(DPPOp dpp) {
    for (StringRef name : {"row_mask", "bank_mask"})
      if (int64_t mask = valueOf(name); mask < 0 || mask > 15)
        add(Code::AmdgpuMaskRange,
            formatv("{0} {1} does not fit in 4 bits, so it is encoded as {2}{3}", name, mask,
                    mask & 15, (mask & 15) == 0 ? " and no lane is written" : ""),
            formatv("It has one bit for each of the 4 {0}s; 15 writes them all.",
                    name.split('_').first),
            name, (mask & 15) == 0 ? "15" : std::to_string(mask & 15));
    if (dpp.getKind() == DPPPerm::quad_perm)
      checkQuad(dpp);
    else if (llvm::is_contained({DPPPerm::row_shl, DPPPerm::row_shr, DPPPerm::row_ror},
                                dpp.getKind()))
      checkShift(dpp);
    if (int64_t bits = bitsOf(dpp.getType()); !std::has_single_bit<uint64_t>(bits))
      add(Code::AmdgpuType,
          formatv("dpp cannot move the {0} bits of {1}, so this does not compile", bits,
                  dpp.getType()),
          formatv("Extend it to {0} bits first.", bits > 32 ? 64 : 32));
  }

  void check(MFMAOp mfma) {
    if (fitsField("cbsz", 3) && (1U << mfma.getCbsz()) > mfma.getBlocks() && mfma.getK() < 64)
      add(Code::AmdgpuHardwareUse,
          formatv("cbsz {0} broadcasts among {1} blocks and this shape has {2}, which AMD leaves "
                  "undefined",
                  mfma.getCbsz(), 1U << mfma.getCbsz(), mfma.getBlocks()),
          formatv("Write a cbsz of at most {0}.", std::countr_zero(mfma.getBlocks())), "cbsz");
    fitsField("abid", 4);

    mlir::Type source = getElementTypeOrSelf(mfma.getSourceA()),
               sum = getElementTypeOrSelf(mfma.getDestC());
    bool isReduced = source.isF32() && lengthOf(mfma.getSourceA().getType()) > 1;
    if (mfma.getReducePrecision() && !isReduced)
      add(Code::AmdgpuNoEffect,
          formatv("reducePrecision has no effect on operands of type {0}",
                  mfma.getSourceA().getType()),
          "It selects the xf32 instructions, which take vectors of f32.", "reducePrecision",
          Remedy::Remove);
    else if (isReduced && !mfma.getReducePrecision())
      add(Code::AmdgpuArgumentKind,
          "only the xf32 instructions take vectors of f32, so this does not compile",
          "Add {reducePrecision}, or use a shape with scalar f32 operands.", "reducePrecision",
          Remedy::Add);
    checkSum(source, sum);
  }

  void check(SparseMFMAOp mfma) {
    if (fitsField("cbsz", 3) && fitsField("abid", 4) && mfma.getCbsz() != 0 && mfma.getAbid() != 0)
      add(Code::AmdgpuHardwareUse, "abid has no effect unless cbsz is 0", "Remove one of the two.",
          "abid", Remedy::Remove);
    checkSum(getElementTypeOrSelf(mfma.getSourceA()), getElementTypeOrSelf(mfma.getDestC()));
  }

  void check(ScaledMFMAOp mfma) {
    checkIndex("scalesIdxA", lengthOf(mfma.getScalesA().getType()), "scales");
    checkIndex("scalesIdxB", lengthOf(mfma.getScalesB().getType()), "scales");
  }

  void check(WMMAOp wmma) {
    if (wmma.getSubwordOffset() != 0 && elementBits(wmma.getType()) == 32)
      add(Code::AmdgpuNoEffect, "subwordOffset has no effect on a result of 32-bit elements",
          "It places 16-bit results in one half of their registers.", "subwordOffset",
          Remedy::Remove);
    for (auto [source, flag] :
         {std::pair(wmma.getSourceA(), "unsignedA"), std::pair(wmma.getSourceB(), "unsignedB")})
      if (getElementTypeOrSelf(source).isUnsignedInteger() && !op.getInherentAttr(flag).value())
        add(Code::AmdgpuArgumentKind,
            formatv("{0} is multiplied as signed, since only {1} says otherwise", source.getType(),
                    flag),
            formatv("Add {{{0}}.", flag), flag, Remedy::Add);
  }

  void check(ExtPackedFp8Op extend) {
    int64_t step = lengthOf(extend.getType());
    checkIndex("index", llvm::divideCeil(lengthOf(extend.getSource().getType()), step),
               step == 1 ? "elements" : "pairs of elements");
  }

  void check(ScaledExtPackedOp extend) {
    checkIndex("index", llvm::divideCeil(lengthOf(extend.getSource().getType()), 2),
               "pairs of elements");
  }

  void check(PackedScaledTruncOp truncate) {
    checkIndex("index", lengthOf(truncate.getType()) / 2, "pairs of elements");
  }

  void check(MemoryCounterWaitOp) {
    for (auto [name, most] :
         {std::pair("load", 63), {"store", 63}, {"ds", 63}, {"exp", 7}, {"tensor", 63}})
      if (int64_t count = valueOf(name); count < 0 || count > most)
        add(Code::AmdgpuFieldRange,
            formatv("no {0} counter reaches {1}, so this waits for another count, or not at all",
                    name, count),
            formatv("Write a count from 0 to {0}.", most), name);
  }

  void check(GatherToLDSOp gather) {
    checkRank(gather.getSrc(), gather.getSrcIndices());
    checkRank(gather.getDst(), gather.getDstIndices());
  }

  void check(TransposeLoadOp load) { checkRank(load.getSrc(), load.getSrcIndices()); }

  template <typename Op>
    requires llvm::is_one_of<Op, MakeDmaBaseOp, MakeGatherDmaBaseOp>::value
  void check(Op base) {
    checkRank(base.getGlobal(), base.getGlobalIndices());
    checkRank(base.getLds(), base.getLdsIndices());
  }

  template <typename Op>
    requires llvm::is_one_of<Op, MakeDmaDescriptorOp, MakeGatherDmaDescriptorOp>::value
  void check(Op descriptor) {
    checkSizes("shared_static_sizes", descriptor.getMixedSharedSizes(), 16);
    checkSizes("global_static_sizes", descriptor.getMixedGlobalSizes(), 32);
    checkSizes("global_static_strides", descriptor.getMixedGlobalStrides(), 48);
    checkOperand("pad_amount", descriptor.getPadAmount(), 1, 128);
    checkOperand("pad_interval", descriptor.getPadInterval(), 2, 256, /*isPowerOfTwo=*/true);
    checkOperand("iteration_count", descriptor.getIterationCount(), 1, 256);
  }

  /// Any of the `raw_buffer` ops.
  template <typename Op>
    requires requires(Op access) { access.getSgprOffset(); }
  void check(Op access) {
    if (int64_t offset = valueOf("indexOffset"); offset < 0)
      add(Code::AmdgpuFieldRange,
          formatv("a negative indexOffset is dropped, so {0} acts as 0", offset),
          "Subtract from an index instead.", "indexOffset");
    mlir::Type type = access.getValue().getType();
    // Narrower elements are emulated by a pass that comes before the lowering.
    if (int64_t bits = bitsOf(type);
        elementBits(type) >= 8 && (bits > 128 || (bits > 16 && bits % 32 != 0) || bits % 8 != 0))
      add(Code::AmdgpuType,
          formatv("no buffer instruction moves the {0} bits of {1}, so this does not compile", bits,
                  type),
          "Split it into accesses of 8, 16, 32, 64, 96 or 128 bits.");
    else if (mlir::Type element = access.getMemref().getType().getElementType();
             element != getElementTypeOrSelf(type))
      add(Code::AmdgpuType,
          formatv("this accesses {0} bits, at an index counted in elements of {1}", bits, element),
          formatv("Use a memref of {0}.", type));
  }

  std::vector<Lint> lints;

private:
  /// `value` is the attribute's new text, if that is known.
  void add(Code code, std::string message, std::string help, StringRef field = "",
           std::string value = "") {
    Remedy remedy = value.empty() ? Remedy::None : Remedy::Change;
    lints.push_back(
        {code, std::move(message), std::move(help), {field.str(), remedy, std::move(value)}});
  }

  void add(Code code, std::string message, std::string help, StringRef field, Remedy remedy) {
    lints.push_back({code, std::move(message), std::move(help), {field.str(), remedy}});
  }

  void addIdentity(StringRef what) {
    add(Code::AmdgpuIdentity, formatv("this {0} moves nothing: each lane reads itself", what),
        "Use its operand instead.");
  }

  /// 0 if the attribute is absent.
  int64_t valueOf(StringRef name) const {
    auto attribute = op.getAttrOfType<mlir::IntegerAttr>(name);
    return attribute ? attribute.getInt() : 0;
  }

  bool fitsField(StringRef name, unsigned bits) {
    int64_t value = valueOf(name), most = (1 << bits) - 1;
    if (value >= 0 && value <= most)
      return true;
    add(Code::AmdgpuFieldRange,
        formatv("{0} {1} does not fit in {2} bits, so it is encoded as {3}", name, value, bits,
                value & most),
        formatv("Write a value from 0 to {0}, or leave it out.", most), name, Remedy::Remove);
    return false;
  }

  void checkIndex(StringRef name, int64_t count, StringRef things) {
    if (int64_t index = valueOf(name); index >= count)
      add(Code::AmdgpuFieldRange,
          formatv("{0} {1} counts {2}, of which there {3}, so this selects other bits or does not "
                  "compile",
                  name, index, things, count == 1 ? "is 1" : "are " + std::to_string(count)),
          count == 1 ? "Write 0." : formatv("Write a value from 0 to {0}.", count - 1).str(), name,
          count == 1 ? "0" : "");
  }

  void checkSizes(StringRef name, llvm::ArrayRef<mlir::OpFoldResult> sizes, unsigned bits) {
    for (mlir::OpFoldResult given : sizes)
      if (int64_t size = mlir::getConstantIntValue(given).value_or(0); !llvm::isUIntN(bits, size))
        add(Code::AmdgpuFieldRange,
            formatv("{0} does not fit in the descriptor's {1} bits, so it is cut short", size,
                    bits),
            formatv("Keep {0} from 0 to {1}.", name, llvm::maxUIntN(bits)), name);
  }

  void checkOperand(StringRef name, mlir::Value operand, int64_t least, int64_t most,
                    bool isPowerOfTwo = false) {
    int64_t value = operand ? mlir::getConstantIntValue(operand).value_or(least) : least;
    if (value < least || value > most || (isPowerOfTwo && !llvm::isPowerOf2_64(value)))
      add(Code::AmdgpuFieldRange, formatv("the descriptor cannot encode a {0} of {1}", name, value),
          formatv("Give {0} from {1} to {2}.", isPowerOfTwo ? "a power of two" : "a value", least,
                  most));
  }

  void checkRank(mlir::Value memref, mlir::ValueRange indices) {
    int64_t rank = llvm::cast<mlir::MemRefType>(memref.getType()).getRank();
    if (rank != std::ssize(indices))
      add(Code::AmdgpuArgumentKind,
          formatv("{0} has rank {1} and is given {2} {3}, so the address is wrong",
                  memref.getType(), rank, indices.size(),
                  indices.size() == 1 ? "index" : "indices"),
          "Give one index for each dimension.");
  }

  void checkRepacking(mlir::Type type) {
    if (int64_t bits = bitsOf(type); bits == 0 || (bits > 32 && bits % 32 != 0))
      add(Code::AmdgpuType,
          formatv("the {0} bits of {1} cannot be repacked into 32-bit pieces, so this does not "
                  "compile",
                  bits, type),
          formatv("Pad it to {0} bits first.", llvm::alignTo(std::max<int64_t>(bits, 1), 32)));
  }

  void checkSum(mlir::Type source, mlir::Type sum) {
    StringRef wanted = source.isF64() ? "f64" : source.isInteger() ? "i32" : "f32";
    if (formatv("{0}", sum).str() != wanted)
      add(Code::AmdgpuType,
          formatv("no instruction adds products of {0} to {1}, so this does not compile", source,
                  sum),
          formatv("Accumulate in {0}.", wanted));
  }

  void checkShift(DPPOp dpp) {
    mlir::Attribute amount = dpp.getPermArgumentAttr();
    if (llvm::isa<mlir::IntegerAttr>(amount))
      return;
    auto list = llvm::dyn_cast<mlir::ArrayAttr>(amount);
    auto only = list && list.size() == 1 ? llvm::dyn_cast<mlir::IntegerAttr>(list[0]) : nullptr;
    std::string written =
        formatv("{0} : i32", only ? only.getValue().getLimitedValue(15) : uint64_t{1});
    add(Code::AmdgpuArgumentKind,
        formatv("{0} needs a number of lanes, so this crashes the lowering",
                stringifyDPPPerm(dpp.getKind())),
        formatv("Write {0}({1}), with a number from 1 to 15.", stringifyDPPPerm(dpp.getKind()),
                written),
        "permArgument", only ? written : "");
  }

  void checkQuad(DPPOp dpp) {
    std::vector<std::string> lanes;
    bool integers = true;
    for (mlir::Attribute lane : llvm::cast<mlir::ArrayAttr>(dpp.getPermArgumentAttr())) {
      auto whole = llvm::dyn_cast<mlir::IntegerAttr>(lane);
      auto real = llvm::dyn_cast<mlir::FloatAttr>(lane);
      double number = whole  ? whole.getValue().getLimitedValue()
                      : real ? real.getValueAsDouble()
                             : -1;
      integers &= whole && number <= 3;
      if (llvm::is_contained({0.0, 1.0, 2.0, 3.0}, number))
        lanes.push_back(std::to_string(int(number)));
    }
    std::string written = "[" + llvm::join(lanes, ", ") + "]";
    if (!integers)
      add(Code::AmdgpuArgumentKind,
          "quad_perm needs four integers from 0 to 3, so this compiles to a different shuffle",
          formatv("Write it as in quad_perm({0}).", lanes.size() == 4 ? written : "[1, 0, 3, 2]"),
          "permArgument", lanes.size() == 4 ? written : "");
    else if (written == "[0, 1, 2, 3]" && dpp.getRowMask() == 15 && dpp.getBankMask() == 15)
      addIdentity("quad_perm");
  }

  mlir::Operation &op;
};

} // namespace

std::vector<Lint> lint(mlir::Operation &op) {
  Linter linter(op);
  llvm::TypeSwitch<mlir::Operation *>(&op)
      .Case<SwizzleBitModeOp, PermlaneSwapOp, DPPOp, MFMAOp, SparseMFMAOp, ScaledMFMAOp, WMMAOp,
            ExtPackedFp8Op, ScaledExtPackedOp, PackedScaledTruncOp, MemoryCounterWaitOp,
            GatherToLDSOp, TransposeLoadOp, MakeDmaBaseOp, MakeGatherDmaBaseOp, MakeDmaDescriptorOp,
            MakeGatherDmaDescriptorOp, RawBufferLoadOp, RawBufferStoreOp, RawBufferAtomicCmpswapOp,
            RawBufferAtomicFaddOp, RawBufferAtomicFmaxOp, RawBufferAtomicSmaxOp,
            RawBufferAtomicUminOp>([&](auto typed) { linter.check(typed); });
  return std::move(linter.lints);
}

} // namespace mlird::amdgpu
