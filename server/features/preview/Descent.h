#pragma once

#include "document/Slice.h"

// A project's compiler lowers its dialects to upstream's, and the engine goes on from there.

namespace mlird::features {

/// Whether a text has an op or a type that the engine has no code for.
bool hasPrivateNames(const Snapshot &snapshot, StringRef text);

/// Pipelines that may lower a text: the settings', and those of its RUN lines and of the tests
/// beside it.
std::vector<std::string> findLeads(const Snapshot &snapshot);

/// What a compiler has printed, as input for the engine.
class Descended {
public:
  explicit Descended(engine::Printed printed);

  /// One for each chunk.
  std::vector<engine::Piece> pieces() const;
  /// What the op at an offset of one of those comes from; or null.
  const engine::Origin *originOf(uint32_t piece, Offset offset) const;
  /// Puts what the engine has said of those pieces in terms of the compiler's.
  void trace(engine::Printed &made) const;
  void trace(engine::Remark &remark) const;

private:
  engine::Printed printed;
  Text text;
  std::vector<Range> chunks;
};

} // namespace mlird::features
