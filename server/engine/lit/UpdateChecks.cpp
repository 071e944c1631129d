#include "engine/lit/Refit.h"
#include "engine/lit/Rewrite.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>
#include <set>

namespace mlird::engine::lit {
namespace {

/// A line that has less than this of a pattern is another line, and not that one changed.
constexpr double minLikeness = 0.5, strongLikeness = 0.75;
constexpr size_t maxCandidates = 5, maxInsertedLines = 30, maxDroppedLines = 30;

/// One way to mend a directive.
struct Repair {
  /// The text that takes the place of each line that changes: none, one or several lines.
  std::map<uint32_t, std::string> changes;
  double likeness = 0;
};

/// The test while it is being updated.
class Draft {
public:
  explicit Draft(Lines given) : real(std::move(given)), origins(real.size()) {
    std::iota(origins.begin(), origins.end(), 0);
  }

  void apply(const Repair &repair) {
    for (const auto &[line, text] : llvm::reverse(repair.changes)) {
      Lines fresh = linesOf(text);
      uint32_t origin = origins[line];
      origins.insert(origins.erase(origins.begin() + line), fresh.size(), origin);
      real.insert(real.erase(real.begin() + line), fresh.begin(), fresh.end());
    }
  }

  /// The text without the directives that were left failing, which would hide later failures.
  Lines toMatch(const CheckedOutput &output) const {
    Lines lines = real;
    for (uint32_t line = 0; line < lines.size(); ++line)
      if (left.contains(origins[line]) && output.directiveIn(lines[line]))
        output.mask(lines, line);
    return lines;
  }

  Lines real;
  /// The line of the old text that each comes from.
  std::vector<uint32_t> origins;
  /// By the line of the old text: why a failing directive stays.
  std::map<uint32_t, std::string> left;
};

/// Looks for the repairs of one directive that is missing from an output.
class Mender {
public:
  Mender(const Draft &draft, const CheckedOutput &output, const Matches &matches, uint32_t line)
      : draft(draft), output(output), text(output.text), line(line), failure(matches.at(line)),
        directive(*output.directiveIn(draft.real[line])) {
    for (const auto &[number, match] : llvm::make_range(matches.begin(), matches.find(line))) {
      CheckKind kind = output.directiveIn(draft.real[number])->kind;
      // A value's name means another value in the next function.
      if (kind == CheckKind::Label)
        for (const std::string &name : llvm::to_vector_of<std::string>(variables.keys()))
          if (!name.starts_with('$') && !directive.pattern.contains("[[" + name + "]]"))
            variables.erase(name);
      for (const auto &[name, value] : match.captures)
        variables[name] = value;
      if (match.outcome != Match::Found)
        continue;
      after = std::max(after, match.range.end);
      if (kind == CheckKind::Dag)
        taken.insert(output.lineOf(match));
    }
  }

  std::vector<Repair> findRepairs() {
    uint32_t last = text.lineOf(after);
    if (directive.kind == CheckKind::Same) {
      addRefit(directive, line, {after, text.lineRange(last).end}, {}, 0, minLikeness / 2);
    } else if (directive.kind == CheckKind::Count && failure.count > 0) {
      std::string now = draft.real[line];
      repairs.push_back(
          {{{line,
             now.replace(directive.name.data() - draft.real[line].data(), directive.name.size(),
                         (directive.prefix + "-COUNT-" + llvm::Twine(failure.count)).str())}},
           1});
    } else if (directive.kind == CheckKind::Next && after > 0) {
      mendChain(last + 1);
    } else if (directive.kind != CheckKind::Empty) {
      mendAnywhere();
    }
    return std::move(repairs);
  }

private:
  std::string withPattern(uint32_t number, const Directive &old, StringRef pattern) const {
    StringRef written = old.pattern.trim();
    return std::string(draft.real[number])
        .replace(written.data() - draft.real[number].data(), written.size(), pattern.str());
  }

  /// `repair` has what else must change. The new directives of `inserted` go above this one.
  void addRefit(const Directive &old, uint32_t number, Range range, Repair repair, double cost,
                double needed = minLikeness, const std::string &inserted = "") {
    Refitted fitted = refit(old, text.view(range), variables);
    if (fitted.likeness < needed ||
        (fitted.losesSymbol &&
         (output.anchorOf(old) || (old.kind == CheckKind::Label && isSymbolStillThere(old)))))
      return;
    repair.changes[number] = inserted + withPattern(number, old, fitted.pattern);
    repair.likeness = fitted.likeness - cost;
    repairs.push_back(std::move(repair));
  }

  /// Then its label fails because the passes have removed a function, and not for a new name.
  bool isSymbolStillThere(const Directive &label) const {
    std::string symbol =
        "@" + label.pattern.split('@')
                  .second.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; })
                  .str();
    return llvm::any_of(draft.real, [&](StringRef each) {
      StringRef code = each.split("//").first;
      return code.contains(symbol + "(") || code.contains(symbol + " ");
    });
  }

  /// In a run of `-NEXT`, a line may have changed, new ones may have come, or it may be gone.
  void mendChain(uint32_t first) {
    Variables before = variables;
    std::string inserted;
    for (uint32_t each = first; each <= first + maxInsertedLines && each < text.lineCount();
         ++each) {
      StringRef printed = text.view(text.lineRange(each)).trim();
      if (each == first || estimateLikeness(directive, printed) >= strongLikeness)
        addRefit(directive, line, text.lineRange(each), {}, 0.01 * (each - first),
                 each == first ? minLikeness / 2 : minLikeness, inserted);
      if (printed.empty() || directive.isLiteral)
        break;
      // With the comment's own indent, and without any code that stands before it.
      StringRef old = draft.real[line], lead = old.take_front(directive.name.data() - old.data());
      size_t code = lead.ltrim("/ \t").empty() ? 0 : old.find("//");
      inserted += withPattern(line, directive, patternOfLine(printed, variables)).substr(code);
    }
    variables = before;

    // A line is taken for gone only if a later directive fits its place better than it does.
    double toBeat =
        std::max(strongLikeness,
                 refit(directive, text.view(text.lineRange(first)), variables).likeness + 0.01);
    Repair dropping;
    for (uint32_t number = line;
         number < draft.real.size() && dropping.changes.size() <= maxDroppedLines; ++number) {
      std::optional<Directive> next = output.directiveIn(draft.real[number]);
      if (!next)
        continue;
      if (next->kind != CheckKind::Next && next->kind != CheckKind::Same)
        break;
      if (number > line && next->kind == CheckKind::Next)
        addRefit(*next, number, text.lineRange(first), dropping,
                 0.01 * double(dropping.changes.size()), toBeat);
      dropping.changes[number] = withoutDirective(draft.real[number], *next);
    }
  }

  /// Where the next directive matches if this one is left out.
  Offset findNextMatch() const {
    Lines lines = draft.toMatch(output);
    output.mask(lines, line);
    Matches later = output.matchAll(lines);
    for (const auto &[number, match] : llvm::make_range(later.upper_bound(line), later.end()))
      if (match.outcome == Match::Found && match.range.begin >= failure.range.begin &&
          output.directiveIn(lines[number])->kind != CheckKind::Dag)
        return match.range.begin;
    return text.size();
  }

  void mendAnywhere() {
    Range searched = failure.range;
    Offset nextMatch = findNextMatch();
    std::vector<std::pair<double, Range>> candidates;
    for (uint32_t each = text.lineOf(searched.begin); each <= text.lineOf(searched.end); ++each) {
      Range range = text.lineRange(each);
      range.begin = std::max(range.begin, searched.begin);
      if (range.begin < range.end && !taken.contains(each))
        candidates.emplace_back(
            estimateLikeness(directive, text.view(range)) + (range.begin < nextMatch), range);
    }
    std::ranges::stable_sort(candidates, std::greater(), [](auto &each) { return each.first; });
    for (auto [_, range] : ArrayRef(candidates).take_front(maxCandidates))
      addRefit(directive, line, range, {}, 0,
               range.begin < nextMatch ? minLikeness : strongLikeness);
  }

  const Draft &draft;
  const CheckedOutput &output;
  const Text &text;
  uint32_t line;
  const Match &failure;
  Directive directive;
  Variables variables;
  /// Where the matches so far end; and the lines that `-DAG` directives have.
  Offset after = 0;
  std::set<uint32_t> taken;
  std::vector<Repair> repairs;
};

class Updater {
public:
  Updater(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs)
      : request(request), outputs(outputs), text(request.text), draft(linesOf(request.text)) {}

  RewrittenChecks update() {
    for (const CheckedOutput &output : outputs)
      while (output.use.input && mendFirstFailure(output)) {
      }
    RewrittenChecks result{.text = llvm::join(draft.real, ""), .updated = updated};
    for (const auto &[line, reason] : draft.left)
      if (isAskedFor(line))
        result.left.push_back({text.lineRange(line), Code::TestFailure, reason});
    return result;
  }

private:
  bool isAskedFor(uint32_t origin) const { return text.lineRange(origin).touches(request.range); }

  bool mendFirstFailure(const CheckedOutput &output) {
    Matches matches = output.match(draft.toMatch(output));
    auto failing = llvm::find_if(matches, [](const auto &each) { return each.second.fails(); });
    if (failing == matches.end())
      return false;
    uint32_t line = failing->first, origin = draft.origins[line];
    std::string name = output.directiveIn(draft.real[line])->name.str();
    if (failing->second.outcome == Match::Forbidden)
      draft.left[origin] = name + " now fails; only you can judge whether that is right";
    else if (std::optional<StringRef> variable = findLostVariable(output, line))
      draft.left[origin] = name + " uses [[" + variable->str() + "]], whose line is left failing";
    else if (!isAskedFor(origin) || !mended.insert(origin).second)
      draft.left[origin] = name + " cannot match for every RUN line that reads it";
    else if (std::string reason =
                 mend(output, Mender(draft, output, matches, line).findRepairs(), origin);
             !reason.empty())
      draft.left[origin] = name + reason;
    return true;
  }

  /// A variable that the directive on `line` uses, and that a directive which stays failing sets.
  std::optional<StringRef> findLostVariable(const CheckedOutput &output, uint32_t line) const {
    llvm::StringMap<bool> isLost;
    for (uint32_t each = 0; each <= line; ++each)
      if (std::optional<Directive> directive = output.directiveIn(draft.real[each]))
        for (const syntax::PatternPart &part : syntax::splitPattern(*directive)) {
          if (part.kind == syntax::PatternPart::Definition)
            isLost[part.name] = draft.left.contains(draft.origins[each]);
          else if (each == line && part.kind == syntax::PatternPart::Use &&
                   isLost.lookup(part.name))
            return part.name;
        }
    return std::nullopt;
  }

  /// How many old directives match from `origin` on, up to the next failure.
  static size_t progressOf(const Draft &tried, const CheckedOutput &output, uint32_t origin) {
    std::set<uint32_t> passed;
    for (const auto &[line, match] : output.match(tried.toMatch(output))) {
      if (match.fails() && match.outcome != Match::Forbidden) {
        passed.erase(tried.origins[line]);
        break;
      }
      if (tried.origins[line] >= origin)
        passed.insert(tried.origins[line]);
    }
    return passed.size();
  }

  size_t failuresOf(const Draft &tried, const CheckedOutput &output) const {
    return llvm::count_if(output.matchAll(tried.real),
                          [](auto &each) { return each.second.fails(); });
  }

  /// Makes the repair that gets furthest; or says why none is made.
  std::string mend(const CheckedOutput &output, ArrayRef<Repair> repairs, uint32_t origin) {
    std::optional<Draft> best;
    std::pair<size_t, double> bestRank;
    for (const Repair &repair : repairs) {
      Draft tried = draft;
      tried.apply(repair);
      std::pair rank(progressOf(tried, output, origin), repair.likeness);
      if (rank.first > 0 && rank > bestRank)
        std::tie(best, bestRank) = std::pair(std::move(tried), rank);
    }
    if (!best)
      return " is like no line of the output; remove it if what it checked is meant to be gone";
    Lines old = draft.real;
    for (const CheckedOutput &other : outputs) {
      bool reads = llvm::any_of(llvm::enumerate(old), [&](auto each) {
        return draft.origins[each.index()] == origin && other.directiveIn(each.value());
      });
      if (&other != &output && reads &&
          (!other.use.input || failuresOf(*best, other) > failuresOf(draft, other)))
        return " is also read by the RUN line on line " + std::to_string(other.use.line + 1) +
               ", which the change would not fit";
    }
    if (best->real.size() != old.size() &&
        !keepsExpectations(llvm::join(old, ""), llvm::join(best->real, "")))
      return " stands between an expected- comment and its line";
    draft = std::move(*best);
    ++updated;
    return "";
  }

  const RewriteChecks &request;
  ArrayRef<CheckedOutput> outputs;
  Text text;
  Draft draft;
  /// Each directive is changed once at most.
  std::set<uint32_t> mended;
  uint32_t updated = 0;
};

} // namespace

RewrittenChecks updateChecks(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs) {
  return Updater(request, outputs).update();
}

} // namespace mlird::engine::lit
