#pragma once

#include "text/Text.h"

#include <optional>

namespace mlird {

/// The candidates that `word` may be a slip of the keyboard for, the likeliest first; at most
/// three.
std::vector<StringRef> similarWords(StringRef word, ArrayRef<StringRef> candidates);

/// The score of a word that has the letters in order, but in no telling places.
inline constexpr int scatteredScore = -1000;

/// How well `pattern` abbreviates `word`; higher is better. Nothing if its letters are not all
/// there.
std::optional<int> fuzzyScore(StringRef pattern, StringRef word);

} // namespace mlird
