#include "engine/preview/Program.h"

#include "engine/analysis/ir/AnyMemorySpace.h"
#include "engine/analysis/verify/Explain.h"
#include "engine/preview/Watch.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "platform/Confinement.h"
#include "syntax/Limits.h"
#include "syntax/PlainTree.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine {
namespace {

/// The front process sets the time limit, and enforces it by ending this one.
constexpr std::chrono::hours noLimit(24 * 365);
constexpr llvm::StringLiteral bufferName = "<preview>";

std::string nameIn(llvm::SMRange range) {
  return {range.Start.getPointer() + 1, range.End.getPointer()};
}

const Diagnostic *firstError(const Outcome &outcome) {
  auto found = llvm::find_if(outcome.diagnostics,
                             [](auto &each) { return each.severity == Severity::Error; });
  return found == outcome.diagnostics.end() ? nullptr : &*found;
}

} // namespace

Remark Program::remarkAt(mlir::Location location, std::string message) const {
  Remark remark{index, std::nullopt, std::move(message)};
  auto position = llvm::dyn_cast<mlir::FileLineColLoc>(location);
  if (const Written *source = writtenAt(location))
    remark.offset = source->offset;
  else if (position && position.getFilename() == bufferName &&
           position.getLine() - 1 < lineStarts.size())
    remark.offset = toPiece(lineStarts[position.getLine() - 1] + position.getColumn() - 1);
  return remark;
}

bool Program::parse(const Piece &piece, llvm::function_ref<void()> beforePrinting) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(parsedText(piece), bufferName), {});
  mlir::Block parsed;
  mlir::AsmParserState state;
  if (mlir::failed(mlir::parseAsmSourceFile(
          sources, &parsed, {&context.mlir, /*verifyAfterParse=*/false, &resources}, &state)))
    return false;
  beforePrinting();
  module = mlir::detail::constructContainerOpForParserIfNecessary<mlir::ModuleOp>(
      &parsed, &context.mlir, mlir::UnknownLoc::get(&context.mlir));

  auto offsetOf = [&](llvm::SMLoc place) -> Offset {
    return toPiece(place.getPointer() - parsedText(piece).data());
  };
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    const auto *source = state.getOpDef(op);
    if (!source)
      return;
    Offset offset = offsetOf(source->loc.Start);
    Written record{offset};
    for (auto [position, group] : llvm::enumerate(source->resultGroups)) {
      bool isLast = position + 1 == source->resultGroups.size();
      unsigned end = isLast ? op->getNumResults() : source->resultGroups[position + 1].startIndex;
      record.names.emplace_back(nameIn(group.definition.loc), end - group.startIndex);
    }
    mark(*op, std::move(record));
    if (llvm::binary_search(piece.targets, offset))
      targets.push_back(op);
  });
  module->walk([&](mlir::Block *block) {
    const auto *source = state.getBlockDef(block);
    if (!source)
      return;
    if (*source->definition.loc.Start.getPointer() == '^' &&
        nameIn(source->definition.loc) != unwrittenLabel)
      blockNames[block] = nameIn(source->definition.loc);
    for (auto [argument, name] : llvm::zip(block->getArguments(), source->arguments))
      if (name.loc.isValid())
        mark(argument, {offsetOf(name.loc.Start), {{nameIn(name.loc), 1}}});
  });
  noteAliases(state);
  if (piece.targets.empty())
    targets.push_back(*module);
  return true;
}

void Program::noteAliases(const mlir::AsmParserState &state) {
  std::map<const char *, std::pair<std::string, std::string>> inOrder;
  llvm::DenseSet<mlir::Attribute> named;
  for (const auto &alias : state.getAttributeAliasDefs()) {
    if (!alias.value || llvm::isa<mlir::ElementsAttr, mlir::LocationAttr>(alias.value) ||
        !named.insert(alias.value).second)
      continue;
    std::string value = print(alias.value);
    std::string withType;
    llvm::raw_string_ostream(withType) << alias.value;
    if (llvm::isa<mlir::OpaqueAttr>(alias.value) ||
        (value.ends_with('>') && !StringRef(value).contains("distinct[")))
      inOrder[alias.definition.loc.Start.getPointer()] = {withType, ("#" + alias.name).str()};
    while (!aliasNames.try_emplace(value, ("#" + alias.name).str()).second)
      value += '\'';
  }
  for (const auto &alias : state.getTypeAliasDefs()) {
    aliasNames.try_emplace(print(alias.value), ("!" + alias.name).str());
    if (std::string value = print(alias.value); value.ends_with('>') || value.starts_with('!'))
      inOrder[alias.definition.loc.Start.getPointer()] = {value, ("!" + alias.name).str()};
  }
  llvm::append_range(aliases, llvm::make_second_range(inOrder));
}

/// It is the module that checks whether symbols exist. So if some were left out of the text, only
/// the functions are verified.
bool Program::verify() const {
  mlir::Operation *root = incomplete ? shown() : module.get();
  if (!incomplete || focus)
    return mlir::succeeded(mlir::verify(root));
  return llvm::all_of(root->getRegion(0).getOps(),
                      [](mlir::Operation &op) { return mlir::succeeded(mlir::verify(&op)); });
}

std::optional<Remark> Program::load(const Piece &piece, bool verifies) {
  std::optional<Remark> refusal;
  syntax::parsePlainly(piece.text).walk([&](const syntax::Item &item) {
    if (item.tooDeep)
      refusal = {index, item.begin(), syntax::tooDeep()};
    return !refusal;
  });
  if (refusal)
    return refusal;
  incomplete = piece.incomplete;
  focus = piece.focus;
  if ((disguised = disguise(context.environment, piece.text))) {
    if (disguised->error)
      return Remark{index, disguised->error->range.begin, disguised->error->message};
    loadKeptOps(context.mlir, disguised->records);
  }
  StringRef text = parsedText(piece);
  lineStarts.push_back(0);
  for (size_t at = text.find('\n'); at != StringRef::npos; at = text.find('\n', at + 1))
    lineStarts.push_back(at + 1);
  std::optional<AnyMemorySpace> anyMemorySpace(std::in_place, context.mlir);
  Outcome outcome = context.run(
      [&] { return parse(piece, [&] { anyMemorySpace.reset(); }) && (!verifies || verify()); },
      noLimit, [&] { anyMemorySpace.reset(); });
  if (outcome.succeeded)
    return std::nullopt;
  if (const Diagnostic *error = firstError(outcome))
    return remarkAt(error->location, error->message);
  return Remark{index, std::nullopt,
                outcome.fault ? outcome.fault->culprit() + " crashes while checking it (" +
                                    outcome.fault->cause + ")"
                              : "MLIR rejects it"};
}

std::optional<Remark> Program::run(llvm::StringRef name, llvm::function_ref<bool()> transformation,
                                   std::optional<std::chrono::seconds> limit) {
  bool ran = false, isDenied = false;
  Watch watch(*this);
  Outcome outcome = context.run(
      [&] {
        isDenied = platform::isDenied([&] { ran = transformation(); });
        return ran && verify();
      },
      limit.value_or(noLimit));
  if (outcome.fault)
    return watch.blame(name, *outcome.fault, limit.value_or(noLimit));
  std::string denial = ("'" + name + "' " + denialNote).str();
  if (isDenied && ran)
    notes.push_back({.piece = index, .message = denial});
  if (outcome.succeeded) {
    for (const Diagnostic &diagnostic : outcome.diagnostics)
      notes.push_back(remarkAt(diagnostic.location, (name + ": " + diagnostic.message).str()));
    return std::nullopt;
  }
  std::string message =
      isDenied && !ran ? denial : ("'" + name + (ran ? "' produces invalid IR" : "' fails")).str();
  const Diagnostic *error = firstError(outcome);
  if (!error)
    return Remark{
        .piece = index, .message = message, .symptom = isDenied && !ran ? denialNote : message};
  Remark failure = remarkAt(error->location, message + ": " + error->message);
  failure.symptom = isDenied && !ran ? denialNote : failure.message;
  for (const auto &[location, note] : error->notes)
    failure.notes.push_back(remarkAt(location, note));
  return failure;
}

std::optional<Remark> Program::inspect(llvm::StringRef name, llvm::function_ref<void()> work) {
  std::optional<platform::Fault> fault = context.run([&] { return work(), true; }, noLimit).fault;
  return fault ? std::optional(Watch(*this).blame(name, *fault, noLimit)) : std::nullopt;
}

void Program::announce(const Remark &rewrite, mlir::Operation *leaving) {
  if (!onRewrite || (leaving && !leaving->getBlock()))
    return;
  mlir::OpBuilder place(&context.mlir);
  if (leaving) {
    place.setInsertionPointAfter(leaving);
    leaving->remove();
  }
  // It is not valid while a region is taken apart, op by op.
  if (mlir::ScopedDiagnosticHandler silence(&context.mlir, [](mlir::Diagnostic &) {}); verify())
    onRewrite(rewrite);
  if (leaving)
    place.insert(leaving);
}

mlir::Operation *Program::shown() const {
  mlir::Operation *found = module.get();
  if (focus)
    found->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      const Written *source = writtenAt(op->getLoc());
      if (!op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() || !source || source->offset != focus)
        return mlir::WalkResult::advance();
      found = op;
      return mlir::WalkResult::interrupt();
    });
  return found;
}

} // namespace mlird::engine
