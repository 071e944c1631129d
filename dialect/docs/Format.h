#pragma once

#include "dialect/docs/Entry.h"

namespace mlird::docs {

/// A part of a declarative assembly format.
struct Element {
  enum Kind : uint8_t {
    Literal,
    Operand,
    Attribute,
    Region,
    Successor,
    /// One type or a list. The field is what it is the type of, if that is one operand or result.
    Type,
    FunctionType,
    AttributeDictionary,
    /// Parsed by C++ code. The children are its arguments.
    Custom,
    /// The children, or else the `otherwise` ones.
    Optional,
    /// Any of the children, which are `Optional`, in any order.
    Clauses,
    /// `key = value` for each child, in any order and with commas between.
    Struct,
  };

  Kind kind = Literal;
  /// A literal's text, or the name of what the element stands for.
  std::string text;
  const Field *field = nullptr;
  bool variadic = false;
  std::vector<Element> children, otherwise;
  /// A type or an attribute that is written with its name, even if it is of one known class.
  bool isQualified = false;
};

/// The elements of an entry's format, which point into the entry. Layout is left out.
std::vector<Element> parseFormat(const Entry &entry);

} // namespace mlird::docs
