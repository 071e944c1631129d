#pragma once

#include "document/Slice.h"
#include "engine/api/Messages.h"

namespace mlird::features {

/// The functions that an editor shows of a huge text, to be judged while the rest still is.
class FirstLook {
public:
  /// Nothing if they are too large, or if more than the engine has a say in the text's verdict.
  static std::optional<FirstLook> at(const Snapshot &snapshot, Range shown);

  engine::Open request() const { return {slice.excerpt.str()}; }
  /// Those of the reply that the whole text's verdict will have too.
  std::vector<Problem> errorsIn(const engine::Verdict &verdict, const Snapshot &snapshot) const;

private:
  Slice slice;
  std::vector<Range> functions;
};

} // namespace mlird::features
