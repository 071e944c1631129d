#include "engine/lit/Rewrite.h"
#include "engine/lit/update/Losses.h"
#include "engine/lit/update/Rewording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>
#include <set>

namespace mlird::engine::lit {
namespace {

/// The test while it is being updated.
struct Draft {
  explicit Draft(Lines given) : lines(std::move(given)), origins(lines.size()) {
    std::iota(origins.begin(), origins.end(), 0);
  }

  Draft with(const Rewording &rewording) const {
    Draft changed = *this;
    for (const auto &[line, text] : llvm::reverse(rewording.lines)) {
      Lines fresh = linesOf(text);
      changed.origins.insert(changed.origins.erase(changed.origins.begin() + line), fresh.size(),
                             origins[line]);
      changed.lines.insert(changed.lines.erase(changed.lines.begin() + line), fresh.begin(),
                           fresh.end());
    }
    return changed;
  }

  /// The lines of the old text whose directives fail, with how.
  std::map<uint32_t, Match::Outcome> failuresIn(const Matches &matches) const {
    std::map<uint32_t, Match::Outcome> failures;
    for (const auto &[line, match] : matches)
      if (match.fails())
        failures[origins[line]] = match.outcome;
    return failures;
  }

  Lines lines;
  /// The line of the old text that each comes from.
  std::vector<uint32_t> origins;
};

/// A function's directives for one RUN line, by their lines in the old text.
struct Span {
  uint32_t first, last;
  std::string symbol;

  bool holds(uint32_t line) const { return first <= line && line <= last; }
  /// Another RUN line's directives for the same function lie among these, or name it too.
  bool isSameFunction(const Span &other) const {
    return symbol.empty() || other.symbol.empty() ? holds(other.first) || other.holds(first)
                                                  : symbol == other.symbol;
  }
};

class Updater {
public:
  /// The functions in `barred` stay as they are.
  Updater(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs, ArrayRef<Span> barred)
      : request(request), outputs(outputs), barred(barred), text(request.text),
        draft(linesOf(request.text)) {}

  void update() {
    for (const CheckedOutput &output : outputs) {
      if (!output.use.input)
        continue;
      std::vector<Section> sections = findSections(output, draft.lines);
      Matches matches = output.matchAll(draft.lines);
      for (size_t index = 0; index < sections.size(); ++index) {
        if (!updateSection(output, sections[index], matches))
          continue;
        sections = findSections(output, draft.lines);
        matches = output.matchAll(draft.lines);
      }
    }
  }

  const RewriteChecks &request;
  ArrayRef<CheckedOutput> outputs;
  ArrayRef<Span> barred;
  Text text;
  Draft draft;
  uint32_t updated = 0;
  std::vector<Span> changed, stillFailing;
  /// By the line of the old text: why a failing directive stays.
  std::map<uint32_t, std::string> left;

private:
  /// True if it has changed the draft.
  bool updateSection(const CheckedOutput &output, const Section &section, const Matches &matches) {
    const auto failing = llvm::find_if(section.checks, [&](const Section::Check &check) {
      return matches.contains(check.line) && matches.at(check.line).fails();
    });
    if (failing == section.checks.end())
      return false;
    Span span{draft.origins[section.checks.front().line], draft.origins[section.checks.back().line],
              section.symbol().str()};
    if (!text.lineRange(span.first).joinedWith(text.lineRange(span.last)).touches(request.range) ||
        llvm::any_of(barred, [&](const Span &other) { return other.isSameFunction(span); }))
      return false;

    obstacle = {draft.origins[failing->line],
                failing->directive.name.str() +
                    " fails, and no change of this function's directives "
                    "was found that passes; write them anew"};
    if (section.header && !section.headerLine)
      obstacle.second =
          "this function is no longer in the output; remove its directives if that is meant";
    else if (mend(output, section, span, matches))
      return true;
    left.insert(obstacle);
    stillFailing.push_back(span);
    return false;
  }

  /// Where the matches above a section end, and the variables from there that it may use.
  static std::pair<Offset, Variables> startOf(const CheckedOutput &output, const Section &section,
                                              const Matches &matches) {
    llvm::StringSet<> used;
    for (const Section::Check &check : section.checks)
      syntax::forEachVariable(check.directive, [&](StringRef name, bool) { used.insert(name); });
    Offset begin = 0;
    Variables variables;
    for (StringRef definition : output.options.GlobalDefines)
      variables.define(definition.split('=').first, definition.split('=').second);
    for (const auto &[line, match] :
         llvm::make_range(matches.begin(), matches.lower_bound(section.checks.front().line))) {
      begin = match.outcome == Match::Found ? std::max(begin, match.range.end) : begin;
      // A value's name means another value in the next function.
      for (const auto &[name, value] : match.captures)
        if (name.starts_with('$') || used.contains(name))
          variables.define(name, value);
    }
    if (section.headerLine)
      begin = std::min(begin, output.text.lineRange(*section.headerLine).begin);
    return {begin, variables};
  }

  bool mend(const CheckedOutput &output, const Section &section, const Span &span,
            const Matches &matches) {
    auto [begin, variables] = startOf(output, section, matches);
    Naming naming(output, draft.lines, section);
    std::optional<Draft> mended;
    bool isFirst = true;
    findPlan(output, section, naming, begin, variables, [&](const Plan &plan) {
      if (std::optional<Loss> loss = findDoubtfulLoss(output, section, plan)) {
        obstacle = {draft.origins[loss->line], loss->reason};
        return true;
      }
      std::optional<Rewording> rewording =
          reword(output, draft.lines, section, naming, begin, variables, plan);
      if (!rewording)
        return false;
      Draft tried = draft.with(*rewording);
      std::map<uint32_t, Match::Outcome> failures = tried.failuresIn(output.matchAll(tried.lines));
      // To get round a `-NOT` by a larger change would hide what it is there to find.
      if (std::exchange(isFirst, false) && findForbidden(section, failures))
        return true;
      if (output.findRejected(tried.lines) ||
          !failsOnlyAsBefore(failures, draft.failuresIn(matches), span))
        return false;
      if (std::string reason = findHarm(output, tried, *rewording); !reason.empty()) {
        obstacle.second = reason;
        return true;
      }
      mended = std::move(tried);
      updated += rewording->count;
      return true;
    });
    if (!mended)
      return false;
    changed.push_back(span);
    draft = std::move(*mended);
    return true;
  }

  bool findForbidden(const Section &section, const std::map<uint32_t, Match::Outcome> &failures) {
    for (const Section::Check &check : section.checks)
      if (auto failure = failures.find(draft.origins[check.line]);
          check.directive.kind == CheckKind::Not && failure != failures.end() &&
          failure->second == Match::Forbidden) {
        obstacle = {failure->first, check.directive.name.str() +
                                        " now fails; only you can judge whether that is right"};
        return true;
      }
    return false;
  }

  /// Whether nothing fails in the span, and nothing new above it. What is below has yet to be
  /// updated.
  static bool failsOnlyAsBefore(const std::map<uint32_t, Match::Outcome> &now,
                                const std::map<uint32_t, Match::Outcome> &before,
                                const Span &span) {
    bool failedBelow = before.upper_bound(span.last) != before.end();
    return llvm::all_of(llvm::make_first_range(now), [&](uint32_t line) {
      return !span.holds(line) && (before.contains(line) || (line > span.last && failedBelow));
    });
  }

  /// What else a change would break; or empty.
  std::string findHarm(const CheckedOutput &output, const Draft &tried,
                       const Rewording &rewording) const {
    for (const CheckedOutput &other : outputs) {
      bool reads = llvm::any_of(rewording.lines, [&](const auto &change) {
        return other.directiveIn(draft.lines[change.first]).has_value();
      });
      if (&other != &output && reads &&
          (!other.use.input || tried.failuresIn(other.matchAll(tried.lines)).size() >
                                   draft.failuresIn(other.matchAll(draft.lines)).size()))
        return llvm::formatv(
            "the RUN line on line {0} reads these directives too, and the change would not fit it",
            other.use.line + 1);
    }
    if (tried.lines.size() != draft.lines.size() &&
        !keepsExpectations(llvm::join(draft.lines, ""), llvm::join(tried.lines, "")))
      return "these directives stand between an expected- comment and its line";
    return "";
  }

  /// Of the section at hand: a line of the old text, and what to say there if it is left.
  std::pair<uint32_t, std::string> obstacle;
};

} // namespace

RewrittenChecks updateChecks(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs) {
  std::vector<Span> barred;
  std::map<uint32_t, std::string> left;
  while (true) {
    Updater updater(request, outputs, barred);
    updater.update();
    left.merge(updater.left);
    // A function that still fails for one RUN line is not changed for another.
    bool isHalfDone = llvm::any_of(updater.stillFailing, [&](const Span &failing) {
      return llvm::any_of(updater.changed,
                          [&](const Span &each) { return each.isSameFunction(failing); });
    });
    if (isHalfDone) {
      llvm::append_range(barred, updater.stillFailing);
      continue;
    }
    RewrittenChecks result{.text = llvm::join(updater.draft.lines, ""), .updated = updater.updated};
    for (const auto &[line, reason] : left)
      result.left.push_back({updater.text.lineRange(line), Code::TestFailure, reason});
    return result;
  }
}

} // namespace mlird::engine::lit
