#pragma once

#include "index/CodeTokens.h"

#include <optional>

// The index holds, for each file, only the hashes of the words that a question may be about. They
// tell which files to read for it.

namespace mlird::index {

using Word = uint32_t;

Word hashOf(StringRef word);

/// Nothing for a file that is not indexed.
std::optional<Language> languageOf(StringRef path);

/// In order, each once. Of a test they are the names with a dot, each dialect with its dot, the ops
/// that have none, and the words of RUN lines. Of code they are the words with a capital, and the
/// names with a dot or a dash in its strings.
std::vector<Word> wordsOf(StringRef text, Language language);

/// A word that each file of C++ has which emits a diagnostic.
inline constexpr llvm::StringLiteral emitsMark = "<emits>";
bool emitsDiagnostic(StringRef function);

inline bool isNameCharacter(char c) { return isWordCharacter(c) || c == '.' || c == '$'; }
inline bool isFlagCharacter(char c) { return isWordCharacter(c) || c == '-'; }

/// Whether only a list of results, if anything, stands before an offset on its line.
bool isWhereOpStarts(StringRef text, size_t offset);
/// Whether a line has lit's keyword for a command, or for a part of one.
bool isRunLine(StringRef line);

} // namespace mlird::index
