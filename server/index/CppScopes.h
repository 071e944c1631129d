#pragma once

#include "index/CodeTokens.h"
#include "llvm/ADT/StringMap.h"

namespace mlird::index {

/// Follows the namespaces of a file of C++ from token to token, to tell which class a name means.
class CppScopes {
public:
  explicit CppScopes(ArrayRef<CodeToken> tokens) : tokens(tokens) {}

  /// It goes only forward.
  void advanceTo(size_t index);
  /// Whether it is in no function and no class.
  bool isAtTop() const { return braces.empty() || braces.back().isNamespace; }

  /// The index of the first token of the qualified name that ends at `index`.
  size_t startOfName(size_t index) const;

  enum Match : uint8_t { No, Guess, Yes };
  /// Whether the name at `index`, which has been advanced to, is the class in the namespace
  /// `wanted`. `rivals` are the other namespaces that have a class of that name.
  Match match(size_t index, StringRef wanted, ArrayRef<std::string> rivals) const;

private:
  struct Brace {
    bool isNamespace;
    /// The sizes that `around` and `usings` had before it.
    size_t aroundBytes, usingCount;
  };
  std::string takePath(size_t &index) const;
  std::string expanded(StringRef path) const;
  unsigned nearness(StringRef space, StringRef qualifier, StringRef name) const;

  ArrayRef<CodeToken> tokens;
  size_t position = 0;
  std::vector<Brace> braces;
  /// The namespaces that it is in, as `::mlir::acme`. So are the others written.
  std::string around;
  /// What follows each `using namespace`, with `::` after it; and each class after a `using`.
  std::vector<std::string> usings;
  llvm::StringMap<std::string> aliases;
};

} // namespace mlird::index
