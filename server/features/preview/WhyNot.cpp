#include "features/preview/WhyNot.h"

#include "document/Slice.h"
#include "features/preview/Scope.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::features {

constexpr std::chrono::seconds timeLimit(30);

bool mayBeSimplified(const Snapshot &snapshot, const Item &op) {
  const schema::Definition *record = snapshot.definitionOf(op);
  const Item *focus = scopeOf(snapshot, op.nameRange()).focus;
  return focus && focus != &op &&
         !(record && (record->hasTrait("ConstantLike") || record->hasTrait("ReturnLike")));
}

Task<llvm::Expected<engine::Simplifications>> findSimplifications(const Revision &revision,
                                                                  Offset offset) {
  const Document *document = co_await revision.settle();
  const Snapshot &snapshot = revision.snapshot();
  Item *op = snapshot.tree().itemAt(offset), *focus = scopeOf(snapshot, {offset, offset}).focus;
  if (!op || op->kind != ItemKind::Op || !focus || focus == op)
    co_return llvm::createStringError("put the cursor on an op inside a function");
  if (!snapshot.compiler() && (op->traits().foreign || !op->traits().known))
    co_return llvm::createStringError("the patterns of " + op->opName() +
                                      " are the project's C++, which only its compiler can run");
  Slice slice = sliceAround(snapshot, *focus,
                            document ? ArrayRef(document->verdict().problems) : ArrayRef<Problem>(),
                            {.forCompiler = snapshot.compiler() != nullptr});
  engine::WhyNot request{{.text = slice.excerpt.str(),
                          .targets = {slice.excerpt.fromSource(op->nameRange().begin)},
                          .focus = slice.excerpt.fromSource(focus->nameRange().begin),
                          .incomplete = !slice.omitted.empty()},
                         snapshot.compilerOrNone()};
  auto found = co_await snapshot.project()->startJob(revision.toolkit().pool, request, timeLimit);
  if (!found || found->refusal)
    co_return llvm::createStringError(found ? "this cannot be canonicalized: " +
                                                  found->refusal->message
                                            : "canonicalizing it " + found.failure().what);
  co_return std::move(*found);
}

std::string summarize(const engine::Simplifications &found) {
  if (!found.change.empty())
    return "Canonicalization does change this " + found.op + ": it " + found.change + ".";
  size_t count = found.tries.size();
  std::string patterns =
      count == 0   ? "no pattern was tried on it"
      : count == 1 ? "the one pattern that was tried does not apply"
                   : llvm::formatv("none of the {0} patterns that were tried applies", count).str();
  return "This " + found.op +
         (found.foldsInPlace ? " folds only in place, as when its operands are put in order, and "
                             : " does not fold away, and ") +
         patterns + "." +
         (count > 0 && !found.compiler.empty()
              ? " " + found.compiler + " does not tell their reasons."
              : "");
}

} // namespace mlird::features
