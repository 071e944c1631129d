#pragma once

#include "engine/analysis/defined/Expression.h"

// What the functions and methods that `evaluate` knows compute. Each gives an unknown term for
// a name that it does not know.

namespace mlird::engine {

/// `isa<className>(subject)`.
std::optional<bool> isInstance(const Bindings &bindings, const Term &subject,
                               llvm::StringRef className);
std::optional<bool> areEqual(const Term &first, const Term &second);
/// What a loop over a term would go through.
std::optional<Term::List> elementsOf(const Term &range);
Term callMethod(const Bindings &bindings, const Term &subject, llvm::StringRef name,
                const Term::List &arguments);
/// `name` is without its namespaces.
Term callFunction(const Bindings &bindings, llvm::StringRef name, const Term::List &arguments);

inline Term termOf(std::optional<bool> truth) { return truth ? Term{int64_t{*truth}} : Term(); }
/// False if any is false; otherwise unknown if any is.
Term allOf(const Term::List &terms);
Term anyOf(const Term::List &terms);

} // namespace mlird::engine
