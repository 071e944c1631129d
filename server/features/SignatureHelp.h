#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

struct Signature {
  struct Parameter {
    /// Within the label.
    Range range;
    std::string markdown;
  };
  std::string label, summary;
  std::vector<Parameter> parameters;
  std::optional<size_t> active;
};

/// The syntax of the op that is being typed at `offset` or, in a call's arguments, of its callee.
std::optional<Signature> signatureHelp(const Snapshot &snapshot, Offset offset);

} // namespace mlird::features
