#pragma once

#include "formats/FormatCursor.h"

namespace mlird::formats {

/// Where the parameters of a type or an attribute are written. Only those that are a number or a
/// type, or a list of them, are listed.
using ParameterLayout = std::map<const schema::Field *, std::vector<Part>>;

/// How a parameter is written, by its C++ type.
struct ParameterKind {
  enum Element : uint8_t { Unknown, Integer, String, Enum, Type, Attribute };

  explicit ParameterKind(const schema::Field &parameter);

  Element element = Unknown;
  /// Of one element, if it is a list.
  StringRef cppType;
  bool isList = false;
  /// It is a `std::optional`, for which no text may stand.
  bool mayBeEmpty = false;
};

/// `a, b`, for an enum.
std::string casesOf(const schema::Field &field);

/// Takes what follows the name of a type or an attribute, by the declarative format of
/// `definition`. `layout` gets what was read, also if that was not all.
bool readParameters(const schema::Definition &definition, FormatCursor &cursor,
                    ParameterLayout &layout);

} // namespace mlird::formats
