#pragma once

#include "engine/lit/update/Plans.h"

namespace mlird::engine::lit {

struct Loss {
  /// That of the directive.
  uint32_t line;
  std::string reason;
};

/// A directive that a plan gives up although what it checked may still be there in another form.
/// To turn that into a `-NOT` would leave the new form unchecked.
std::optional<Loss> findDoubtfulLoss(const CheckedOutput &output, const Section &section,
                                     const Plan &plan);

} // namespace mlird::engine::lit
