#pragma once

#include "index/Answer.h"

namespace mlird::index {

/// Adds each place where a file of C++ names the class of an op, a type or an attribute, with what
/// it does there. `rivals` are the other namespaces that have a class of that name.
void addCppUses(FilePlaces &file, ArrayRef<CodeToken> tokens, const Subject &subject,
                ArrayRef<std::string> rivals);

/// The same for a pass, whose class derives from the one that TableGen makes of its record.
void addCppPassUses(FilePlaces &file, ArrayRef<CodeToken> tokens, const Subject &pass);

/// The words by which C++ names what TableGen makes of a pass's record.
std::vector<std::string> cppWordsOf(const Subject &pass);

} // namespace mlird::index
