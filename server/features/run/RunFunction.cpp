#include "features/run/RunFunction.h"

#include "document/Slice.h"
#include "features/preview/Scope.h"
#include "features/run/ThroughCompiler.h"
#include "syntax/lit/PassFlags.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

/// For lowering and compiling, beyond the time that the program itself may take.
constexpr std::chrono::minutes buildTime(2), comparisonTime(10);

Task<Slice> sliceFor(const Revision &revision, Item &op) {
  const Document *document = co_await revision.settle();
  co_return sliceAround(
      revision.snapshot(), op,
      document ? ArrayRef(document->verdict().problems) : ArrayRef<Problem>(),
      {.forCompiler = revision.snapshot().compiler() != nullptr, .withConstructors = true});
}

} // namespace

bool isRunnable(const Snapshot &snapshot, const Item &item) {
  if (!item.symbol() || item.regions.empty() || snapshot.tree().chunkAt(item.begin()).isInLog)
    return false;
  const schema::Definition *record = item.traits().foreign ? snapshot.definitionOf(item) : nullptr;
  return llvm::is_contained({"func.func", "gpu.func", "llvm.func"}, item.opName()) ||
         (record && record->hasTrait("FunctionOpInterface") && snapshot.compiler());
}

std::vector<Item *> runnableFunctions(const Snapshot &snapshot) {
  std::vector<Item *> functions;
  snapshot.tree().walk([&](Item &item) {
    if (isRunnable(snapshot, item))
      functions.push_back(&item);
    return item.traits().symbolTable;
  });
  return functions;
}

Task<FunctionRun> runFunction(const Revision &revision, Item &function,
                              engine::RunFunction request) {
  const Snapshot &snapshot = revision.snapshot();
  Slice slice = co_await sliceFor(revision, function);
  request.piece = {.text = slice.excerpt.str(),
                   .focus = slice.excerpt.fromSource(function.nameRange().begin)};
  request.pipeline = syntax::pipelineIn(request.pipeline);
  FunctionRun run;
  if (!slice.omitted.empty()) {
    run.refusal = {.message = "this needs " + slice.omitted.front() + ", which has errors"};
  } else {
    auto limit = std::chrono::seconds(request.seconds) +
                 (request.pipeline.empty() ? buildTime : comparisonTime);
    worker::Pool &pool = revision.toolkit().pool;
    auto job = snapshot.compiler() &&
                       (!request.pipeline.empty() || hasPrivateNames(snapshot, request.piece.text))
                   ? runThroughCompiler(pool, snapshot, request, limit)
                   : snapshot.project()->startJob(pool, request, limit);
    auto result = co_await job;
    if (result)
      run = {std::move(*result)};
    else
      (result.failure().kind == worker::Failure::Died ? run.failure : run.refusal) = {
          .message = "the run " + result.failure().what};
  }

  for (engine::Ran::Value &value : run.values)
    value.offset = slice.excerpt.toSource(value.offset);
  for (Offset &offset : run.unreached)
    offset = slice.excerpt.toSource(offset);
  if (const std::optional<engine::Remark> &stop = run.refusal ? run.refusal : run.failure) {
    auto rangeOf = [&](const engine::Remark &remark) {
      return remark.offset
                 ? syntax::tokenAt(snapshot.text(), slice.excerpt.toSource(*remark.offset) + 1)
                       .range()
                 : function.nameRange();
    };
    run.problem = {.range = rangeOf(*stop), .code = Code::RunFailure, .message = stop->message};
    for (const engine::Remark &note : stop->notes)
      run.problem->notes.push_back({rangeOf(note), note.message});
  }
  co_return run;
}

Task<llvm::Expected<engine::PassesForOp>> findPassesForOp(const Revision &revision, Offset offset) {
  Scope scope = scopeOf(revision.snapshot(), {offset, offset});
  Item *op = revision.snapshot().tree().itemAt(offset);
  if (!op || op->kind != ItemKind::Op)
    co_return llvm::createStringError("there is no op here");
  Slice slice = scope.focus
                    ? co_await sliceFor(revision, *scope.focus)
                    : sliceChunk(revision.snapshot(), revision.snapshot().tree().chunkAt(offset));
  engine::WhichPass request{{.text = slice.excerpt.str(),
                             .targets = {slice.excerpt.fromSource(op->nameRange().begin)},
                             .incomplete = !slice.omitted.empty()}};
  auto found =
      co_await revision.snapshot().project()->startJob(revision.toolkit().pool, request, buildTime);
  if (!found || found->refusal)
    co_return llvm::createStringError(found ? "this has an error, so no pass can be tried: " +
                                                  found->refusal->message
                                            : "trying the passes " + found.failure().what);
  co_return std::move(*found);
}

std::string summarize(const engine::PassesForOp &found) {
  if (found.passes.empty())
    return "No pass was found that lowers this " + found.op + ".";
  std::vector<std::string> passes;
  for (const engine::PassesForOp::Pass &pass : found.passes)
    passes.push_back(pass.pipeline +
                     (pass.makes.empty()
                          ? ""
                          : " (to " + llvm::join(ArrayRef(pass.makes).take_front(4), ", ") + ")"));
  return "This " + found.op + " is lowered by " + llvm::join(passes, "; ") +
         (found.before.empty() ? "." : ", after " + found.before + ".");
}

} // namespace mlird::features
