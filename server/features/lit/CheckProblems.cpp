#include "features/lit/CheckProblems.h"

#include "features/lit/VacuousChecks.h"
#include "syntax/lit/Checks.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

using syntax::CheckDirective;
using syntax::CheckKind;
using syntax::Checks;

Range rangeIn(const Text &text, Range comment, StringRef part) {
  Offset begin = comment.begin + (part.data() - text.view(comment).data());
  return {begin, static_cast<Offset>(begin + part.size())};
}

/// The word that starts a comment, if it could be meant as a directive; and what follows it.
std::pair<StringRef, StringRef> splitLeadingWord(StringRef comment) {
  StringRef start = comment.ltrim("/ \t");
  StringRef word =
      start.take_while([](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
  bool isLoud = word.size() >= 2 && llvm::isUpper(word[0]) && !llvm::isLower(word[1]);
  return {isLoud ? word : "", start.drop_front(word.size())};
}

std::optional<Problem> findMisspelling(const Text &text, Range comment, ArrayRef<StringRef> valid) {
  auto [word, after] = splitLeadingWord(text.view(comment));
  if (word.size() < 4)
    return std::nullopt;
  Problem problem{rangeIn(text, comment, word), Code::MisspelledDirective};
  std::string meant;
  bool hasPattern =
      after.starts_with(" ") && llvm::any_of(ArrayRef<StringRef>{"[[", "{{", " %", " @"},
                                             [&](StringRef mark) { return after.contains(mark); });
  std::string fault = "is not a directive";
  if (StringRef modifier = "{LITERAL}";
      llvm::is_contained(valid, word) && after.starts_with_insensitive(modifier)) {
    problem.range.end += modifier.size() + after.drop_front(modifier.size()).starts_with(":");
    meant = (word + modifier + ":").str();
  } else if (llvm::is_contained(valid, word)) {
    // A bare prefix can start a sentence.
    auto endsWord = [&](StringRef suffix) { return !suffix.empty() && word.ends_with(suffix); };
    if (llvm::none_of(syntax::checkSuffixes, endsWord) && !after.ltrim().starts_with(":") &&
        !hasPattern)
      return std::nullopt;
    problem.range.end += after.ltrim().starts_with(":") ? after.find(':') + 1 : 0;
    meant = word.str() + ":";
    fault = after.ltrim().starts_with(":") ? fault : "lacks its colon";
  } else {
    std::vector<StringRef> similar =
        after.starts_with(":") || hasPattern ? similarWords(word, valid) : std::vector<StringRef>();
    // `CHECK2` is another prefix, that no RUN line uses now.
    auto digitsOf = [](StringRef name) {
      return llvm::to_vector(llvm::make_filter_range(name, llvm::isDigit));
    };
    if (similar.empty() || digitsOf(word) != digitsOf(similar.front()))
      return std::nullopt;
    meant = similar.front().str() + (hasPattern ? ":" : "");
  }
  problem.message = "FileCheck ignores this line: '" + text.slice(problem.range) + "' " + fault;
  problem.help = "Did you mean '" + meant + "'?";
  problem.payload = payload::Replacement{meant};
  return problem;
}

/// `CHECK-A` for `CHECK-A-NEXT`; and the word itself if it has no suffix of FileCheck's.
StringRef withoutSuffix(StringRef word) {
  for (StringRef suffix : llvm::drop_begin(syntax::checkSuffixes))
    if (word.consume_back(suffix))
      return word;
  return word.split("-COUNT-").first;
}

/// Judges the comments that start like a directive, and that no FileCheck reads.
class Strays {
public:
  Strays(const Text &text, const Checks &checks, ArrayRef<Range> comments)
      : text(text), checks(checks), comments(comments) {
    for (const std::string &prefix : checks.prefixes)
      for (StringRef suffix : syntax::checkSuffixes)
        names.push_back(prefix + suffix.str());
    likelyPrefixes.insert("CHECK");
    for (Range comment : comments) {
      auto [word, after] = splitLeadingWord(text.view(comment));
      if (after.starts_with(":") && withoutSuffix(word) != word)
        likelyPrefixes.insert(withoutSuffix(word));
      // A RUN line that was switched off.
      if (text.view(comment).contains("-check-prefix"))
        for (const syntax::Command &command : syntax::parseCommands(text.view(comment)))
          likelyPrefixes.insert_range(syntax::prefixesOf(command));
    }
  }

  void addTo(std::vector<Problem> &problems) const {
    std::vector<StringRef> valid(names.begin(), names.end());
    // If no RUN line reads the file, as with `RUN: true`, another test may give it to FileCheck.
    auto namesTest = [](const syntax::RunLine &line) {
      return StringRef(line.expanded).contains("%s");
    };
    bool knowsPrefixes =
        llvm::any_of(checks.runLines, namesTest) &&
        llvm::none_of(checks.runLines, [](const syntax::RunLine &line) {
          return line.isOpaque || line.isConditional || StringRef(line.expanded).contains("${");
        });
    for (Range comment : comments) {
      std::optional<Problem> problem = findRejected(comment);
      if (!problem)
        problem = findMisusedSuffix(comment);
      if (!problem && knowsPrefixes)
        problem = findDead(comment, /*isSure=*/true);
      if (!problem)
        problem = findMisspelling(text, comment, valid);
      if (!problem && knowsPrefixes)
        problem = findDead(comment, /*isSure=*/false);
      if (problem)
        problems.push_back(*problem);
    }
  }

private:
  std::optional<Problem> findRejected(Range comment) const {
    static const llvm::Regex twoSuffixes(
        "^-(NOT-(DAG|NEXT|SAME|EMPTY)|(DAG|NEXT|SAME|EMPTY)-NOT)$");
    auto [word, after] = splitLeadingWord(text.view(comment));
    for (StringRef prefix : checks.prefixes) {
      StringRef suffix =
          word.starts_with(prefix) && after.starts_with(":") ? word.substr(prefix.size()) : "";
      if (suffix.starts_with("-COUNT-") || (!suffix.empty() && twoSuffixes.match(suffix)))
        return Problem{rangeIn(text, comment, word), Code::BadDirective,
                       "FileCheck rejects '" + word.str() + "'",
                       suffix.starts_with("-COUNT-")
                           ? "The count must be a number from 1."
                           : "-NOT cannot be combined with another suffix."};
    }
    return std::nullopt;
  }

  /// FileCheck passes over a `-COUNT` with no number, and over two suffixes.
  std::optional<Problem> findMisusedSuffix(Range comment) const {
    auto [word, after] = splitLeadingWord(text.view(comment));
    StringRef first = word.ends_with("-COUNT") ? word.rsplit('-').first : withoutSuffix(word);
    StringRef prefix = withoutSuffix(first);
    bool lacksCount = word.ends_with("-COUNT") && prefix == first;
    if (!after.starts_with(":") || (prefix == first && !lacksCount) ||
        !llvm::is_contained(checks.prefixes, prefix))
      return std::nullopt;
    Problem problem{rangeIn(text, comment, word), Code::MisspelledDirective,
                    "FileCheck ignores this line: '" + word.str() + "' is not a directive",
                    lacksCount ? "It needs the count, as in '" + word.str() + "-2'."
                               : "A directive has one suffix at most."};
    if (!lacksCount)
      problem.payload = payload::Replacement{first.str()};
    return problem;
  }

  /// `TODO:` is no directive. One that `isSure` has a prefix that the file shows to be one.
  std::optional<Problem> findDead(Range comment, bool isSure) const {
    auto [word, after] = splitLeadingWord(text.view(comment));
    if (word.empty() || !(after.starts_with(":") || after.starts_with("{LITERAL}:")))
      return std::nullopt;
    Range range = rangeIn(text, comment, word);
    StringRef prefix = withoutSuffix(word);
    auto extends = [&](StringRef known) {
      return prefix.starts_with(known) && !llvm::isAlpha(prefix.substr(known.size()).str()[0]);
    };
    if (!isSure && word.starts_with("RUN-"))
      return Problem{range, Code::DeadDirective, "lit does not run this line: it runs only 'RUN:'"};
    if (isSure ? !likelyPrefixes.contains(prefix) || (prefix != word && isSlip(prefix))
               : !likelyPrefixes.contains(prefix) && !extends("CHECK") &&
                     llvm::none_of(checks.prefixes, extends))
      return std::nullopt;
    return Problem{range, Code::DeadDirective,
                   "this is never checked: no RUN line gives FileCheck the prefix '" +
                       prefix.str() + "'",
                   checks.prefixes.empty()
                       ? "No RUN line has FileCheck."
                       : "The prefixes in use are " + llvm::join(checks.prefixes, ", ") + "."};
  }

  bool isSlip(StringRef prefix) const {
    return !similarWords(prefix, llvm::to_vector_of<StringRef>(checks.prefixes)).empty();
  }

  const Text &text;
  const Checks &checks;
  ArrayRef<Range> comments;
  std::vector<std::string> names;
  llvm::StringSet<> likelyPrefixes;
};

/// Why FileCheck would reject a directive's pattern; or empty. `validRegexes` is a cache.
std::string faultOf(const CheckDirective &directive, llvm::StringSet<> &validRegexes) {
  if (directive.pattern.trim().empty() != (directive.kind == CheckKind::Empty))
    return directive.kind == CheckKind::Empty ? "takes no pattern" : "has no pattern";
  for (const syntax::PatternPart &part : syntax::splitPattern(directive)) {
    using enum syntax::PatternPart::Kind;
    if (part.kind == Unclosed)
      return ("has a '" + part.written.take_front(2) + "' that is not closed").str();
    if ((part.kind == Definition || part.kind == Use) &&
        (part.name.empty() || syntax::variableAtStart(part.name) != part.name))
      return "takes '" + part.written.str() +
             "' for a variable, and that is no name; write {{\\[\\[}} for the brackets";
    if (directive.kind == CheckKind::Label && (part.kind == Definition || part.kind == Use))
      return "cannot have a variable";
    if (std::string error; !part.regex.empty() && !validRegexes.contains(part.regex) &&
                           !llvm::Regex(part.regex).isValid(error))
      return "has a bad regular expression in '" + part.written.str() + "': " + error;
    validRegexes.insert(part.regex);
  }
  return "";
}

void addRejected(const Text &text, const Checks &checks, std::vector<Problem> &problems) {
  llvm::StringSet<> validRegexes;
  bool hasMatch = false;
  for (const CheckDirective &directive : checks.directives) {
    std::string fault = directive.isChained() && !hasMatch ? "has no directive before it to follow"
                                                           : faultOf(directive, validRegexes);
    hasMatch |= directive.kind != CheckKind::Not && directive.kind != CheckKind::Dag;
    if (!fault.empty())
      problems.push_back({rangeIn(text, directive.comment, directive.name), Code::BadDirective,
                          "FileCheck rejects this line: " + directive.name.str() + " " + fault});
  }
}

} // namespace

std::vector<Problem> findCheckProblems(const Snapshot &snapshot) {
  std::vector<Problem> problems;
  Checks checks(snapshot.tree(), snapshot.settings().lit.substitutions);
  for (auto [index, variable] : llvm::enumerate(checks.variables))
    if (!checks.definitionOf(index) && !llvm::is_contained(checks.predefined, variable.name))
      problems.push_back({variable.range, Code::UndefinedCheckVariable,
                          ("FileCheck has no variable '" + variable.name + "' here").str(),
                          ("Define it first, as in [[" + variable.name + ":.*]].").str()});
  if (!checks.runLines.empty())
    addRejected(snapshot.text(), checks, problems);

  llvm::append_range(problems, findVacuousChecks(snapshot, checks));

  std::vector<Range> strays = snapshot.tree().directives();
  llvm::erase_if(strays, [&](Range comment) {
    return std::ranges::binary_search(checks.directives, comment, {}, &CheckDirective::comment);
  });
  Strays(snapshot.text(), checks, strays).addTo(problems);
  return problems;
}

} // namespace mlird::features
