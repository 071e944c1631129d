#include "engine/preview/Program.h"

#include "engine/analysis/ir/AnyMemorySpace.h"
#include "engine/analysis/verify/Explain.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "syntax/Limits.h"
#include "syntax/PlainTree.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine {
namespace {

/// The front process sets the time limit, and enforces it by ending this one.
constexpr std::chrono::hours noLimit(24 * 365);
constexpr llvm::StringLiteral bufferName = "<preview>";

struct WrittenLocation {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WrittenLocation)
};

std::string nameIn(llvm::SMRange range) {
  return {range.Start.getPointer() + 1, range.End.getPointer()};
}

const Diagnostic *firstError(const Outcome &outcome) {
  auto found = llvm::find_if(outcome.diagnostics,
                             [](auto &each) { return each.severity == Severity::Error; });
  return found == outcome.diagnostics.end() ? nullptr : &*found;
}

} // namespace

mlir::Location Program::mark(mlir::Location location, Written record) {
  return mlir::OpaqueLoc::get(reinterpret_cast<uintptr_t>(&written.emplace_back(std::move(record))),
                              mlir::TypeID::get<WrittenLocation>(), location);
}

const Written *Program::writtenAt(mlir::Location location) const {
  const Written *found = nullptr;
  location->walk([&](mlir::Location part) {
    auto opaque = llvm::dyn_cast<mlir::OpaqueLoc>(part);
    if (!opaque || opaque.getUnderlyingTypeID() != mlir::TypeID::get<WrittenLocation>())
      return mlir::WalkResult::advance();
    found = reinterpret_cast<const Written *>(opaque.getUnderlyingLocation());
    return mlir::WalkResult::interrupt();
  });
  return found;
}

std::optional<Program::ConstantKey> Program::keyOf(mlir::Operation &op) const {
  mlir::Operation *scope = op.getParentWithTrait<mlir::OpTrait::IsIsolatedFromAbove>();
  if (!op.hasTrait<mlir::OpTrait::ConstantLike>() || op.getNumResults() != 1 || !scope)
    return std::nullopt;
  return ConstantKey(writtenAt(scope->getLoc()), op.getName(), op.getAttrDictionary(),
                     op.getResult(0).getType());
}

const Written *Program::writtenFor(mlir::Operation &op) const {
  if (const Written *found = writtenAt(op.getLoc()))
    return found;
  std::optional<ConstantKey> key = keyOf(op);
  return key ? constants.lookup(*key) : nullptr;
}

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
    Written record{
        offsetOf(source->loc.Start), {}, op->getName(), llvm::to_vector<1>(op->getResultTypes())};
    for (auto [position, group] : llvm::enumerate(source->resultGroups)) {
      bool isLast = position + 1 == source->resultGroups.size();
      unsigned end = isLast ? op->getNumResults() : source->resultGroups[position + 1].startIndex;
      record.names.emplace_back(nameIn(group.definition.loc), end - group.startIndex);
    }
    op->setLoc(mark(op->getLoc(), std::move(record)));
    if (llvm::binary_search(piece.targets, written.back().offset))
      targets.push_back(op);
    if (piece.focus == written.back().offset)
      focus = &written.back();
    if (std::optional<ConstantKey> key = keyOf(*op))
      constants.try_emplace(*key, &written.back());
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
        argument.setLoc(mark(argument.getLoc(),
                             {offsetOf(name.loc.Start), {{nameIn(name.loc), 1}}, std::nullopt}));
  });
  llvm::DenseSet<mlir::Attribute> named;
  for (const auto &alias : state.getAttributeAliasDefs()) {
    if (!alias.value || llvm::isa<mlir::ElementsAttr, mlir::LocationAttr>(alias.value) ||
        !named.insert(alias.value).second)
      continue;
    std::string value = print(alias.value);
    if (llvm::isa<mlir::OpaqueAttr>(alias.value))
      opaqueAliases.emplace_back(value, ("#" + alias.name).str());
    while (!aliasNames.try_emplace(value, ("#" + alias.name).str()).second)
      value += '\'';
  }
  for (const auto &alias : state.getTypeAliasDefs()) {
    aliasNames.try_emplace(print(alias.value), ("!" + alias.name).str());
    if (llvm::isa<mlir::OpaqueType>(alias.value))
      opaqueAliases.emplace_back(print(alias.value), ("!" + alias.name).str());
  }
  if (piece.targets.empty())
    targets.push_back(*module);
  return true;
}

std::optional<Remark> Program::load(const Piece &piece) {
  std::optional<Remark> refusal;
  syntax::parsePlainly(piece.text).walk([&](const syntax::Item &item) {
    if (item.tooDeep)
      refusal = {index, item.begin(), syntax::tooDeep()};
    return !refusal;
  });
  if (refusal)
    return refusal;
  incomplete = piece.incomplete;
  if ((disguised = disguise(context.environment, piece.text))) {
    if (disguised->error)
      return Remark{index, disguised->error->range.begin, disguised->error->message};
    loadKeptOps(context.mlir);
  }
  StringRef text = parsedText(piece);
  lineStarts.push_back(0);
  for (size_t at = text.find('\n'); at != StringRef::npos; at = text.find('\n', at + 1))
    lineStarts.push_back(at + 1);
  std::optional<AnyMemorySpace> anyMemorySpace(std::in_place, context.mlir);
  Outcome outcome = context.run(
      [&] {
        return parse(piece, [&] { anyMemorySpace.reset(); }) &&
               mlir::succeeded(mlir::verify(incomplete ? shown() : *module));
      },
      noLimit, [&] { anyMemorySpace.reset(); });
  if (outcome.succeeded)
    return std::nullopt;
  if (const Diagnostic *error = firstError(outcome))
    return remarkAt(error->location, error->message);
  return Remark{index, std::nullopt,
                outcome.fault ? "MLIR crashes while checking it (" + outcome.fault->cause + ")"
                              : "MLIR rejects it"};
}

std::optional<Remark> Program::run(llvm::StringRef name,
                                   llvm::function_ref<bool()> transformation) {
  bool ran = false;
  Outcome outcome = context.run(
      [&] {
        return (ran = transformation()) &&
               mlir::succeeded(mlir::verify(incomplete ? shown() : *module));
      },
      noLimit);
  if (outcome.fault)
    return Remark{index, std::nullopt,
                  ("'" + name + "' crashes MLIR (" + outcome.fault->cause + ")").str()};
  if (outcome.succeeded) {
    for (const Diagnostic &diagnostic : outcome.diagnostics)
      notes.push_back(remarkAt(diagnostic.location, (name + ": " + diagnostic.message).str()));
    return std::nullopt;
  }
  std::string message = ("'" + name + (ran ? "' produces invalid IR" : "' fails")).str();
  const Diagnostic *error = firstError(outcome);
  return error ? remarkAt(error->location, message + ": " + error->message)
               : Remark{index, std::nullopt, message};
}

mlir::Operation *Program::shown() const {
  mlir::Operation *found = module.get();
  if (focus)
    found->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      if (!op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() || writtenAt(op->getLoc()) != focus)
        return mlir::WalkResult::advance();
      found = op;
      return mlir::WalkResult::interrupt();
    });
  return found;
}

} // namespace mlird::engine
