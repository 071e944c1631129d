#include "dialect/amdgpu/Targets.h"

#include "dialect/amdgpu/Chips.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {

std::vector<std::string> targetsOf(mlir::Operation &op) {
  std::vector<std::string> targets;
  auto add = [&](mlir::Attribute attribute) {
    if (auto target = llvm::dyn_cast<mlir::ROCDL::ROCDLTargetAttr>(attribute))
      targets.push_back(
          (target.getChip() + (target.getFeatures().empty() ? "" : ":") + target.getFeatures())
              .str());
  };
  for (mlir::Operation *owner = &op; owner && targets.empty(); owner = owner->getParentOp()) {
    if (auto list = owner->getAttrOfType<mlir::ArrayAttr>("targets"))
      llvm::for_each(list, add);
    for (mlir::NamedAttribute attribute : owner->getDiscardableAttrs())
      add(attribute.getValue());
  }
  return targets;
}

unsigned waveSizeAt(mlir::Operation &op, llvm::StringRef chip) {
  constexpr unsigned warpSize = 32;
  if (std::vector<std::string> targets = targetsOf(op); !targets.empty())
    return waveSizeOf(targets.front());
  auto isNvidias = [](mlir::Attribute target) {
    return target.getDialect().getNamespace() == "nvvm";
  };
  for (mlir::Operation *owner = &op; owner; owner = owner->getParentOp())
    if (auto list = owner->getAttrOfType<mlir::ArrayAttr>("targets");
        list && llvm::any_of(list, isNvidias))
      return warpSize;
  return waveSizeOf(chip);
}

std::string probeFor(mlir::Operation &op) {
  llvm::SmallVector<std::string> operands, arguments, results;
  for (auto [index, type] : llvm::enumerate(op.getOperandTypes())) {
    operands.push_back(llvm::formatv("%a{0}", index));
    arguments.push_back(llvm::formatv("%a{0}: {1}", index, type));
  }
  for (unsigned index = 0; index < op.getNumResults(); ++index)
    results.push_back(llvm::formatv("%r{0}", index));
  std::string text, resultTypes, names = llvm::join(results, ", ");
  llvm::raw_string_ostream types(resultTypes), out(text);
  llvm::interleaveComma(op.getResultTypes(), types);
  out << "func.func @probe(" << llvm::join(arguments, ", ") << ") -> (" << resultTypes << ") {\n"
      << names << (names.empty() ? "" : " = ") << '"' << op.getName() << "\"("
      << llvm::join(operands, ", ") << ")";
  if (mlir::Attribute properties = op.getPropertiesAsAttribute())
    out << " <" << properties << ">";
  out << " : (";
  llvm::interleaveComma(op.getOperandTypes(), out);
  out << ") -> (" << resultTypes << ")\nreturn " << names << (names.empty() ? "" : " : ")
      << resultTypes << "\n}";
  return text;
}

} // namespace mlird::amdgpu
