#include "engine/lit/Refit.h"

#include "engine/lit/Patterns.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

using syntax::PatternPart;

/// The work grows with the square of a line's length.
constexpr size_t maxLineBytes = 2000;
/// The longest text that a wildcard other than `.*` is tried on.
constexpr size_t maxRegexBytes = 64;

bool inWord(char c) { return llvm::isAlnum(c) || c == '_'; }

/// A word, or one other character. A name such as `c-1_i32` in `%c-1_i32` is one word.
StringRef tokenAt(StringRef text, size_t at) {
  bool isName = at > 0 && text[at - 1] == '%';
  StringRef word =
      text.substr(at).take_while([&](char c) { return inWord(c) || (isName && c == '-'); });
  return word.empty() ? text.substr(at, 1) : word;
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
      return inWord(written.front()) ? 2 + std::min<int>(written.size(), 6) : 1;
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
      element.text = variables.lookup(part.name);
      continue;
    }
    element.kind = part.kind == PatternPart::Use ? PatternPart::Regex : part.kind;
    element.matchesAnything = part.regex == ".*" || part.regex == ".+";
    element.regex.emplace(
        ("^(" + (part.regex.empty() ? "[-0-9A-Za-z_%]+" : part.regex) + ")$").str());
  }
  return elements;
}

/// A variable in place of a value or an alias that one holds, so that the check outlives
/// renumbering.
std::string spell(StringRef line, size_t at, const Variables &variables) {
  StringRef token = tokenAt(line, at);
  if (at > 0 && StringRef("%#!").contains(line[at - 1]))
    for (const auto &[name, value] : variables)
      if (value == token)
        return ("[[" + name + "]]").str();
  return token.str();
}

/// Appends the token at `at`, or the variable that holds it with its sigil.
void append(std::string &pattern, StringRef line, size_t at, const Variables &variables) {
  StringRef token = tokenAt(line, at);
  if (at > 0 && StringRef("%#!").contains(line[at - 1]) && pattern.ends_with(line[at - 1]))
    for (const auto &[name, value] : variables)
      if (value == line.substr(at - 1, token.size() + 1)) {
        pattern.replace(pattern.size() - 1, 1, ("[[" + name + "]]").str());
        return;
      }
  bool doubles = (token == "[" || token == "{") && pattern.ends_with(token);
  pattern += doubles ? "{{\\" + token.str() + "}}" : spell(line, at, variables);
}

/// Finds the best way from the start of a pattern to its end, along a line.
class Aligner {
public:
  Aligner(const Directive &directive, StringRef line, const Variables &variables)
      : elements(elementsOf(directive, variables)), line(line), variables(variables),
        isLiteral(directive.isLiteral), cells((elements.size() + 1) * (line.size() + 1)) {}

  Refitted align() {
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
    return spellPath(end);
  }

private:
  enum Step : uint8_t { Start, Keep, Replace, Drop, Insert };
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
               (!isInsideWord(end) || joinsNext ||
                (element.kind == PatternPart::Use) == (index + 1 < elements.size()))) {
      offer(Keep, end, element.weight() * scale);
    }
    offer(Drop, at, (element.kind == PatternPart::Definition ? -6 : -2) * scale);
    if (start == line.size() || isInsideWord(start))
      return;
    if (!element.isWildcard())
      offer(Replace, tokenEnd, (inWord(line[start]) == (element.weight() > 1) ? -1 : -2) * scale);
    if (index > 0)
      offer(Insert, tokenEnd, -scale);
  }

  Refitted spellPath(size_t end) {
    std::vector<std::tuple<Step, size_t, size_t>> path;
    for (size_t index = elements.size(), at = end; cell(index, at).step != Start;) {
      Cell last = cell(index, at);
      index -= last.step != Insert;
      at = last.from;
      path.emplace_back(last.step, index, at);
    }
    Refitted result;
    int kept = 0, all = 0;
    bool afterAnything = false;
    for (auto [step, index, at] : llvm::reverse(path)) {
      const Element &element = elements[index];
      size_t start = afterSpace(at);
      all += step == Insert ? 0 : element.weight();
      kept += step == Keep ? element.weight() : 0;
      result.losesSymbol |=
          step != Keep && step != Insert &&
          (element.written == "@" || (index > 0 && elements[index - 1].written == "@"));
      if (step == Drop)
        continue;
      bool touches = afterAnything && step != Insert && element.space.empty();
      afterAnything = step == Keep && element.kind == PatternPart::Regex && element.matchesAnything;
      if (start > at && !result.pattern.empty() && !touches)
        result.pattern += step == Insert || element.space.empty() ? " " : element.space;
      if (step == Keep || isLiteral)
        result.pattern += step == Keep ? element.written : tokenAt(line, start);
      else
        append(result.pattern, line, start, variables);
    }
    if (!path.empty() && std::get<Step>(path.front()) == Replace) {
      StringRef word = tokenAt(line, afterSpace(std::get<2>(path.front())));
      // `1` in place of `16` would match the old output too.
      if (!isLiteral && elements.back().written.starts_with(word) &&
          !line.substr(end).starts_with("<"))
        appendNextWord(result.pattern, end);
      else
        appendBrackets(result.pattern, end);
    }
    result.likeness = all > 0 ? double(kept) / all : 0;
    return result;
  }

  void appendNextWord(std::string &pattern, size_t at) const {
    if (at == line.size())
      pattern += "{{$}}";
    for (bool isWord = false; at < line.size() && !isWord; at += tokenAt(line, at).size()) {
      isWord = inWord(line[at]);
      append(pattern, line, at, variables);
    }
  }

  /// A last word that has become `vector` takes its `<4xf32>` along.
  void appendBrackets(std::string &pattern, size_t at) const {
    for (int depth = 0; at < line.size() && (depth > 0 || line[at] == '<');
         at += tokenAt(line, at).size()) {
      depth += (line[at] == '<') - (line[at] == '>' && line[at - 1] != '-');
      append(pattern, line, at, variables);
    }
  }

  std::vector<Element> elements;
  StringRef line;
  const Variables &variables;
  bool isLiteral;
  std::vector<Cell> cells;
};

} // namespace

Refitted refit(const Directive &directive, StringRef line, const Variables &variables) {
  if (line.size() > maxLineBytes || directive.pattern.size() > maxLineBytes)
    return {};
  return Aligner(directive, line, variables).align();
}

double estimateLikeness(const Directive &directive, StringRef line) {
  size_t found = 0, all = 0;
  for (const PatternPart &part : syntax::splitPattern(directive))
    for (size_t at = 0; part.kind == PatternPart::Plain && at < part.written.size();) {
      StringRef token = tokenAt(part.written, at);
      at += token.size();
      all += token.size();
      found += line.contains(token) ? token.size() : 0;
    }
  return all > 0 ? double(found) / double(all) : 0;
}

std::string patternOfLine(StringRef line, Variables &variables) {
  std::string pattern;
  size_t resultsEnd = line.starts_with("%") ? line.find(" = ") : 0;
  for (size_t at = 0; at < line.size(); at += tokenAt(line, at).size()) {
    if (at == 0 || at >= resultsEnd || line[at - 1] != '%') {
      append(pattern, line, at, variables);
      continue;
    }
    std::string name = variableFor(line.substr(at - 1, tokenAt(line, at).size() + 1));
    while (variables.contains(name))
      name += "_";
    variables[name] = tokenAt(line, at);
    pattern += "[[" + name + ":[^ ,:]+]]";
  }
  return pattern;
}

} // namespace mlird::engine::lit
