#pragma once

#include "dialect/schema/Format.h"
#include "formats/Cursor.h"

// Guesses at text that C++ reads, or that is wrong or half typed. No error may rest on them.
// Each `skip` is false if it has ended in a bracket that is never closed.

namespace mlird::formats {

/// Whether the next token looks like the start of an element.
bool mayStart(const schema::Element &element, const Cursor &cursor);

bool skipType(Cursor &cursor);
bool skipAttribute(const schema::Element &element, ArrayRef<schema::Element> following,
                   Cursor &cursor);
/// Takes at least one term, and stops at what looks like the start of `following`.
bool skipUpTo(ArrayRef<schema::Element> following, Cursor &cursor);

} // namespace mlird::formats
