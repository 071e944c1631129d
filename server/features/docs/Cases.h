#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// A case of an enum, as a word in the text names it.
struct WrittenCase {
  /// The attribute, the parameter or the dialect's enum that has it.
  const schema::Field *field;
  const schema::EnumCase *chosen;
  /// The enum's own record, or null.
  const schema::Enum *definition;
  /// Markdown; empty if nothing says.
  std::string meaning;
};

/// `owner` is the op or the attribute with the field, whose description may explain the case.
std::optional<WrittenCase> findCase(const schema::Index &schema, const schema::Documented *owner,
                                    const schema::Field &field, StringRef name);

/// The case that a token is, where the syntax around it tells the enum.
std::optional<WrittenCase> caseAt(const Snapshot &snapshot, const Item &item, const Token &token);

/// For syntax that is C++: any enum of the op, or of a dialect around the word, with such a case.
std::optional<WrittenCase> guessCase(const Snapshot &snapshot, const Item &item,
                                     const Token &token);

} // namespace mlird::features
