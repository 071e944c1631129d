#pragma once

#include "features/Document.h"

namespace mlird::features {

/// Judges how well a value of some type would suit an operand that is being typed.
class TypeFit {
public:
  /// `op` and `operand` may be null.
  TypeFit(Document &document, const Item *op, const docs::Field *operand, Offset offset);

  /// 2 for a type that the op's text calls for, 1 for one that the constraint admits, else 0.
  int rate(StringRef type) const;

private:
  /// Text that names the types wanted, without spaces.
  std::string written;
  std::string constraint;
};

} // namespace mlird::features
