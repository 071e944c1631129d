#pragma once

#include "dialect/schema/Definition.h"

namespace mlird::schema {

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
    /// Only in the notes: one of the children, which are `Optional`.
    Choice,
    /// Only in the notes: the children any number of times, with commas between.
    Repeat,
  };

  Kind kind = Literal;
  /// A literal's text, or the name of what the element stands for.
  std::string text;
  const Field *field = nullptr;
  bool variadic = false;
  std::vector<Element> children, otherwise;
  /// A type or an attribute that is written with its name, even if it is of one known class.
  bool isQualified = false;
  /// An `Operand` that names a new value, such as a loop's counter.
  bool defines = false;
  /// An `Optional` that stands for the parameters which `params` may leave out.
  bool isImplied = false;

  Spelling spelling() const {
    return field ? field->spelling : text.starts_with('@') ? Spelling::Symbol : Spelling::Other;
  }
};

/// The elements of an entry's format, which point into the entry. Layout is left out.
std::vector<Element> parseFormat(const Definition &entry);
/// The same of its `usage`. dialect/notes/README.md says what that may have besides.
std::vector<Element> parseUsage(const Definition &entry);

} // namespace mlird::schema
