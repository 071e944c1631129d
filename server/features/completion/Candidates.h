#pragma once

#include "features/completion/Completion.h"
#include "features/completion/TypeFit.h"

namespace mlird::features {

/// Gathers the completions of each kind that fit what has been typed. Which kinds make sense at a
/// place is for the caller to say.
class Candidates {
public:
  Candidates(const Snapshot &snapshot, Range range, StringRef typed)
      : snapshot(snapshot), range(range), typed(typed) {}

  void addOps(bool withSnippets);
  /// `op` and `operand` say what type is wanted, and may be null.
  void addValues(const Item *op, const schema::Field *operand);
  void addBlocks();
  /// Those of `table`, or else those in scope.
  void addSymbols(const syntax::Region *table = nullptr);
  /// Aliases and dialects' names: types for `!`, attributes for `#`.
  void addNamed(char sigil);
  void addBuiltinTypes();
  /// The type of the value that is named at an offset, before all other types.
  void addTypeOf(Offset value);
  void addAttributeNames(const schema::Definition &op, ArrayRef<Token> present);
  /// Each between `prefix` and `suffix`.
  void addCases(const schema::Field &field, StringRef prefix = "", StringRef suffix = "");
  void addKeyword(StringRef word) { add({word.str(), Completion::Keyword}); }

  /// Where the values are named whose types it needs.
  const std::vector<Offset> &valuesToInspect() const { return inspected; }
  /// `facts` are those of `valuesToInspect`.
  Completions finish(ArrayRef<engine::ValueFacts> facts);

private:
  struct Ranked {
    Completion item;
    int score;
  };
  /// A value that is among `ranked`, and still lacks its type.
  struct Untyped {
    size_t ranked, inspected, fit;
    /// The N of `%x#N`.
    unsigned number;
  };
  void addTypes(ArrayRef<engine::ValueFacts> facts);
  void add(Completion item, int bonus = 0);
  void addShortOps();
  const syntax::Region &region() const {
    return snapshot.tree().regionAround({range.begin, range.begin});
  }

  const Snapshot &snapshot;
  Range range;
  StringRef typed;
  std::vector<Ranked> ranked;
  std::vector<Offset> inspected;
  std::vector<Untyped> untyped;
  /// The indices in `inspected` of the values for `addTypeOf`.
  std::vector<size_t> typeSources;
  /// Each with the index in `inspected` of its `sibling`.
  std::vector<std::pair<TypeFit, size_t>> fits;
  bool incomplete = false, snippets = false;
};

} // namespace mlird::features
