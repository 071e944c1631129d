#pragma once

#include "problem/Problem.h"
#include "syntax/Scopes.h"

namespace mlird::features {

/// Whether a verifier complains of an op that names a symbol which the text does not define.
inline bool isAtUseOfMissingSymbol(const syntax::Tree &tree, const Problem &problem) {
  syntax::Item *op = problem.code == Code::Verify ? tree.itemAt(problem.range.begin) : nullptr;
  return op && llvm::any_of(op->refs, [&](const syntax::Ref &ref) {
           return ref.isSymbol() && ref.kind != syntax::RefKind::SymbolDefinition &&
                  !syntax::resolve({op, &ref});
         });
}

} // namespace mlird::features
