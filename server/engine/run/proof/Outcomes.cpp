#include "engine/run/proof/Outcomes.h"

#include "engine/run/Compare.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::proof {
namespace {

constexpr size_t maxShownElements = 32;

/// Something that both functions have given, and under which condition.
struct Pair {
  std::string name;
  const Value &before, &after;
  Term counts;
};

bool haveSameEvents(const Outcome &before, const Outcome &after) {
  return std::ranges::equal(
      before.events, after.events, [](const Outcome::Event &one, const Outcome::Event &other) {
        return one.name == other.name && std::ranges::equal(one.operands, other.operands, {},
                                                            &Value::element, &Value::element);
      });
}

/// They must have the same events and the same memory.
std::vector<Pair> pairsOf(const Outcome &before, const Outcome &after) {
  std::vector<Pair> pairs;
  for (auto [old, now] : llvm::zip(before.events, after.events))
    for (auto [index, given, other] : llvm::enumerate(old.operands, now.operands))
      pairs.push_back(
          {llvm::formatv("operand {0} of {1}", index, old.name), given, other, old.happens});
  Term returns = no(before.failsAssertion);
  for (auto [index, old, now] : llvm::enumerate(before.results, after.results))
    pairs.push_back(
        {before.results.size() > 1 ? llvm::formatv("result {0}", index).str() : "the result", old,
         now, returns});
  for (const auto &[name, contents] : before.memory)
    pairs.push_back({name, contents, after.memory.at(name), returns});
  return pairs;
}

run::Array arrayOf(const Value &value) {
  run::Array array{value.element, value.shape};
  for (const Scalar &scalar : value.elements) {
    if (!isConstant(scalar.isPoison))
      throw NoMeaning{"the solver cannot evaluate an op"};
    array.states.push_back(scalar.isPoison.is_true() ? run::State::Poison : run::State::Defined);
    array.bits.push_back(scalar.isPoison.is_true() ? 0 : bitsIn(scalar.term, value.element));
  }
  return array;
}

std::string show(const run::Array &array) {
  return run::format(array, run::Style::Short, maxShownElements);
}

std::string describeChange(const Pair &pair, bool allowsRounding, bool allowsOtherZero) {
  run::Array before = arrayOf(pair.before), after = arrayOf(pair.after);
  std::string text =
      llvm::formatv("{0} was {1}\n{0} is now {2}", pair.name, show(before), show(after));
  if (before.shape != after.shape)
    return text;
  double scale = run::scaleOf(before);
  for (auto [index, old, now] : llvm::enumerate(before.bits, after.bits)) {
    bool isOtherZero = before.element.isFloat() &&
                       run::numberOf(before.element, old) == run::numberOf(before.element, now);
    bool isAllowed = isOtherZero
                         ? allowsOtherZero
                         : allowsRounding && run::roundsAlike(before.element, old, now, scale);
    if (before.states[index] != run::State::Defined ||
        (after.states[index] == run::State::Defined && (old == now || isAllowed)))
      continue;
    auto element = [&](const Value &array) {
      return show(arrayOf(valueOf(array.element, array.elements[index])));
    };
    return text + (index < maxShownElements
                       ? ""
                       : llvm::formatv("\nelement {0} was {1}, and is now {2}", index,
                                       element(pair.before), element(pair.after))
                             .str());
  }
  return "";
}

std::string listEvents(const Outcome &outcome) {
  std::string list;
  for (const Outcome::Event &event : llvm::ArrayRef(outcome.events).take_front(maxShownElements))
    list += (list.empty() ? "" : ", ") + event.name;
  return list.empty() ? "nothing" : list;
}

} // namespace

Term refines(const Outcome &before, const Outcome &after) {
  if (!haveSameEvents(before, after) || before.aliases != after.aliases)
    return before.isUndefined;
  z3::expr_vector claims(terms());
  claims.push_back(no(after.isUndefined));
  claims.push_back(same(before.failsAssertion, after.failsAssertion));
  for (auto [old, now] : llvm::zip(before.events, after.events))
    claims.push_back(same(old.happens, now.happens));
  for (const Pair &pair : pairsOf(before, after)) {
    claims.push_back(either(no(pair.counts), truth(pair.before.shape == pair.after.shape)));
    for (auto [old, now] : llvm::zip(pair.before.elements, pair.after.elements))
      claims.push_back(either(
          no(pair.counts), either(old.isPoison, both(no(now.isPoison), same(old.term, now.term)))));
  }
  return either(before.isUndefined, z3::mk_and(claims));
}

std::string describeDifference(const Outcome &before, const Outcome &after, bool allowsRounding) {
  if (after.isUndefined.is_true())
    return "it was defined\nnow " + after.undefinedness;
  if (!z3::eq(before.failsAssertion, after.failsAssertion))
    return before.failsAssertion.is_true() ? "an assertion failed\nnow none does"
                                           : "it ran to its end\nnow an assertion fails";
  if (!haveSameEvents(before, after))
    return "it called " + listEvents(before) + "\nit now calls " + listEvents(after);
  for (const Pair &pair : pairsOf(before, after))
    if (std::string change = pair.counts.is_true()
                                 ? describeChange(pair, allowsRounding || before.mayRoundOtherwise,
                                                  before.mayRoundOtherwise)
                                 : "";
        !change.empty())
      return change;
  return "";
}

std::string describeInputs(Inputs &inputs) {
  std::string text;
  for (const auto &[name, type] : inputs.names)
    text += "given " + name + " = " + show(arrayOf(inputs.get(name, type))) + "\n";
  return text;
}

} // namespace mlird::engine::proof
