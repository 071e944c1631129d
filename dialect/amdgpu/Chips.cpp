#include "dialect/amdgpu/Chips.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/TargetParser.h"

namespace mlird::amdgpu {

using llvm::StringRef;

static std::vector<StringRef> listTargets(bool generic) {
  llvm::SmallVector<StringRef> names;
  llvm::AMDGPU::fillValidArchListAMDGCN(names);
  llvm::erase_if(
      names, [&](StringRef name) { return !isKnownTarget(name) || name.contains('-') != generic; });
  return {names.begin(), names.end()};
}

const std::vector<StringRef> &knownChips() {
  static const std::vector<StringRef> chips = listTargets(/*generic=*/false);
  return chips;
}

std::vector<StringRef> genericChips() { return listTargets(/*generic=*/true); }

bool isKnownTarget(StringRef target) {
  StringRef chip = chipOf(target);
  return chip.starts_with("gfx") && llvm::AMDGPU::getIsaVersion(chip).Major >= 9;
}

std::string chipsetOf(StringRef target) {
  llvm::AMDGPU::IsaVersion version = llvm::AMDGPU::getIsaVersion(chipOf(target));
  return "gfx" + std::to_string(version.Major) + std::to_string(version.Minor) +
         llvm::hexdigit(version.Stepping, /*LowerCase=*/true);
}

unsigned waveSizeOf(StringRef target) {
  bool hasWave32 = llvm::AMDGPU::getArchAttrAMDGCN(llvm::AMDGPU::parseArchAMDGCN(chipOf(target))) &
                   llvm::AMDGPU::FEATURE_WAVE32;
  return hasWave32 && !target.contains("+wavefrontsize64") ? 32 : 64;
}

/// Names chips, with long runs of neighbours as in "gfx1100 to gfx1153".
static std::string listChips(const std::vector<std::string> &chips) {
  auto rank = [](StringRef chip) { return llvm::find(knownChips(), chip) - knownChips().begin(); };
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < chips.size(); first = ++last) {
    while (last + 1 < chips.size() && rank(chips[last + 1]) == rank(chips[last]) + 1)
      ++last;
    if (last < first + 8)
      last = first;
    runs.push_back(first == last ? chips[first] : chips[first] + " to " + chips[last]);
  }
  return llvm::join(runs, ", ");
}

std::string spell(StringRef op, const Shape &shape, std::array<StringRef, 3> operands) {
  return (shape.size + " " + operands[0] + " * " + operands[1] + " + " + operands[2] +
          (shape.attributes.empty() ? "" : " {" + shape.attributes + "}") +
          (op == "amdgpu.mfma" ? " blgp = none" : "") + " : " + llvm::join(shape.types, ", "))
      .str();
}

std::string adviceFor(const Answer &answer, StringRef target) {
  std::string advice = answer.supporters.empty()
                           ? "It compiles for no chip."
                           : "It compiles for " + listChips(answer.supporters) + ".";
  if (!answer.shapes)
    return advice;
  std::vector<std::string> shapes;
  for (const Shape &shape : *answer.shapes)
    shapes.push_back(shape.size + (shape.attributes.empty() ? "" : " {" + shape.attributes + "}") +
                     " on " + shape.types.front() + " into " + shape.types.back());
  return advice + " For these element types " + target.str() + " has " +
         (shapes.empty() ? "no shape" : llvm::join(shapes, "; ")) + ".";
}

} // namespace mlird::amdgpu
