#include "engine/lit/Patterns.h"
#include "engine/lit/Placement.h"
#include "engine/lit/Rewrite.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>

namespace mlird::engine::lit {
namespace {

/// RUN lines that make the same of the function, and a prefix that only they use.
struct Group {
  std::string prefix;
  std::vector<const Counterpart *> members;
};

/// The patterns in one string, by which to compare them.
std::string keyOf(const Counterpart &counterpart) {
  llvm::StringSet<> taken;
  Patterns patterns = patternsFor(counterpart, {}, {.spellsAliases = true}, taken);
  std::string key;
  for (const Pattern &pattern : llvm::concat<const Pattern>(patterns.aliases, patterns.function))
    key += pattern.text + "\n";
  return key;
}

class Writer {
public:
  Writer(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs,
         const syntax::Vocabulary &vocabulary)
      : request(request), source(request.text, vocabulary), lines(linesOf(request.text)),
        function(*source.itemAt(*request.function)) {
    for (const CheckedOutput &output : outputs) {
      counterparts.emplace_back(output, source, function, lines, vocabulary);
      llvm::append_range(prefixes, output.prefixes);
      // A line is a comment only if every FileCheck takes it for one.
      if (&output == outputs.begin())
        commentPrefixes = output.commentPrefixes;
      llvm::erase_if(commentPrefixes, [&](const std::string &prefix) {
        return !llvm::is_contained(output.commentPrefixes, prefix);
      });
    }
  }

  RewrittenChecks write() {
    chooseGroups();
    if (groups.empty())
      return {whyNoGroup()};
    chooseRemoved();
    if (std::string refusal = findLoss(); !refusal.empty())
      return {refusal};
    constexpr size_t maxPlaces = 4;
    for (size_t place = 0; place < maxPlaces; ++place)
      for (Style::Start start : {Style::Label, Style::LabelAfterNamesakes, Style::NoLabel})
        for (bool spellsAliases : {false, true})
          if (std::string text = compose({start, spellsAliases}, place); holds(text))
            return {.text = text};
    return {"new CHECK lines for this function would make other directives of the test fail"};
  }

private:
  std::vector<const Counterpart *> usersOf(StringRef prefix) const {
    std::vector<const Counterpart *> users;
    for (const Counterpart &each : counterparts)
      if (llvm::is_contained(each.output.prefixes, prefix))
        users.push_back(&each);
    return users;
  }

  Directive directiveOn(uint32_t line) const {
    return *syntax::readDirective(lines[line], prefixes, commentPrefixes);
  }

  /// If some RUN lines check the function already, the others are left as they are.
  void chooseGroups() {
    bool isChecked = llvm::any_of(counterparts, [](auto &each) { return !each.own.empty(); });
    auto rank = [&](const std::string &prefix) {
      std::vector<const Counterpart *> users = usersOf(prefix);
      return std::pair(users.size(), llvm::count_if(users.front()->own, [&](uint32_t line) {
                         return directiveOn(line).prefix == prefix;
                       }));
    };
    std::vector<std::string> ranked = prefixes;
    std::ranges::stable_sort(ranked, std::greater(), rank);
    for (const std::string &prefix : ranked) {
      std::vector<const Counterpart *> users = usersOf(prefix);
      auto isWanted = [&](const Counterpart *each) {
        return each->function && !covered.contains(each) && !(isChecked && each->own.empty());
      };
      if (llvm::all_of(users, isWanted) && llvm::all_equal(llvm::to_vector(llvm::map_range(
                                               llvm::make_pointee_range(users), keyOf)))) {
        groups.push_back({prefix, users});
        covered.insert(users.begin(), users.end());
      }
    }
  }

  std::string whyNoGroup() const {
    for (const Counterpart &each : counterparts)
      if (!each.output.use.input)
        return llvm::formatv("the RUN line on line {0} gives FileCheck nothing to check",
                             each.output.use.line + 1);
    return llvm::any_of(counterparts, std::mem_fn(&Counterpart::function))
               ? "RUN lines with the same prefix make different things of this function; give each "
                 "a prefix of its own"
               : "no RUN line prints this function: the passes remove or rename it";
  }

  /// The variables that the directives which go, or those which stay, define or use.
  llvm::StringSet<> variablesIn(bool areRemoved, bool areDefined) const {
    llvm::StringSet<> names;
    for (auto [number, line] : llvm::enumerate(lines))
      if (auto directive = syntax::readDirective(line, prefixes, commentPrefixes);
          directive && removed.contains(number) == areRemoved)
        syntax::forEachVariable(*directive, [&](StringRef name, bool defines) {
          if (defines == areDefined)
            names.insert(name);
        });
    return names;
  }

  void chooseRemoved() {
    for (const Counterpart *counterpart : covered)
      for (uint32_t line : counterpart->own)
        if (llvm::all_of(usersOf(directiveOn(line).prefix), [&](const Counterpart *user) {
              return covered.contains(user) && user->own.contains(line);
            }))
          removed.insert(line);
    // The stale check of an alias that only this function's checks used.
    llvm::StringSet<> ours = variablesIn(true, false), others = variablesIn(false, false);
    for (const Counterpart *counterpart : covered)
      for (const auto &[line, match] : counterpart->matches)
        if (match.outcome == Match::Missing &&
            directiveOn(line).pattern.ltrim().find_first_of("#!") == 0)
          syntax::forEachVariable(directiveOn(line), [&](StringRef name, bool defines) {
            if (defines && ours.contains(name) && !others.contains(name))
              removed.insert(line);
          });
  }

  /// What the test would no longer tell its author.
  std::string findLoss() const {
    for (const Counterpart *counterpart : covered) {
      llvm::StringMap<uint32_t> definitions;
      std::string loss;
      for (const auto &[line, match] : counterpart->matches) {
        if (match.outcome == Match::Forbidden &&
            (counterpart->isInside(match) || removed.contains(line)))
          return llvm::formatv("the {0} on line {1} now fails; judge that first",
                               directiveOn(line).name, line + 1);
        syntax::forEachVariable(directiveOn(line), [&](StringRef name, bool defines) {
          if (defines)
            definitions[name] = line;
          else if (definitions.contains(name) && removed.contains(definitions[name]) &&
                   !removed.contains(line))
            loss = llvm::formatv("line {0} uses [[{1}]], which this function's checks define",
                                 line + 1, name);
        });
        if (!loss.empty())
          return loss;
      }
    }
    return "";
  }

  /// What is to go above each line.
  struct Insertion {
    std::string aliases, label, function, trailer;
  };

  std::string spell(StringRef prefix, const Pattern &pattern, uint32_t place, bool isExact) const {
    StringRef suffix = syntax::checkSuffixes[static_cast<size_t>(pattern.kind)];
    // The patterns of a function's lines start in one column.
    size_t space = pattern.kind == CheckKind::Same  ? 4
                   : pattern.kind == CheckKind::Dag ? 1
                                                    : 7 - suffix.size();
    return (indentFor(place) + "// " + prefix + suffix + ":" +
            std::string(isExact ? 0 : space, ' ') + pattern.text + source.text().lineBreak())
        .str();
  }

  StringRef indentFor(uint32_t place) const {
    const Text &text = source.text();
    uint32_t line = text.lineOf(function.begin());
    return text.indentAt(
        text.lineRange(removed.contains(place) || place > line ? std::min(place, line) : place)
            .begin);
  }

  /// A `-NOT` looks only as far as the matches on either side of it, so one that looked at other
  /// functions too is repeated on the side where it would no longer.
  void repeatNots(const Counterpart &counterpart, uint32_t place, Insertion &insertion,
                  std::set<uint32_t> &repeated) const {
    llvm::StringSet<> lost = variablesIn(true, true);
    for (const auto &[line, match] : counterpart.matches) {
      if (match.outcome != Match::Absent || counterpart.isAfter(match) ||
          counterpart.output.text.lineOf(match.range.end) < counterpart.firstLine)
        continue;
      Directive directive = directiveOn(line);
      bool isOfValues = false;
      syntax::forEachVariable(directive,
                              [&](StringRef name, bool) { isOfValues |= lost.contains(name); });
      if (isOfValues || !repeated.insert(line).second)
        continue;
      std::string copy =
          (indentFor(place) + "// " +
           StringRef(directive.name.data(), directive.pattern.end() - directive.name.data()) +
           source.text().lineBreak())
              .str();
      if ((removed.contains(line) || line >= place) && counterpart.reachesAbove(match))
        insertion.label.insert(0, copy);
      if ((removed.contains(line) || line < place) && counterpart.reachesBelow(match))
        insertion.trailer += copy;
    }
  }

  /// A prefix that all the groups' RUN lines use, and no other; or empty.
  StringRef sharedPrefix() const {
    for (const std::string &prefix : prefixes)
      if (std::vector<const Counterpart *> users = usersOf(prefix);
          groups.size() > 1 && covered == std::set(users.begin(), users.end()))
        return prefix;
    return "";
  }

  std::string compose(Style style, size_t choice) const {
    std::map<uint32_t, Insertion> insertions;
    std::set<uint32_t> repeated;
    std::vector<const Counterpart *> all(covered.begin(), covered.end());
    llvm::StringSet<> reserved = variablesIn(false, false);
    for (const auto &defined : variablesIn(false, true))
      if (defined.getKey().starts_with("$"))
        reserved.insert(defined.getKey());
    // A name that other directives define before they use it is free.
    for (const auto &defined : variablesIn(false, true))
      if (!defined.getKey().starts_with("$") && style.start != Style::NoLabel)
        reserved.erase(defined.getKey());

    for (const Group &group : groups) {
      const Counterpart &first = *group.members.front();
      std::vector<uint32_t> places =
          placesForFunction(sharedPrefix().empty() ? group.members : all, lines, removed,
                            source.text().lineOf(function.begin()));
      uint32_t place = places[std::min(choice, places.size() - 1)];
      llvm::FileCheckRequest options;
      for (const Counterpart *member : group.members) {
        options.MatchFullLines |= member->output.options.MatchFullLines;
        options.NoCanonicalizeWhiteSpace |= member->output.options.NoCanonicalizeWhiteSpace;
      }
      bool isExact = options.MatchFullLines && options.NoCanonicalizeWhiteSpace;
      llvm::StringSet<> taken = reserved;
      Patterns patterns = patternsFor(first, options, style, taken);
      for (const Pattern &alias : patterns.aliases) {
        uint32_t above = placeForAlias(first, lines, removed, alias.line, place);
        insertions[above].aliases += spell(group.prefix, alias, above, isExact);
      }

      Insertion &insertion = insertions[place];
      ArrayRef<Pattern> body = patterns.function;
      if (style.start == Style::Label && body.front().kind == CheckKind::Label &&
          !sharedPrefix().empty())
        if (std::string label = spell(sharedPrefix(), body.front(), place, isExact);
            insertion.label.empty() || insertion.label.ends_with(label)) {
          insertion.label = insertion.label.empty() ? label : insertion.label;
          body = body.drop_front();
        }
      for (const Pattern &pattern : body)
        insertion.function += spell(group.prefix, pattern, place, isExact);
      for (const Counterpart *member : group.members)
        repeatNots(*member, place, insertion, repeated);
    }
    return joinLines(insertions);
  }

  std::string joinLines(const std::map<uint32_t, Insertion> &insertions) const {
    std::string text;
    for (uint32_t line = 0; line <= lines.size(); ++line) {
      if (auto found = insertions.find(line); found != insertions.end()) {
        const auto &[aliases, label, body, trailer] = found->second;
        text += (text.empty() || text.ends_with('\n') ? "" : source.text().lineBreak().str()) +
                aliases + label + body + trailer;
      }
      if (line < lines.size())
        text +=
            removed.contains(line) ? withoutDirective(lines[line], directiveOn(line)) : lines[line];
    }
    return text;
  }

  /// Whether the new directives match the function itself, and nothing fails that did not.
  bool holds(const std::string &text) const {
    Lines now = linesOf(text);
    for (const Counterpart &counterpart : counterparts) {
      const CheckedOutput &output = counterpart.output;
      if (output.use.input && !output.passes(now) && output.passes(lines))
        return false;
      if (!covered.contains(&counterpart))
        continue;
      size_t mayFail = llvm::count_if(counterpart.matches, [&](const auto &each) {
        return each.second.fails() && !removed.contains(each.first);
      });
      std::set<uint32_t> matched;
      for (const auto &[_, match] : output.matchAll(now))
        if (match.fails() && mayFail-- == 0)
          return false;
        else if (match.outcome == Match::Found)
          matched.insert(output.lineOf(match));
      if (!matched.contains(counterpart.firstLine) || !matched.contains(counterpart.lastLine))
        return false;
    }
    return keepsExpectations(request.text, text);
  }

  const RewriteChecks &request;
  syntax::Tree source;
  Lines lines;
  const syntax::Item &function;
  std::list<Counterpart> counterparts;
  std::vector<std::string> prefixes, commentPrefixes;
  std::vector<Group> groups;
  /// The members of the groups.
  std::set<const Counterpart *> covered;
  /// The lines of the directives that go.
  std::set<uint32_t> removed;
};

} // namespace

RewrittenChecks writeChecks(const RewriteChecks &request, ArrayRef<CheckedOutput> outputs,
                            const syntax::Vocabulary &vocabulary) {
  return Writer(request, outputs, vocabulary).write();
}

} // namespace mlird::engine::lit
