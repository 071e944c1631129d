// A search by least cost, one directive at a time. A directive's choices depend on the variables
// that those before it have captured, so a plain diff of directives and lines would not do.

#include "engine/lit/update/Plans.h"

#include "engine/lit/update/Refit.h"

#include <deque>
#include <queue>
#include <set>

namespace mlird::engine::lit {
namespace {

// What each kind of edit costs. To move a directive is cheaper than to change it, and that is
// cheaper than to drop it, unless little of it would be left.
constexpr double moveCost = 0.9, insertionCost = 0.8, changeCost = 1, dropCost = 3;
constexpr double unlikenessCost = 2, otherOpCost = 1.3, captureCost = 0.3,
                 costPerLineSkipped = 0.005;
constexpr double lostVariableCost = 0.8;
/// If the best plan does not pass, one that costs much more would only find a way round that.
constexpr double maxDetour = 1;
/// A line that has less than this of a pattern is another line, unless it is the only one in reach.
constexpr double minLikeness = 0.5, minLikenessInChain = 0.25;
/// So many ways to place the directives above it are followed, for each directive.
constexpr unsigned beamWidth = 40;
constexpr size_t maxPlans = 12, maxCandidates = 8, maxInsertedLines = 30, maxShadowingLines = 2;

double costOf(const Refitted &fitted) {
  // Another op with other details, and no operand in common, is likely one that was there before.
  bool seemsUnrelated = fitted.opDistance > 0 && fitted.changedWords > 1 && !fitted.keepsVariable;
  return changeCost * (1 + seemsUnrelated) + unlikenessCost * (1 - fitted.likeness) +
         otherOpCost * fitted.opDistance + captureCost * double(fitted.uncaptured.size()) +
         lostVariableCost * fitted.lostVariables;
}

/// The first directives of a section, placed.
struct State {
  const State *previous = nullptr;
  /// That of the last of them.
  Fate fate;
  size_t placed = 0;
  double cost = 0;
  /// Where the matches in order end; those of a group of `-DAG`; and the latest one.
  Offset frontier = 0, groupEnd = 0, latest = 0;
  /// Whether the last directive that starts a line has gone.
  bool hasLostLine = false;
  std::shared_ptr<const Variables> variables;
};

class Search {
public:
  Search(const CheckedOutput &output, const Section &section, const Naming &naming, Offset begin)
      : output(output), text(output.text), section(section), naming(naming), begin(begin),
        expansions(section.checks.size() + 1) {}

  bool run(const Variables &variables, llvm::function_ref<bool(const Plan &)> accept) {
    push({.frontier = begin,
          .groupEnd = begin,
          .latest = begin,
          .variables = std::make_shared<Variables>(variables)});
    double costLimit = std::numeric_limits<double>::infinity();
    for (size_t plans = 0; !queue.empty() && plans < maxPlans;) {
      auto [cost, order, state, wantsEdits] = queue.top();
      queue.pop();
      if (cost > costLimit)
        break;
      if (wantsEdits) {
        addEdits(*state);
      } else if (state->placed == section.checks.size()) {
        if (accept(planOf(*state)))
          return true;
        ++plans;
        costLimit = std::min(costLimit, cost + maxDetour);
      } else if (expansions[state->placed] < beamWidth && seen.insert(keyOf(*state)).second) {
        ++expansions[state->placed];
        addMatches(*state);
        // Edits are slow to find, so they wait until nothing cheaper is left.
        queue.emplace(cost + changeCost, ++pushed, state, true);
      }
    }
    return false;
  }

private:
  const Directive &directiveAfter(const State &state) const {
    return section.checks[state.placed].directive;
  }
  bool isHeader(const State &state) const { return section.header == state.placed; }

  void push(State state) {
    const State &kept = states.emplace_back(std::move(state));
    queue.emplace(kept.cost, ++pushed, &kept, false);
  }

  static Plan planOf(const State &last) {
    Plan plan(last.placed);
    for (const State *state = &last; state->previous; state = state->previous)
      plan[state->placed - 1] = state->fate;
    return plan;
  }

  static size_t keyOf(const State &state) {
    return llvm::hash_combine(state.placed, state.frontier, state.groupEnd, state.latest,
                              state.hasLostLine, llvm::hash_combine_range(state.variables->all));
  }

  std::set<uint32_t> linesTakenBy(const State &last) const {
    std::set<uint32_t> taken;
    for (const State *state = &last; state; state = state->previous)
      if (const std::optional<Range> &range = state->fate.range)
        taken.insert({text.lineOf(range->begin), text.lineOf(range->end)});
    return taken;
  }

  static bool overlapsEarlier(const State &last, Range range) {
    for (const State *state = &last; state; state = state->previous)
      if (const std::optional<Range> &other = state->fate.range;
          other && other->begin < range.end && range.begin < other->end)
        return true;
    return false;
  }

  /// The stretch of the output that belongs to the next directive's part of the section.
  Range boundsFor(const State &state) const {
    if (!section.headerLine)
      return {begin, std::max(begin, section.end)};
    Range header = text.lineRange(*section.headerLine);
    if (isHeader(state))
      return header;
    return state.placed < *section.header ? Range{std::min(begin, header.begin), header.begin}
                                          : Range{header.begin, section.end};
  }

  /// The pieces of lines in which FileCheck would look for the next directive, or a little beyond.
  std::vector<Range> reachOf(const State &state) const {
    CheckKind kind = directiveAfter(state).kind;
    if (kind == CheckKind::Same)
      return {{state.latest, std::max(state.latest, text.lineAround(state.latest).end)}};
    Range bounds = boundsFor(state);
    Offset from = kind == CheckKind::Dag ? state.frontier : state.groupEnd;
    if (directiveAfter(state).isChained())
      from = text.lineAround(from).end + 1;
    if (!isHeader(state))
      bounds.begin = std::max(bounds.begin, from);
    return linesIn(bounds);
  }

  std::vector<Range> linesIn(Range range) const {
    std::vector<Range> pieces;
    for (Offset at = range.begin; at < range.end; at = pieces.back().end + 1)
      pieces.push_back({at, std::max(at, std::min(text.lineAround(at).end, range.end))});
    return pieces;
  }

  /// Goes on from a state with the next directive matched.
  void place(const State &state, Fate fate, const PatternMatch &match, double cost) {
    CheckKind kind = directiveAfter(state).kind;
    State next = state;
    next.previous = &state;
    next.fate = std::move(fate);
    next.fate.range = match.range;
    ++next.placed;
    next.cost += cost;
    next.latest = match.range.end;
    next.hasLostLine = false;
    bool followsMoved = kind == CheckKind::Same && state.latest != state.groupEnd;
    if (next.fate.kind != Fate::Moves && !followsMoved) {
      next.groupEnd = std::max(next.groupEnd, match.range.end);
      next.frontier = kind == CheckKind::Dag ? next.frontier : next.groupEnd;
    }
    if (!match.captures.empty() || !next.fate.uncaptured.empty()) {
      auto variables = std::make_shared<Variables>(withNewVariables(state, next.fate.uncaptured));
      for (const auto &[name, value] : match.captures)
        variables->define(name, value);
      next.variables = std::move(variables);
    }
    push(std::move(next));
  }

  /// Goes on from a state with the next directive matched nowhere.
  void pass(const State &state, Fate::Kind fate, double cost) {
    State next = state;
    next.previous = &state;
    next.fate = {fate};
    ++next.placed;
    next.cost += cost;
    if (fate == Fate::Stays)
      next.frontier = next.groupEnd;
    else
      next.hasLostLine |= directiveAfter(state).kind != CheckKind::Same;
    if (fate == Fate::Goes) {
      auto variables = std::make_shared<Variables>(*state.variables);
      syntax::forEachVariable(directiveAfter(state), [&](StringRef name, bool defines) {
        llvm::erase_if(variables->all,
                       [&](const auto &each) { return defines && each.first == name; });
      });
      next.variables = std::move(variables);
    }
    push(std::move(next));
  }

  Variables withNewVariables(const State &state, ArrayRef<std::string> uncaptured) const {
    Variables variables = *state.variables;
    for (const std::string &value : uncaptured)
      variables.define(naming.variableOf(value), value);
    return variables;
  }

  static unsigned countOf(const Directive &directive) {
    unsigned count = 1;
    if (directive.kind == CheckKind::Count)
      directive.name.rsplit('-').second.getAsInteger(10, count);
    return count;
  }

  /// Up to `most` matches one after the other, as one. `found` gets their number.
  std::optional<PatternMatch> findRepeated(const Matcher &matcher, ArrayRef<Range> pieces,
                                           unsigned most, unsigned &found) const {
    std::optional<PatternMatch> all;
    found = 0;
    for (Range piece : pieces)
      while (std::optional<PatternMatch> match =
                 found < most ? matcher.findIn(output, piece) : std::nullopt) {
        piece.begin = std::min(match->range.end, piece.end);
        match->range = all ? all->range.joinedWith(match->range) : match->range;
        all = match;
        ++found;
      }
    return all;
  }

  /// Adds the ways in which the next directive holds with its pattern as it is.
  void addMatches(const State &state) {
    const Directive &directive = directiveAfter(state);
    if (directive.kind == CheckKind::Not)
      return pass(state, Fate::Stays, 0);
    if (directive.kind == CheckKind::Same && state.hasLostLine)
      return pass(state, Fate::Goes, insertionCost);
    std::vector<Range> reach = reachOf(state);
    if (directive.kind == CheckKind::Empty) {
      if (!reach.empty() && reach.front().empty())
        place(state, {}, {reach.front()}, 0);
      return;
    }
    Matcher matcher(directive, *state.variables, output.options);
    if (unsigned found = 0; directive.kind == CheckKind::Count) {
      std::optional<PatternMatch> match = findRepeated(matcher, reach, countOf(directive), found);
      if (found == countOf(directive))
        place(state, {}, *match, 0);
      else if (match)
        place(state,
              {.kind = Fate::Changes, .pattern = directive.pattern.trim().str(), .count = found},
              *match, changeCost + unlikenessCost * (1 - double(found) / countOf(directive)));
      return;
    }
    std::set<uint32_t> taken = linesTakenBy(state);
    addMatchesInOrder(state, matcher, reach, taken);
    // A bare number would find itself in some other value.
    if (directive.kind == CheckKind::Same || isHeader(state) || isOnlyValues(directive))
      return;
    size_t moves = 0;
    for (Range line : linesIn(boundsFor(state)))
      if (auto match =
              taken.contains(text.lineOf(line.begin)) ? std::nullopt : matcher.findIn(output, line);
          match && (directive.kind != CheckKind::Dag || line.begin < state.frontier) &&
          ++moves <= maxCandidates)
        place(state, {Fate::Moves}, *match, moveCost + costPerLineSkipped * distance(state, line));
  }

  /// FileCheck takes the first match. A later one needs a new directive for each line in the way.
  void addMatchesInOrder(const State &state, const Matcher &matcher, ArrayRef<Range> reach,
                         const std::set<uint32_t> &taken) {
    CheckKind kind = directiveAfter(state).kind;
    bool isInChain = kind == CheckKind::Next && !startsChain(state);
    size_t inTheWay = 0, most = isInChain                ? maxInsertedLines
                                : kind == CheckKind::Dag ? 0
                                                         : maxShadowingLines;
    for (Range piece : reach) {
      std::optional<PatternMatch> match = matcher.findIn(output, piece);
      bool isFree = !match || !overlapsEarlier(state, match->range);
      if (match && isFree)
        place(state, {}, *match, insertionCost * double(inTheWay));
      inTheWay += isInChain ? !taken.contains(text.lineOf(piece.begin)) : match && isFree;
      if (inTheWay > most)
        break;
    }
  }

  /// Whether the next directive is a `-NEXT` whose chain has so far all gone or moved away.
  bool startsChain(const State &last) const {
    for (const State *state = &last; state->previous; state = state->previous) {
      const Directive &directive = directiveAfter(*state->previous);
      if (directive.kind == CheckKind::Same || directive.kind == CheckKind::Not)
        continue;
      if (state->fate.kind == Fate::Stays || state->fate.kind == Fate::Changes)
        return false;
      if (!directive.isChained())
        return true;
    }
    return false;
  }

  double distance(const State &state, Range line) const {
    return std::abs(double(text.lineOf(line.begin)) - text.lineOf(state.groupEnd));
  }

  /// Adds the ways in which the next directive changes or goes.
  void addEdits(const State &state) {
    const Directive &directive = directiveAfter(state);
    if (directive.kind == CheckKind::Not || directive.kind == CheckKind::Empty ||
        (directive.kind == CheckKind::Same && state.hasLostLine))
      return;
    // Of two equal directives the later one goes, since only a `-NOT` below the other can fail.
    if (!isHeader(state))
      pass(state, Fate::Goes, dropCost - 1e-4 * double(state.placed));
    bool isInChain = directive.kind == CheckKind::Next && !startsChain(state);
    std::vector<Range> reach = reachOf(state);
    std::set<uint32_t> taken = linesTakenBy(state);

    std::vector<Candidate> candidates;
    size_t skipped = 0;
    for (Range piece : reach) {
      // The rest of the line that the last directive has matched in is open to the next.
      if (taken.contains(text.lineOf(piece.begin)) &&
          (piece.begin != state.latest || directive.kind == CheckKind::Dag))
        continue;
      bool isOnly =
          skipped == 0 && (isInChain || directive.kind == CheckKind::Same || isHeader(state));
      double cost = (isInChain ? insertionCost : costPerLineSkipped) * double(skipped++);
      double guess = estimateLikeness(directive, text.view(piece));
      if (isOnly || guess >= minLikeness)
        candidates.push_back({piece, cost, isOnly ? minLikenessInChain : minLikeness,
                              isOnly ? 0 : cost + unlikenessCost * (1 - guess)});
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::guessedCost);
    for (const Candidate &candidate : ArrayRef(candidates).take_front(maxCandidates))
      addChange(state, candidate, reach);
  }

  struct Candidate {
    Range piece;
    /// That of getting there.
    double cost, minLikeness, guessedCost;
  };

  void addChange(const State &state, const Candidate &candidate, ArrayRef<Range> reach) {
    const Directive &directive = directiveAfter(state);
    auto [known, isNew] = refits.try_emplace(
        {state.placed, candidate.piece.begin, llvm::hash_combine_range(state.variables->all)});
    // A label can have no variable.
    if (isNew)
      known->second = refit(directive, text.view(candidate.piece),
                            directive.kind == CheckKind::Label ? Variables() : *state.variables,
                            naming, output.options);
    const std::optional<Refitted> &fitted = known->second;
    if (!fitted || fitted->likeness < candidate.minLikeness)
      return;
    Matcher matcher(withPattern(directive, fitted->pattern),
                    withNewVariables(state, fitted->uncaptured), output.options);
    unsigned found = 0;
    auto match = findRepeated(
        matcher, reach.drop_until([&](Range piece) { return piece == candidate.piece; }),
        countOf(directive), found);
    if (match && found == countOf(directive))
      place(state, {Fate::Changes, {}, fitted->pattern, found, fitted->uncaptured}, *match,
            candidate.cost + costOf(*fitted));
  }

  const CheckedOutput &output;
  const Text &text;
  const Section &section;
  const Naming &naming;
  Offset begin;

  std::deque<State> states;
  /// The cost, the order of arrival, a state, and whether its edits are due.
  using Waiting = std::tuple<double, size_t, const State *, bool>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
  size_t pushed = 0;
  std::vector<unsigned> expansions;
  std::set<size_t> seen;
  /// By the directive, the start of the piece, and the variables.
  std::map<std::tuple<size_t, Offset, size_t>, std::optional<Refitted>> refits;
};

} // namespace

bool findPlan(const CheckedOutput &output, const Section &section, const Naming &naming,
              Offset begin, const Variables &variables,
              llvm::function_ref<bool(const Plan &)> accept) {
  return Search(output, section, naming, begin).run(variables, accept);
}

} // namespace mlird::engine::lit
