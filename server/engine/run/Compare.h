#pragma once

#include "engine/api/Running.h"
#include "engine/run/Executable.h"

namespace mlird::engine::run {

/// Runs the request's passes on the program, and the function after each, on each set of inputs. It
/// adds a step for each pass, up to the first that changes the outcome.
void comparePasses(Program &program, mlir::FunctionOpInterface function, const RunFunction &request,
                   llvm::ArrayRef<std::vector<Array>> inputs, Ran &ran);

/// The size of an array's largest finite element, and at least 1.
double scaleOf(const Array &array);
/// Whether two floats differ in at most half of their digits, counted from `scale`, as they do when
/// a sum is reordered.
bool roundsAlike(mlir::Type element, uint64_t before, uint64_t after, double scale);

/// Whether `after` prints what `before` did, apart from rounding, and from the words in which
/// `again` differs from that too.
bool printsAlike(StringRef before, StringRef again, StringRef after);

} // namespace mlird::engine::run
