#pragma once

#include "engine/api/Judging.h"
#include "engine/compiler/Draft.h"

#include <set>

namespace mlird::engine::compiler {

/// Finds every error of one text with a compiler that stops at the first. After each complaint the
/// op gets a stand-in, and the compiler is asked again. A complaint that may be the fault of a
/// stand-in is held back, and its op counts as unjudged.
class Inquiry {
public:
  /// `mayLackDialects` says that a dialect which the compiler lacks is no mistake of the text.
  Inquiry(const Judge::Part &part, syntax::Vocabulary vocabulary, bool mayLackDialects);

  /// What the compiler is to be given next.
  const Draft &draft() const { return next; }
  /// Takes what the compiler has made of that, at offsets of the draft.
  void hear(std::vector<Problem> said, std::vector<Understood> understood);
  /// Ends it with all of the text unjudged.
  void giveUp(std::optional<Problem> reason = std::nullopt);

  bool isOver() const { return hasEnded; }
  /// Until it is over, all of the text is unjudged.
  Judged::Part result() const;

private:
  using Item = syntax::Item;
  using Value = std::pair<const Item *, unsigned>;

  Problem placed(Problem problem) const;
  void report(Problem problem);
  void keep(Understood understood);
  void reportOrHoldBack(const Item &item, std::vector<Problem> errors);
  void reportAndStandIn(const Item &item, std::vector<Problem> errors);
  bool hearOfWitness(ArrayRef<Problem> errors);
  void hearOfStandIn(const Item &item, const Problem &error);
  bool learnType(const Item &user, const Problem &error);
  bool mayFollowFromStandIn(const Item &item, const Problem &error) const;
  void standIn(const Item &item);
  void holdBack(const Item &item);

  syntax::Tree tree;
  Draft next;
  bool stopsAtFirstError, mayLackDialects, hasEnded = false;
  Judged::Part found;

  /// For each value of a stand-in whose type a use has corrected: the type before, and the
  /// complaint of that use.
  std::map<Value, std::pair<std::string, Problem>> corrections;
  /// The values that have been reported for a use with another type, and that type.
  std::set<std::pair<Value, std::string>> conflicts;
  /// How often the compiler has complained of each stand-in itself.
  std::map<const Item *, unsigned> setbacks;
  /// The ops that use a stand-in's value, whose complaints wait for a run with the real value.
  std::vector<std::pair<const Item *, std::vector<Problem>>> witnesses;
};

} // namespace mlird::engine::compiler
