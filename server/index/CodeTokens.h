#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

#include <vector>

namespace mlird::index {

using llvm::ArrayRef, llvm::StringRef;

enum class Language : uint8_t { Mlir, TableGen, Cpp, Python };

inline bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// A word, a string with its quotes, `::`, `->`, or one other character. It points into its text.
struct CodeToken : StringRef {
  bool isWord() const { return !empty() && isWordCharacter(front()); }
  bool isString() const {
    return size() >= 2 && (front() == '"' || front() == '\'' || starts_with("[{"));
  }
  StringRef inside() const {
    return starts_with("[{") ? drop_front(2).drop_back(2) : drop_front().drop_back();
  }
};

/// The tokens of C++, TableGen or Python, without comments. It accepts any text. Of a line for the
/// preprocessor, only a macro's body has tokens.
std::vector<CodeToken> tokenize(StringRef text, Language language);

/// The index after the bracket that closes the one at `open`, which is `(`, `{` or `<`.
size_t skipBrackets(ArrayRef<CodeToken> tokens, size_t open);

/// Takes the strings that follow each other from `index` on, as the one that C++ makes of them.
std::string takeString(ArrayRef<CodeToken> tokens, size_t &index);

} // namespace mlird::index
