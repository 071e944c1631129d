#pragma once

#include "features/Completion.h"

namespace mlird::features {

/// Gathers the completions of each kind that fit what has been typed. Which kinds make sense at a
/// place is for the caller to say.
class Candidates {
public:
  Candidates(Document &document, Range range, StringRef typed)
      : document(document), range(range), typed(typed) {}

  void addOps(bool withSnippets);
  /// `op` and `operand` say what type is wanted, and may be null.
  void addValues(const Item *op, const docs::Field *operand);
  void addBlocks();
  /// Those of `table`, or else those in scope.
  void addSymbols(const syntax::Region *table = nullptr);
  /// Aliases and dialects' names: types for `!`, attributes for `#`.
  void addNamed(char sigil);
  void addBuiltinTypes();
  void addAttributeNames(const docs::Entry &op, ArrayRef<Token> present);
  /// Each between `prefix` and `suffix`.
  void addCases(const docs::Field &field, StringRef prefix = "", StringRef suffix = "");
  void addKeyword(StringRef word) { add({word.str(), Completion::Keyword}); }

  Completions finish();

private:
  struct Ranked {
    Completion item;
    int score;
  };
  void add(Completion item, int bonus = 0);
  const syntax::Region &region() const {
    return document.tree().regionAround({range.begin, range.begin});
  }

  Document &document;
  Range range;
  StringRef typed;
  std::vector<Ranked> ranked;
  bool incomplete = false, snippets = false;
};

} // namespace mlird::features
