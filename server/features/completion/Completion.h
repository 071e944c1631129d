#pragma once

#include "document/Revision.h"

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
  /// The entry that documents it, in place of `markdown`, which would be long.
  std::string docsKey;
  /// Whether that is the name of a pass, and not of an op, a type or an attribute.
  bool isPass = false;
};

struct Completions {
  /// What each replaces.
  Range range;
  /// The best first.
  std::vector<Completion> items;
  bool incomplete = false;
};

struct Addons;

Task<Completions> complete(const Revision &revision, Offset offset, const Addons &addons);

} // namespace mlird::features
