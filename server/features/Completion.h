#pragma once

#include "features/Document.h"

namespace mlird::features {

struct Completion {
  enum Kind : uint8_t {
    Op,
    Value,
    Symbol,
    Block,
    Alias,
    Type,
    Attribute,
    AttributeName,
    EnumCase,
    Keyword
  };
  std::string label;
  Kind kind;
  std::string detail, markdown;
  /// What to insert instead of the label, if the editor takes snippets.
  std::string snippet;
};

struct Completions {
  /// What each replaces.
  Range range;
  /// The best first.
  std::vector<Completion> items;
  bool incomplete = false;
};

Completions complete(Document &document, Offset offset);

} // namespace mlird::features
