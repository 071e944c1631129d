#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlird::schema {

struct EnumCase {
  std::string name;
  int64_t value = 0;
  /// Only in the record of its enum: what it means if the notes say, and its line in the `.td`
  /// file.
  std::string meaning;
  uint32_t line = 0;
};

/// How an attribute is written where an assembly format names it.
enum class Spelling : uint8_t { Other, Number, Unit, Symbol, String, Keyword, Bracketed, List };

/// An operand, result, attribute, region, successor or parameter; a pass's option; or an enum.
struct Field {
  std::string name;
  /// In words, and by the name of its record if that has one.
  std::string constraint, constraintName;
  std::string defaultValue;
  bool optional = false;
  bool variadic = false;
  /// An attribute that a format may leave out even where no optional group says so.
  bool mayBeUnwritten = false;
  /// For an operand that is a list of lists, as in `(%a, %b), (%c)`: the attribute with their
  /// sizes.
  std::string groupSizes;
  /// If the only integers that it takes are signless: their widths, with 0 for any.
  std::vector<unsigned> signlessWidths;
  Spelling spelling = Spelling::Other;
  /// The name of the dialect's attribute or type that it always is, if any.
  std::string attribute;
  std::vector<EnumCase> cases;
  /// The C++ name of the enum that it, or each of its elements, is a case of.
  std::string enumName;
  /// For an enum of bits: the `|` or `,` between the cases that it combines.
  std::string separator;
  /// Of a parameter, a property or a type, with no namespace of LLVM's or MLIR's.
  std::string cppType;
  /// C++, with `$_self` for a type, an attribute or a region: its constraint. Empty for a native
  /// property.
  std::string condition;
  /// C++ that builds its type, if it can have only one.
  std::string builder;
  /// It is of one C++ class whose own parser reads it, as `<f32>` for a `!acme.ptr<f32>`.
  bool hasOwnClass = false;
  /// How a format writes it cannot be told from here.
  bool isParsedInCpp = false;
  /// The parameter for the type that follows an attribute, as in `#acme.zero : f32`.
  bool isOwnType = false;

  const EnumCase *findCase(llvm::StringRef word) const {
    for (const EnumCase &each : cases)
      if (each.name == word)
        return &each;
    return nullptr;
  }
};

inline const Field *findField(llvm::ArrayRef<Field> fields, llvm::StringRef name) {
  for (const Field &field : fields)
    if (field.name == name)
      return &field;
  return nullptr;
}

} // namespace mlird::schema
