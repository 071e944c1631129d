#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Judges how well a value of some type would suit an operand that is being typed.
class TypeFit {
public:
  /// `op` and `operand` may be null.
  TypeFit(const Snapshot &snapshot, const Item *op, const schema::Field *operand, Offset offset);

  /// 2 for a type that the op's text calls for, 1 for one that the constraint admits, else 0.
  int rate(StringRef type) const;

  /// Where an earlier operand is named whose type this one must share. Give that to `prefer`.
  std::optional<Offset> sibling;
  void prefer(ArrayRef<std::string> types);

private:
  /// Text that names the types wanted, without spaces.
  std::string written;
  std::string constraint;
};

} // namespace mlird::features
