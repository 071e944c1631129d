#pragma once

#include "problem/Problem.h"
#include "syntax/lit/RunLines.h"
#include "llvm/Support/Error.h"

namespace mlird::engine {

/// Checks `input` against the directives of `checks`, with the options of a FileCheck command.
/// A failure that has no directive is placed at `fallback`. An option that is not known is an
/// error.
llvm::Expected<std::vector<Problem>>
runFileCheck(const syntax::Command &command, const Text &checks, StringRef input, Range fallback);

/// The file of directives that the command names; empty if it names none.
StringRef checkFileOf(const syntax::Command &command);

} // namespace mlird::engine
