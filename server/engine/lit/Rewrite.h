#pragma once

#include "engine/lit/CheckedOutput.h"
#include "syntax/Names.h"

namespace mlird::engine::lit {

/// Each FileCheck that passed on the old text passes on the new one.
RewrittenChecks rewriteChecks(const RewriteChecks &request, const syntax::Vocabulary &vocabulary);

/// Replaces a function's directives with ones that match all that the RUN lines make of it.
RewrittenChecks writeChecks(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs,
                            const syntax::Vocabulary &vocabulary);

/// Changes as little of each failing function's directives as makes them pass, or else none of
/// them.
RewrittenChecks updateChecks(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs);

/// Whether the `expected-` comments of two versions of a test speak of the same lines.
bool keepsExpectations(StringRef before, StringRef after);

/// The line without its directive; empty if nothing else is on it.
std::string withoutDirective(StringRef line, const Directive &directive);

} // namespace mlird::engine::lit
