#pragma once

#include "syntax/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Allocator.h"

#include <functional>

namespace mlird::syntax {

/// The few facts about an op that help to tell its text from its neighbours'.
struct OpTraits {
  bool known : 1 = false;
  bool definesSymbol : 1 = false;
  bool symbolTable : 1 = false;
  bool isolated : 1 = false;
  bool terminator : 1 = false;
  bool hasRegions : 1 = false;
  /// It is known only from documentation: no parser for it is at hand.
  bool foreign : 1 = false;
};

/// Says what is known of an op, given its full name. Any answers yield a tree. The last two are
/// asked only of a foreign op, since MLIR's parser corrects the tree's guesses about the others.
struct Vocabulary {
  /// An op's own tokens after its name. They are lexed only if they are asked for.
  using Tokens = llvm::function_ref<std::vector<Token>()>;

  std::function<OpTraits(llvm::StringRef op)> traitsOf;
  /// Whether a word that follows those tokens belongs to the op; nothing if that is not known.
  /// `guess` is what the tree would assume.
  std::function<std::optional<bool>(llvm::StringRef op, Tokens, const Token &word, bool guess)>
      takesWord;
  /// Where a whole op has the name of the symbol that it defines; nothing if that is not known.
  std::function<std::optional<Offset>(llvm::StringRef op, Tokens)> findSymbol;
};

/// An interned string: equal names of one tree have the same address.
using Name = const llvm::StringMapEntry<std::optional<OpTraits>> *;

/// Interns the names of one tree, and caches what the vocabulary says of them.
class Names {
public:
  explicit Names(Vocabulary vocabulary) : vocabulary(std::move(vocabulary)) {}

  Name intern(llvm::StringRef text) { return &*table.try_emplace(text).first; }
  /// Null if the text has never held this name.
  Name find(llvm::StringRef text) const {
    auto found = table.find(text);
    return found == table.end() ? nullptr : &*found;
  }

  /// The full name of the op spelled `word` inside an op of `dialect`. Its value holds its traits.
  Name op(llvm::StringRef word, llvm::StringRef dialect) {
    if (!word.contains('.'))
      for (llvm::StringRef prefix : {dialect, llvm::StringRef("builtin"), llvm::StringRef("func")})
        if (Name name = withTraits((prefix + "." + word).str()); name->getValue()->known)
          return name;
    return withTraits(word);
  }

  /// What stands before the first dot in the name of any op that the text has ever held.
  auto dialects() const { return prefixes.keys(); }

  const Vocabulary vocabulary;

private:
  Name withTraits(llvm::StringRef text) {
    auto &entry = *table.try_emplace(text).first;
    if (!entry.getValue()) {
      entry.setValue(vocabulary.traitsOf(text));
      prefixes.insert(text.split('.').first);
    }
    return &entry;
  }

  llvm::StringMap<std::optional<OpTraits>, llvm::BumpPtrAllocator> table;
  llvm::StringSet<> prefixes;
};

} // namespace mlird::syntax
