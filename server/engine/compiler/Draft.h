#pragma once

#include "syntax/Tree.h"
#include "text/Excerpt.h"

#include <map>

namespace mlird::engine::compiler {

/// What takes the place of an op or an alias that a compiler has rejected.
struct StandIn {
  StandIn(const Text &text, const syntax::Item &item);

  /// One for each of the op's results. They start as guesses from its text.
  std::vector<std::string> types;
  /// The op is left out, results and all.
  bool isGone = false;
};

/// A text as a compiler is given it: with stand-ins, and with each op located at its place.
class Draft {
public:
  explicit Draft(const syntax::Tree &tree);

  /// Makes the text anew. `witness` is an op that is to see its real operands: the ops that define
  /// them are put back, but after it, so that a verifier comes to it first.
  void write(const syntax::Item *witness = nullptr);

  /// The ops with stand-ins whose values an op's verifier may look at. Those are its operands, and
  /// an index from further up, since such numbers are followed to where they come from.
  std::vector<const syntax::Item *> standInsSeenBy(const syntax::Item &op) const;

  const std::string &str() const { return written.str(); }
  Offset toSource(Offset offset) const { return written.toSource(offset); }
  /// The item whose stand-in an offset of the draft is in, or null.
  const syntax::Item *standInAt(Offset offset) const;
  /// If an offset of the draft is in an op's `loc(...)`, that is left out from now on. Gives its
  /// range in the text.
  std::optional<Range> dropLocationAt(Offset offset);

  std::map<const syntax::Item *, StandIn> standIns;
  /// Whether the text has an op of no dialect, which may end a block.
  bool hasUnregisteredOp = false;

private:
  void writeStandIn(const syntax::Item &item, const StandIn &standIn);

  const syntax::Tree &tree;
  /// Without comments and the ops' locations.
  Text plain;
  /// One of each spelling. They are checked at the end of the text.
  std::vector<Range> locations;
  Excerpt written;
  Offset locationsBegin = 0;
  std::vector<std::pair<Range, const syntax::Item *>> standInRanges;
};

} // namespace mlird::engine::compiler
