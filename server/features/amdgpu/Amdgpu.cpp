#include "features/amdgpu/Amdgpu.h"

#include "features/preview/Scope.h"
#include "features/support/Markdown.h"
#include "features/support/OpText.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using namespace std::chrono_literals;

constexpr size_t maxShownInstructions = 12;

ChipChoice choose(const Document &document, const engine::OpFacts &facts) {
  const Configuration &configuration = document.project().configuration;
  if (!facts.targets.empty())
    return {facts.targets.front(), ChipChoice::Target};
  if (configuration.settings.chip.empty())
    return {};
  return {configuration.settings.chip,
          configuration.places.contains({"chip", configuration.settings.chip})
              ? ChipChoice::Project
              : ChipChoice::Editor};
}

Offset opAt(const Document &document, Offset offset) {
  Scope scope = scopeOf(document, {offset, offset});
  return scope.ops.empty() ? offset : scope.ops.front()->nameRange().begin;
}

bool mayMoveLanes(const Item &op) {
  return op.opName().starts_with("amdgpu.") || op.opName() == "gpu.shuffle";
}

std::string describeInstructions(Document &document, const amdgpu::Question &question) {
  const amdgpu::Answer *answer = document.chips().await(question, 700ms);
  std::string lead = "**On " + inlineCode(question.target) + "**";
  if (!answer)
    return lead + ": still being compiled.\n\n";
  if (!answer->failure.empty())
    return lead + " it does not compile.\n\n";
  if (answer->instructions.empty())
    return "";
  std::string shown =
      llvm::join(ArrayRef(answer->instructions).take_front(maxShownInstructions), "\n");
  if (size_t count = answer->instructions.size(); count > maxShownInstructions)
    shown += "\n; and " + std::to_string(count - maxShownInstructions) + " more";
  return lead + ":\n" + codeBlock(shown, "text") + "\n";
}

bool inShape(char c) { return llvm::isDigit(c) || c == 'x'; }

/// Whether a shape is for the element types that an op's text has so far.
bool fitsTypes(const amdgpu::Shape &shape, StringRef rest) {
  llvm::SmallVector<StringRef> types;
  rest.rsplit(" : ").second.split(types, ',', -1, /*KeepEmpty=*/false);
  return llvm::all_of(llvm::zip(types, shape.elements), [](auto pair) {
    return std::get<0>(pair).trim().split('>').first.ends_with(
        (std::get<0>(pair).contains('<') ? "x" : "") + std::get<1>(pair));
  });
}

} // namespace

ChipChoice chipAt(Document &document, Offset offset) {
  return choose(document, document.inspectOp(opAt(document, offset)));
}

std::optional<Lanes> lanesAt(Document &document, Offset offset, unsigned waveSize) {
  const Item *op = document.tree().itemAt(opAt(document, offset));
  if (!op || !mayMoveLanes(*op))
    return std::nullopt;
  engine::OpFacts facts = document.inspectOp(op->nameRange().begin, waveSize);
  return facts.lanes ? std::optional(Lanes{op, *facts.lanes}) : std::nullopt;
}

std::string describeOnChip(Document &document, const Item &op) {
  if (!mayMoveLanes(op))
    return "";
  engine::OpFacts facts = document.inspectOp(op.nameRange().begin);
  std::string out;
  if (facts.lanes)
    out = "**Lanes** (wave" + std::to_string(facts.lanes->lanes.size()) + "): it " +
          facts.lanes->summary + ".\n" + codeBlock(amdgpu::drawLanes(*facts.lanes), "text") + "\n";
  if (std::string target = choose(document, facts).target;
      !facts.probe.empty() && amdgpu::isKnownTarget(target))
    out += describeInstructions(document, {target, facts.probe});
  return out;
}

std::optional<Completions> completeShape(Document &document, Offset offset) {
  const Item *op = opBeingTyped(document.tree(), offset);
  Range line = document.text().lineAround(offset);
  if (!op || op->generic || !amdgpu::isMatrixOp(op->opName()) ||
      !Range{line.begin, offset}.contains(op->nameRange().end))
    return std::nullopt;
  StringRef typed = document.text().view({op->nameRange().end, offset}).ltrim();
  std::string target = llvm::all_of(typed, inShape) ? chipAt(document, offset).target : "";
  if (!amdgpu::isKnownTarget(target))
    return std::nullopt;

  StringRef after = document.text().view({offset, line.end}), rest = after.drop_while(inShape);
  Completions found{{static_cast<Offset>(offset - typed.size()),
                     static_cast<Offset>(offset + after.size() - rest.size())}};
  rest = rest.split("//").first.trim();
  const amdgpu::Answer *answer =
      document.chips().await({.target = target, .shapesOf = op->opName().str()}, 3s);
  found.incomplete = !answer;
  for (const amdgpu::Shape &shape :
       answer && answer->shapes ? ArrayRef(*answer->shapes) : ArrayRef<amdgpu::Shape>()) {
    if (!StringRef(shape.size).starts_with(typed) || !fitsTypes(shape, rest))
      continue;
    found.items.push_back(
        {shape.size, Completion::EnumCase, llvm::join(shape.types, ", "),
         "On " + inlineCode(target) + ":\n" +
             codeBlock(op->opName().str() + " " +
                       amdgpu::spell(op->opName(), shape, {"%a", "%b", "%c"})),
         rest.empty() ? amdgpu::spell(op->opName(), shape, {"${1:%a}", "${2:%b}", "${3:%c}"})
                      : ""});
  }
  return found;
}

} // namespace mlird::features
