#pragma once

#include "dialect/schema/Format.h"

namespace mlird::docs {

/// How an op, type or attribute is written, for a person to read:
/// `%result = amdgpu.swizzle_bitmode %src and_mask or_mask xor_mask : type(result)`.
struct SyntaxLine {
  /// An operand, attribute, region or successor in the text.
  struct Slot {
    const schema::Field *field;
    size_t begin, end;
  };
  std::string text;
  std::vector<Slot> slots;
};

/// Empty if the syntax is C++ that no note describes.
SyntaxLine syntaxLineOf(const schema::Definition &entry);

/// An op's name and what must follow it, as an LSP snippet. Just the name if nothing must, or
/// if that is unknown.
std::string snippetOf(const schema::Definition &op);

} // namespace mlird::docs
