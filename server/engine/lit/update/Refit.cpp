#include "engine/lit/update/Refit.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

using syntax::PatternPart;

/// The work grows with the square of a line's length.
constexpr size_t maxLineBytes = 2000;
/// The longest text that a wildcard other than `.*` is tried on.
constexpr size_t maxRegexBytes = 64;

/// One number is that much like any other, since a value is what changes most often.
constexpr double likenessOfNumbers = 0.5;

bool inWord(char c) { return llvm::isAlnum(c) || c == '_'; }
/// How much a plain token says of which line is meant.
int weightOf(StringRef token) {
  return inWord(token.front()) ? 2 + std::min<int>(token.size(), 6) : 1;
}
bool isNumber(StringRef token) {
  token.consume_front("-");
  return !token.empty() && llvm::isDigit(token.front());
}

/// A token, wildcard or variable of a pattern.
struct Element {
  PatternPart::Kind kind;
  /// The white space before it, and itself.
  StringRef space, written;
  /// The text that it matches, or else its regular expression; or neither, for an unknown variable.
  std::string text;
  std::optional<llvm::Regex> regex;
  bool matchesAnything = false;

  bool isWildcard() const { return kind != PatternPart::Plain && kind != PatternPart::Use; }
  /// How much it says of which line is meant.
  int weight() const {
    if (kind == PatternPart::Plain)
      return weightOf(written);
    return isWildcard() ? 0 : 2;
  }
};

std::vector<Element> elementsOf(const Directive &directive, const Variables &variables) {
  std::vector<Element> elements;
  StringRef space;
  llvm::StringSet<> defined;
  for (const PatternPart &part : syntax::splitPattern(directive)) {
    for (size_t at = 0; part.kind == PatternPart::Plain && at < part.written.size();) {
      space = part.written.substr(at).take_while(llvm::isSpace);
      at += space.size();
      if (StringRef token = tokenAt(part.written, at); !token.empty())
        at += elements.emplace_back(part.kind, std::exchange(space, ""), token, token.str())
                  .written.size();
    }
    if (part.kind == PatternPart::Plain)
      continue;
    Element &element = elements.emplace_back(part.kind, std::exchange(space, ""), part.written);
    if (part.kind == PatternPart::Definition)
      defined.insert(part.name);
    if (part.kind == PatternPart::Use && !defined.contains(part.name)) {
      if (const std::string *value = variables.valueOf(part.name))
        element.text = *value;
      continue;
    }
    element.kind = part.kind == PatternPart::Use ? PatternPart::Regex : part.kind;
    element.matchesAnything = part.regex == ".*" || part.regex == ".+";
    element.regex.emplace(
        ("^(" + (part.regex.empty() ? "[-0-9A-Za-z_%]+" : part.regex) + ")$").str());
  }
  return elements;
}

/// What becomes of an element, or for `Insert` of a token of the line.
enum Step : uint8_t { Start, Keep, Replace, Drop, Insert };

struct Move {
  Step step;
  /// Of the element; and the stretch of the line that it takes, with the space before it.
  size_t index, from, to;
};

/// Finds the best way from the start of a pattern to its end, along a line.
class Aligner {
public:
  Aligner(ArrayRef<Element> elements, StringRef line)
      : elements(elements), line(line), cells((elements.size() + 1) * (line.size() + 1)) {}

  std::vector<Move> align() {
    for (size_t at = 0; at < line.size(); at += tokenAt(line, at).size())
      cell(0, at).score = 0;
    for (size_t index = 0; index < elements.size(); ++index)
      for (size_t at = 0; at <= line.size(); ++at)
        if (cell(index, at).score > unreached)
          advance(index, at);
    // An end inside a word would check only half of it, unless the author chose that.
    size_t end = 0;
    for (size_t at = 1; at <= line.size(); ++at)
      if (const Cell &last = cell(elements.size(), at);
          (!isInsideWord(at) ||
           (last.step == Keep && elements.back().kind == PatternPart::Plain)) &&
          last.score > cell(elements.size(), end).score)
        end = at;
    std::vector<Move> path;
    for (size_t index = elements.size(), at = end; cell(index, at).step != Start;) {
      Cell last = cell(index, at);
      index -= last.step != Insert;
      path.push_back({last.step, index, last.from, std::exchange(at, last.from)});
    }
    std::ranges::reverse(path);
    return path;
  }

private:
  static constexpr int unreached = INT32_MIN / 2, scale = 100;
  struct Cell {
    int score = unreached;
    Step step = Start;
    uint32_t from = 0;
  };

  Cell &cell(size_t index, size_t at) { return cells[index * (line.size() + 1) + at]; }
  bool isInsideWord(size_t at) const {
    return at > 0 && at < line.size() && inWord(line[at - 1]) && inWord(line[at]);
  }
  size_t afterSpace(size_t at) const { return line.size() - line.substr(at).ltrim().size(); }

  /// The `splat` of `tensor.splat` is not that of a value `%splat`.
  bool isOnlyNamesake(size_t index, size_t at) const {
    return at > 0 && line[at - 1] == '%' && index > 0 &&
           elements[index].kind == PatternPart::Plain && elements[index - 1].written == ".";
  }

  void advance(size_t index, size_t at) {
    const Element &element = elements[index];
    auto offer = [&](Step step, size_t to, int gain) {
      int score = cell(index, at).score + gain;
      if (Cell &target = cell(index + (step != Insert), to); score > target.score)
        target = {score, step, static_cast<uint32_t>(at)};
    };
    size_t start = afterSpace(at), tokenEnd = start + tokenAt(line, start).size();
    bool joinsNext = index + 1 < elements.size() && elements[index + 1].space.empty() &&
                     elements[index + 1].kind != PatternPart::Plain;
    if (element.regex) {
      size_t last =
          element.matchesAnything ? line.size() : std::min(line.size(), start + maxRegexBytes);
      // The shortest match is likely what the author had in mind.
      bool isName = element.kind == PatternPart::Definition ||
                    (index > 0 && element.space.empty() && elements[index - 1].written == "%");
      for (size_t end = start + isName; end <= last; ++end)
        if (element.matchesAnything || element.regex->match(line.slice(start, end)))
          offer(Keep, end,
                -static_cast<int>(line.slice(start, end).count(' ') *
                                  (element.kind == PatternPart::Definition ? scale : 1)));
    } else if (size_t end = start + element.text.size();
               !element.text.empty() && line.substr(start).starts_with(element.text) &&
               !isOnlyNamesake(index, start) &&
               (!isInsideWord(end) || joinsNext ||
                (element.kind == PatternPart::Plain && index + 1 == elements.size()))) {
      offer(Keep, end, element.weight() * scale);
    }
    // A pattern that only lost its end would accept any value there.
    if (index + 1 < elements.size() || start == line.size())
      offer(Drop, at, (element.kind == PatternPart::Definition ? -6 : -2) * scale);
    if (start == line.size() || isInsideWord(start))
      return;
    if (!element.isWildcard())
      offer(Replace, tokenEnd, (inWord(line[start]) == (element.weight() > 1) ? -1 : -2) * scale);
    if (index > 0)
      offer(Insert, tokenEnd, -scale);
  }

  ArrayRef<Element> elements;
  StringRef line;
  std::vector<Cell> cells;
};

/// Writes the pattern for a path.
class Speller {
public:
  /// Ways to make a pattern say more, so that it does not match the old line too.
  struct Strictness {
    bool takesWordAfter = false, takesWordBefore = false, tightensWildcards = false;
  };

  Speller(const Directive &directive, ArrayRef<Element> elements, ArrayRef<Move> path,
          StringRef line, const Variables &variables, const Naming &naming, bool isWholeLine)
      : elements(elements), path(path), line(line), variables(variables), naming(naming),
        isLiteral(directive.isLiteral), isWholeLine(isWholeLine) {}

  Refitted spell(Strictness strictness) {
    result = {};
    size_t begin = afterSpace(path.front().from), end = path.back().to;
    if (isWholeLine || strictness.takesWordBefore)
      appendTokens(isWholeLine ? afterSpace(0) : startOfWordBefore(begin), begin);
    double kept = 0, all = 0;
    for (auto [position, move] : llvm::enumerate(path)) {
      const Element &element = elements[move.index];
      all += move.step == Insert ? 0 : element.weight();
      kept += move.step == Keep ? element.weight() : 0;
      if (move.step == Replace && isNumber(element.written) &&
          isNumber(line.substr(afterSpace(move.from))))
        kept += element.weight() * likenessOfNumbers;
      result.lostVariables += move.step == Drop && element.kind == PatternPart::Use;
      result.keepsVariable |= move.step == Keep && element.kind == PatternPart::Use;
      result.changedWords += move.step != Keep;
      if (move.step != Drop)
        appendMove(position, strictness.tightensWildcards);
    }
    if (isWholeLine)
      appendTokens(end, line.rtrim().size());
    else if (strictness.takesWordAfter && afterSpace(end) == line.size() && !isLiteral)
      result.pattern += "{{$}}";
    else if (strictness.takesWordAfter)
      appendTokens(end, endOfBrackets(endOfWordAfter(end)));
    else if (path.back().step == Replace)
      appendTokens(end, endOfBrackets(line[end - 1] == '-' ? endOfWordAfter(end) : end));
    result.likeness = all > 0 ? kept / all : 0;
    return result;
  }

  /// What this part of the line must have been for the old pattern to match it. The rest of the
  /// line may have changed too, as when each argument has a new type.
  std::string oldLine() const {
    size_t begin = isWholeLine ? 0 : startOfWordBefore(afterSpace(path.front().from));
    size_t end = isWholeLine ? line.size() : endOfBrackets(endOfWordAfter(path.back().to));
    std::string old = line.slice(begin, path.front().from).str();
    for (const Move &move : path) {
      const Element &element = elements[move.index];
      if (move.step == Keep)
        old += line.slice(move.from, move.to);
      else if (move.step != Insert)
        old += (element.space.empty() ? "" : " ") + (element.text.empty() ? "old" : element.text);
    }
    return old + line.slice(path.back().to, end).str();
  }

private:
  size_t afterSpace(size_t at) const { return line.size() - line.substr(at).ltrim().size(); }

  size_t startOfWordBefore(size_t at) const {
    while (at > 0 && !inWord(line[at - 1]))
      --at;
    while (at > 0 && (inWord(line[at - 1]) || line[at - 1] == '%'))
      --at;
    return afterSpace(at);
  }

  size_t endOfWordAfter(size_t at) const {
    for (bool isWord = false; at < line.size() && !isWord; at += tokenAt(line, at).size())
      isWord = inWord(line[at]);
    return at;
  }

  /// A last word that has become `vector` takes its `<4xf32>` along, and `2` its `.5`.
  size_t endOfBrackets(size_t at) const {
    if (at > 0 && llvm::isDigit(line[at - 1]) && line.substr(at).starts_with("."))
      return at + line.substr(at)
                      .take_while([](char c) { return inWord(c) || StringRef(".+-").contains(c); })
                      .size();
    for (int depth = 0; at < line.size() && (depth > 0 || line[at] == '<'); ++at)
      depth += (line[at] == '<') - (line[at] == '>' && line[at - 1] != '-');
    return at;
  }

  void appendToken(size_t at, Naming::Replaced replaced) {
    if (isLiteral)
      result.pattern += tokenAt(line, at);
    else
      naming.append(result.pattern, line, at, variables, replaced, result.uncaptured);
  }

  /// For text around what the author chose, where a value's name is of no interest.
  void appendTokens(size_t at, size_t end) {
    for (; at < end; at += tokenAt(line, at).size()) {
      if (at > 0 && line[at - 1] == '%' && !isLiteral)
        result.pattern += "{{[^ ,:]+}}";
      else
        appendToken(at, Naming::Nothing);
    }
  }

  void appendMove(size_t position, bool tightensWildcards) {
    const Move &move = path[position];
    const Element &element = elements[move.index];
    size_t start = afterSpace(move.from);
    const Element *before = position > 0 && path[position - 1].step == Keep
                                ? &elements[path[position - 1].index]
                                : nullptr;
    bool touchesWildcard = before && before->kind == PatternPart::Regex &&
                           before->matchesAnything && move.step != Insert && element.space.empty();
    if (start > move.from && position > 0 && !result.pattern.empty() && !touchesWildcard &&
        !(move.step == Keep && element.matchesAnything && element.space.empty()))
      result.pattern += move.step == Insert || element.space.empty() ? " " : element.space;
    if (move.step == Keep) {
      bool isName = before && before->written == "%" && !line.slice(start, move.to).contains(' ');
      if (tightensWildcards && isName && element.matchesAnything)
        result.pattern +=
            element.written.drop_back(4).str() + "[^ ]+" + element.written.take_back(2).str();
      else
        result.pattern += element.written;
      return;
    }
    bool replacesWord =
        move.step == Replace && element.kind == PatternPart::Plain && move.index > 0;
    bool namesOp = move.index == 0 ? move.step == Replace && element.kind == PatternPart::Plain
                                   : replacesWord && elements[move.index - 1].written == ".";
    bool isAssigned = move.index + 1 < elements.size() && elements[move.index + 1].written == "=";
    if (namesOp && !isAssigned && llvm::isAlpha(element.text.front())) {
      StringRef name = tokenAt(line, start);
      result.opDistance = double(name.edit_distance(element.text)) /
                          double(std::max(name.size(), element.text.size()));
    }
    appendToken(start, replacesWord && elements[move.index - 1].written == "%" ? Naming::Name
                       : move.step == Replace && element.kind == PatternPart::Use
                           ? Naming::Variable
                           : Naming::Nothing);
    if (move.step == Replace && element.kind == PatternPart::Use && !result.pattern.ends_with("]]"))
      ++result.lostVariables;
  }

  ArrayRef<Element> elements;
  ArrayRef<Move> path;
  StringRef line;
  const Variables &variables;
  const Naming &naming;
  bool isLiteral, isWholeLine;
  Refitted result;
};

} // namespace

std::optional<Refitted> refit(const Directive &directive, StringRef line,
                              const Variables &variables, const Naming &naming,
                              const llvm::FileCheckRequest &options) {
  if (line.size() > maxLineBytes || directive.pattern.size() > maxLineBytes)
    return std::nullopt;
  std::vector<Element> elements = elementsOf(directive, variables);
  std::vector<Move> path = Aligner(elements, line).align();
  if (path.empty())
    return std::nullopt;
  Speller speller(directive, elements, path, line, variables, naming, options.MatchFullLines);
  std::string old = speller.oldLine();
  for (Speller::Strictness strictness : {Speller::Strictness(),
                                         {.takesWordAfter = true},
                                         {.takesWordBefore = true},
                                         {.tightensWildcards = true},
                                         {true, true, true}}) {
    Refitted fitted = speller.spell(strictness);
    Variables known = variables;
    for (const std::string &value : fitted.uncaptured)
      known.define(naming.variableOf(value), value);
    Matcher matcher(withPattern(directive, fitted.pattern), known, options);
    if (!StringRef(fitted.pattern).trim().empty() && matcher.matches(line) && !matcher.matches(old))
      return fitted;
  }
  return std::nullopt;
}

double estimateLikeness(const Directive &directive, StringRef line) {
  double found = 0, all = 0;
  bool hasNumber = llvm::any_of(line, llvm::isDigit);
  for (const PatternPart &part : syntax::splitPattern(directive))
    for (size_t at = 0; part.kind == PatternPart::Plain && at < part.written.size();) {
      StringRef token = tokenAt(part.written, at);
      at += token.size();
      if (token.trim().empty())
        continue;
      double share = line.contains(token)           ? 1
                     : isNumber(token) && hasNumber ? likenessOfNumbers
                                                    : 0;
      all += weightOf(token);
      found += share * weightOf(token);
    }
  return all > 0 ? found / all : 0;
}

StringRef leadingWord(const Directive &directive) {
  for (const PatternPart &part : syntax::splitPattern(directive))
    for (size_t at = 0; part.kind == PatternPart::Plain && at < part.written.size();
         at += tokenAt(part.written, at).size())
      if (llvm::isAlpha(part.written[at]) && (at == 0 || part.written[at - 1] != '%'))
        return part.written.substr(at).take_while([](char c) { return inWord(c) || c == '.'; });
  return "";
}

bool isOnlyValues(const Directive &directive) {
  return leadingWord(directive).empty() && llvm::any_of(directive.pattern, llvm::isDigit) &&
         llvm::all_of(syntax::splitPattern(directive), [](const PatternPart &part) {
           return part.kind == PatternPart::Plain || part.kind == PatternPart::Regex;
         });
}

} // namespace mlird::engine::lit
