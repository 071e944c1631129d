#pragma once

#include "engine/run/proof/Machine.h"

// Compares what two functions have done.

namespace mlird::engine::proof {

/// When `after` does only what `before` allows. It is false where terms cannot say that.
Term refines(const Outcome &before, const Outcome &after);

/// For outcomes of constants: how `after` fails to refine `before`; or empty. Floats may differ in
/// half of their digits if it `allowsRounding`.
std::string describeDifference(const Outcome &before, const Outcome &after, bool allowsRounding);

/// A line for each, once they are constants.
std::string describeInputs(Inputs &inputs);

} // namespace mlird::engine::proof
