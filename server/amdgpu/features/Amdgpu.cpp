#include "amdgpu/features/Amdgpu.h"

#include "features/docs/Markdown.h"
#include "features/preview/Scope.h"
#include "syntax/OpText.h"

#include "amdgpu/api/Messages.h"
#include "amdgpu/features/LintFixes.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::amdgpu {
namespace {

using namespace std::chrono_literals;
using features::codeBlock, features::Completions, features::inlineCode;

constexpr size_t maxShownInstructions = 12;

ChipChoice choose(const Snapshot &snapshot, const OpFacts &facts) {
  const project::Configuration &configuration = snapshot.configuration();
  if (!facts.targets.empty())
    return {facts.targets.front(), ChipChoice::Target};
  if (configuration.settings.chip.empty())
    return {};
  return {configuration.settings.chip,
          configuration.places.contains({"chip", configuration.settings.chip})
              ? ChipChoice::Project
              : ChipChoice::Editor};
}

Offset opAt(const Snapshot &snapshot, Offset offset) {
  features::Scope scope = features::scopeOf(snapshot, {offset, offset});
  return scope.ops.empty() ? offset : scope.ops.front()->nameRange().begin;
}

bool mayMoveLanes(const Item &op) {
  return isAmdgpuOp(op.opName()) || op.opName() == "gpu.shuffle";
}

/// Nothing if the compiler takes longer than `patience`. It then goes on, for the next time.
Task<std::optional<Answer>> askCompiler(Toolkit &toolkit, Question question,
                                        worker::milliseconds patience) {
  AskCompiler request{std::move(question)};
  worker::Job<std::string> job =
      toolkit.oracle.ask(worker::encodeRequest(request), /*isUrgent=*/true);
  if (!co_await toolkit.pool.until([&] { return !job.isRunning(); }, patience))
    co_return std::nullopt;
  auto answer = worker::decodeReply<Answer>(job.take());
  co_return answer ? std::move(*answer) : Answer();
}

std::string describeInstructions(const Question &question, const std::optional<Answer> &answer) {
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
bool fitsTypes(const Shape &shape, StringRef rest) {
  llvm::SmallVector<StringRef> types;
  rest.rsplit(" : ").second.split(types, ',', -1, /*KeepEmpty=*/false);
  return llvm::all_of(llvm::zip(types, shape.elements), [](auto pair) {
    return std::get<0>(pair).trim().split('>').first.ends_with(
        (std::get<0>(pair).contains('<') ? "x" : "") + std::get<1>(pair));
  });
}

Task<std::string> describeOnChip(const Revision &revision, const Item &op) {
  if (!mayMoveLanes(op))
    co_return "";
  OpFacts facts = co_await revision.ask(InspectOp{op.nameRange().begin});
  std::string out;
  if (facts.lanes)
    out = "**Lanes** (wave" + std::to_string(facts.lanes->lanes.size()) + "): it " +
          facts.lanes->summary + ".\n" + codeBlock(drawLanes(*facts.lanes), "text") + "\n";
  Question question{choose(revision.snapshot(), facts).target, facts.probe};
  if (!question.probe.empty() && isKnownTarget(question.target))
    out +=
        describeInstructions(question, co_await askCompiler(revision.toolkit(), question, 700ms));
  co_return out;
}

/// The shapes that the chip has, if the cursor is where a matrix op takes one.
Task<std::optional<Completions>> completeShape(const Revision &revision, Offset offset) {
  const Snapshot &snapshot = revision.snapshot();
  const Item *op = opBeingTyped(snapshot.tree(), offset);
  Range line = snapshot.text().lineAround(offset);
  if (!op || op->generic || !isMatrixOp(op->opName()) ||
      !Range{line.begin, offset}.contains(op->nameRange().end))
    co_return std::nullopt;
  StringRef typed = snapshot.text().view({op->nameRange().end, offset}).ltrim();
  if (!llvm::all_of(typed, inShape))
    co_return std::nullopt;
  std::string target = (co_await chipAt(revision, offset)).target;
  if (!isKnownTarget(target))
    co_return std::nullopt;

  StringRef after = snapshot.text().view({offset, line.end}), rest = after.drop_while(inShape);
  Completions found{{static_cast<Offset>(offset - typed.size()),
                     static_cast<Offset>(offset + after.size() - rest.size())}};
  rest = rest.split("//").first.trim();
  Question question{.target = target, .shapesOf = op->opName().str()};
  std::optional<Answer> answer = co_await askCompiler(revision.toolkit(), question, 3s);
  found.incomplete = !answer;
  for (const Shape &shape :
       answer && answer->shapes ? ArrayRef(*answer->shapes) : ArrayRef<Shape>()) {
    if (!StringRef(shape.size).starts_with(typed) || !fitsTypes(shape, rest))
      continue;
    found.items.push_back(
        {shape.size, features::Completion::EnumCase, llvm::join(shape.types, ", "),
         "On " + inlineCode(target) + ":\n" +
             codeBlock(op->opName().str() + " " + spell(op->opName(), shape, {"%a", "%b", "%c"})),
         rest.empty() ? spell(op->opName(), shape, {"${1:%a}", "${2:%b}", "${3:%c}"}) : ""});
  }
  co_return found;
}

std::optional<features::PreviewAction> offerAssembly(const Snapshot &snapshot, const Item &function,
                                                     Range range) {
  const Item *op = snapshot.tree().itemAt(range.begin);
  bool isDeviceCode = !snapshot.settings().chip.empty() || (op && isAmdgpuOp(op->opName()));
  for (const Item *around = &function; around; around = around->parent())
    isDeviceCode |= around->opName() == "gpu.module";
  if (!isDeviceCode)
    return std::nullopt;
  return {{"AMD assembly of " + features::nameInTitle(function), features::TransformKind::Isa,
           function.nameRange()}};
}

} // namespace

Task<ChipChoice> chipAt(const Revision &revision, Offset offset) {
  co_return choose(revision.snapshot(),
                   co_await revision.ask(InspectOp{opAt(revision.snapshot(), offset)}));
}

Task<std::optional<Lanes>> lanesAt(const Revision &revision, Offset offset, unsigned waveSize) {
  const Item *op = revision.snapshot().tree().itemAt(opAt(revision.snapshot(), offset));
  if (!op || !mayMoveLanes(*op))
    co_return std::nullopt;
  OpFacts facts = co_await revision.ask(InspectOp{op->nameRange().begin, waveSize});
  co_return facts.lanes ? std::optional(Lanes{op, *facts.lanes}) : std::nullopt;
}

void addFeatures(features::Addons &addons) {
  llvm::append_range(addons.fixers, lintFixers());
  addons.opDescribers.push_back(describeOnChip);
  addons.completers.push_back(completeShape);
  addons.previews.push_back(offerAssembly);
}

void checkChipSetting(project::Configuration &configuration) {
  std::string &chip = configuration.settings.chip;
  if (chip.empty() || isKnownTarget(chip))
    return;
  configuration.complain("chip", chip, "there is no '" + chip + "'");
  configuration.problems.back().help = "The chips are " + llvm::join(knownChips(), ", ") + ".";
  chip.clear();
}

} // namespace mlird::amdgpu
