#pragma once

#include "formats/FormatCursor.h"

// What an op's definition says of its text for certain. Each cursor stands after the op's name.

namespace mlird::formats {

/// Follows an op's declarative format. Where C++ reads a part, it tries each length for that part,
/// and keeps what holds in every way that the rest of the format fits.
/// If the op may go on past its item, `unsureFrom` is where that ends, and the cursor may have one
/// token more.
Layout readByFormat(const schema::Definition &definition, const FormatCursor &start,
                    std::optional<Offset> unsureFrom = std::nullopt);

/// Whether the generated parser would take the token at `offset`, or has finished before it.
/// Nothing if it is neither, or if C++ has a say.
std::optional<bool> takesToken(const schema::Definition &definition, const FormatCursor &start,
                               Offset offset);

/// Adds the types that syntax written in C++ shows in one of the usual ways: `: (A, B) -> R`,
/// `: A, B -> R`, `: T` where all the types are alike, and a function's signature.
void addUsualTypes(const schema::Definition &definition, FormatCursor cursor, Layout &layout);

} // namespace mlird::formats
