#pragma once

#include "problem/Code.h"
#include "text/Range.h"

#include <variant>
#include <vector>

namespace mlird {

/// What a fix or an explanation needs to know of a problem, beyond its place.
namespace payload {

/// The `si` or `ui` type that should be signless.
struct SignedType {
  std::string type;
  bool operator==(const SignedType &) const = default;
};

/// The type that a use gives a value, and the one that the value has.
struct WrongType {
  std::string written, actual;
  bool operator==(const WrongType &) const = default;
};

struct Dialect {
  std::string name;
  bool operator==(const Dialect &) const = default;
};

/// What was probably meant, in place of the problem's range.
struct Replacement {
  std::string text;
  bool operator==(const Replacement &) const = default;
};

/// The problem's op ends its block, and a terminator must follow it.
struct EndsBlock {
  bool operator==(const EndsBlock &) const = default;
};

/// The attribute of the problem's op that is to blame, and what mends it.
struct Attribute {
  enum class Remedy : uint8_t { None, Add, Remove, Change };
  std::string name;
  Remedy remedy = Remedy::None;
  /// For `Change`.
  std::string value;
  bool operator==(const Attribute &) const = default;
};

/// Edits that mend the problem, where only the engine can tell which.
struct Remedy {
  std::string title;
  std::vector<Edit> edits;
  bool operator==(const Remedy &) const = default;
};

} // namespace payload

using Payload =
    std::variant<std::monostate, payload::SignedType, payload::WrongType, payload::Dialect,
                 payload::Replacement, payload::EndsBlock, payload::Attribute, payload::Remedy>;

struct Note {
  Range range;
  std::string message;
  bool operator==(const Note &) const = default;
};

struct Problem {
  Range range;
  Code code = Code::Parse;
  std::string message;
  /// What the message leaves out, and what to do.
  std::string help;
  Payload payload;
  Severity severity = infoOf(code).severity;
  std::vector<Note> notes;

  bool isError() const { return severity == Severity::Error; }
  std::string fullMessage() const { return help.empty() ? message : message + "\n" + help; }
  bool operator==(const Problem &) const = default;
};

} // namespace mlird
