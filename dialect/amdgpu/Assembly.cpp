#include "dialect/amdgpu/Assembly.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {
namespace {

using llvm::StringRef;

std::optional<unsigned> numberAfter(StringRef text, StringRef label) {
  unsigned number = 0;
  StringRef rest = text.split(label).second.ltrim();
  return rest.consumeInteger(10, number) ? std::nullopt : std::optional(number);
}

/// The metadata has a kernel's fields in the order of their names.
StringRef metadataAfterName(StringRef metadata, StringRef kernel) {
  for (StringRef rest = metadata; !(rest = rest.split("\n    .name:").second).empty();)
    if (rest.split('\n').first.trim(" '\"") == kernel)
      return rest;
  return "";
}

Function readFunction(StringRef text, StringRef metadata) {
  auto [name, rest] = text.split('\n');
  Function function;
  Resources &counts = function.resources;
  counts.name = name.trim().str();
  unsigned spilledBytes = 0, origin = 0;
  StringRef code = rest.split("\n.Lfunc_end").first.split("\t.amdhsa_kernel").first;
  for (StringRef line : llvm::split(code, '\n')) {
    if (line.contains("Folded Spill"))
      spilledBytes += numberAfter(line, "; ").value_or(0);
    if (line.starts_with("\t.loc\t"))
      origin = numberAfter(line, " ").value_or(0);
    // Debug information brings labels of its own.
    if (line.trim().empty() || line.starts_with("\t.") || line.starts_with("; %bb.0") ||
        line.starts_with(".Ltmp") || line.starts_with(".Lfunc_begin"))
      continue;
    function.lines.push_back(line.starts_with("\t") ? "  " + line.trim().str() : line.str());
    function.origins.push_back(line.starts_with("\t") ? origin : 0);
  }
  counts.vgprs = numberAfter(rest, "; NumVgprs:");
  counts.agprs = numberAfter(rest, "; NumAgprs:");
  counts.sgprs = numberAfter(rest, "; TotalNumSgprs:");
  counts.scratchBytes = numberAfter(rest, "; ScratchSize:");
  counts.ldsBytes = numberAfter(rest, "; LDSByteSize:");
  counts.occupancy = numberAfter(rest, "; Occupancy:");
  StringRef fields = metadataAfterName(metadata, counts.name);
  counts.vgprSpills = numberAfter(fields, ".vgpr_spill_count:").value_or(spilledBytes / 4);
  counts.sgprSpills = numberAfter(fields, ".sgpr_spill_count:");
  // SGPRs spill into the lanes of a VGPR.
  if (!counts.sgprSpills && !code.contains("v_writelane"))
    counts.sgprSpills = 0;
  return function;
}

std::vector<std::string> withoutComments(const Function &function) {
  std::vector<std::string> instructions;
  for (StringRef line : function.lines)
    if (StringRef code = line.split(';').first.trim(); line.starts_with(" ") && !code.empty())
      instructions.push_back(code.str());
  return instructions;
}

bool isBookkeeping(StringRef instruction) {
  StringRef name = instruction.split(' ').first;
  return name.starts_with("s_wait") || name == "s_nop" || name == "s_delay_alu" ||
         name.starts_with("v_accvgpr_") || name == "v_mov_b32_e32" || name == "v_mov_b64_e32" ||
         (name == "v_dual_mov_b32" && instruction.count("v_dual_mov_b32") == 2);
}

} // namespace

std::vector<Function> readFunctions(StringRef assembly) {
  auto [code, metadata] = assembly.split("\t.amdgpu_metadata");
  std::vector<Function> functions;
  for (StringRef text : llvm::drop_begin(llvm::split(code, "; -- Begin function ")))
    functions.push_back(readFunction(text, metadata));
  return functions;
}

std::string summarize(const Resources &resources) {
  std::vector<std::string> parts;
  auto add = [&](const char *label, std::optional<unsigned> count, const char *unit = "") {
    if (count)
      parts.push_back(llvm::formatv("{0}: {1}{2}", label, *count, unit));
  };
  add("VGPRs", resources.vgprs);
  add("AGPRs", resources.agprs);
  add("SGPRs", resources.sgprs);
  add("LDS", resources.ldsBytes, " bytes");
  add("scratch", resources.scratchBytes, " bytes");
  add("VGPR spills", resources.vgprSpills);
  add("SGPR spills", resources.sgprSpills);
  add("occupancy", resources.occupancy, " waves per SIMD");
  if (!resources.occupancy)
    parts.emplace_back("LDS and occupancy: those of the calling kernel");
  return "; " + resources.name + ": " + llvm::join(parts, ", ");
}

std::vector<std::string> instructionsOf(const Function &probe, const Function &baseline) {
  std::vector<std::string> instructions = withoutComments(probe), frame = withoutComments(baseline);
  if (instructions.empty())
    return {};
  instructions.pop_back(); // The return.
  instructions.erase(instructions.begin(), std::ranges::mismatch(instructions, frame).in1);
  if (!llvm::all_of(instructions, isBookkeeping))
    llvm::erase_if(instructions, isBookkeeping);
  return instructions;
}

} // namespace mlird::amdgpu
