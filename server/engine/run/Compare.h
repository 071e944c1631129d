#pragma once

#include "engine/api/Running.h"
#include "engine/run/Executable.h"

namespace mlird::engine::run {

/// Runs the request's passes on the program, and the function after each, on each set of inputs. It
/// adds a step for each pass, up to the first that changes the outcome.
void comparePasses(Program &program, mlir::FunctionOpInterface function, const RunFunction &request,
                   llvm::ArrayRef<std::vector<Array>> inputs, Ran &ran);

/// Whether `after` prints what `before` did, apart from rounding, and from the words in which
/// `again` differs from that too.
bool printsAlike(StringRef before, StringRef again, StringRef after);

} // namespace mlird::engine::run
