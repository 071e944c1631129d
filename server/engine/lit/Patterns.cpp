#include "engine/lit/Patterns.h"

#include "syntax/Scopes.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

using syntax::escapePattern;
using syntax::Item;
using syntax::Occurrence;
using syntax::Token;
using syntax::TokenKind;

class Writer {
public:
  Writer(const Counterpart &counterpart, const llvm::FileCheckRequest &options, Style style,
         llvm::StringSet<> &taken)
      : counterpart(counterpart), text(counterpart.tree.text()), function(*counterpart.function),
        options(options), style(style), taken(taken) {}

  Patterns write() {
    writeHeader();
    bool isAdjacent = true;
    size_t indent = options.NoCanonicalizeWhiteSpace ? 0 : text.indentAt(function.begin()).size();
    for (uint32_t line = counterpart.firstLine + 1; line <= counterpart.lastLine; ++line) {
      Range range = text.lineRange(line);
      range.begin += std::min(text.indentAt(range.begin).size(), indent);
      std::string pattern = patternOf(range);
      if (!pattern.empty())
        patterns.function.push_back(
            {isAdjacent ? CheckKind::Next : CheckKind::Plain, pattern, line});
      isAdjacent = !pattern.empty();
    }
    std::ranges::sort(patterns.aliases, {}, &Pattern::line);
    return std::move(patterns);
  }

private:
  void writeHeader() {
    uint32_t line = counterpart.firstLine;
    Range whole = text.lineRange(line);
    Offset nameEnd = function.rangeOf(*function.symbol()).end;
    nameEnd += text.pageFrom(nameEnd).starts_with("(");
    StringRef start = text.view({function.nameRange().begin, nameEnd});
    if (style.start == Style::LabelAfterNamesakes)
      passNamesakes(start);
    if (options.MatchFullLines) {
      whole.begin = options.NoCanonicalizeWhiteSpace ? whole.begin : function.begin();
      patterns.function.push_back({CheckKind::Plain, patternOf(whole), line});
      return;
    }
    patterns.function.push_back(
        {style.start == Style::NoLabel ? CheckKind::Plain : CheckKind::Label, escapePattern(start),
         line});
    if (std::string rest = patternOf({nameEnd, whole.end}); !StringRef(rest).trim().empty())
      patterns.function.push_back({CheckKind::Same, StringRef(rest).ltrim().str(), line});
  }

  void passNamesakes(StringRef start) {
    uint32_t from = 0;
    for (const auto &[_, match] : counterpart.matches)
      if (match.outcome == Match::Found && counterpart.isBefore(match))
        from = std::max(from, counterpart.output.lineOf(match) + 1);
    auto pass = [&](StringRef part, uint32_t line) {
      StringRef any = options.MatchFullLines ? "{{.*}}" : "";
      patterns.function.push_back(
          {CheckKind::Label, (any + escapePattern(part) + any).str(), line});
      from = line + 1;
    };
    if (const Item *outer = function.parent();
        outer->symbol() && text.lineOf(outer->begin()) >= from)
      pass(text.view({outer->nameRange().begin, outer->rangeOf(*outer->symbol()).end}),
           text.lineOf(outer->begin()));
    for (uint32_t line = from; line < counterpart.firstLine; ++line)
      if (text.view(text.lineRange(line)).contains(start))
        pass(start, line);
  }

  std::string newVariable(const std::string &wanted) {
    std::string name = wanted;
    for (unsigned number = 1; !taken.insert(name).second; ++number)
      name = wanted + "_" + std::to_string(number);
    return name;
  }

  /// A value may be used above its definition, and its name may be used again in another region.
  std::string patternOfValue(const Token &token, Occurrence definition) {
    auto [known, isNew] = variables.try_emplace(token.text);
    if (isNew)
      known->second = newVariable(variableFor(token.text));
    return "%[[" + known->second + (captured.insert(definition.ref).second ? ":[^ ,:]+]]" : "]]");
  }

  /// What stands for an alias where it is used.
  std::string patternOfAlias(const Token &token, const Item &definition) {
    // A location's alias comes after the function.
    if (definition.begin() > function.begin())
      return token.text.take_front().str() + "{{[a-zA-Z0-9_]+}}";
    if (auto known = variables.find(token.text); known != variables.end())
      return known->second;
    return variables[token.text] = captureAlias(token.text, definition);
  }

  std::string captureAlias(StringRef name, const Item &definition) {
    uint32_t line = text.lineOf(definition.begin());
    // FileCheck lets only one directive match a stretch of the output.
    for (const auto &[_, match] : counterpart.matches) {
      if (match.outcome != Match::Found || counterpart.output.lineOf(match) != line)
        continue;
      for (const auto &[variable, value] : match.captures)
        if (!style.spellsAliases && (value == name || value == name.drop_front()))
          return name.drop_back(value.size()).str() + "[[" + variable + "]]";
      return name.str();
    }
    std::string rest =
        patternOf({Offset(definition.begin() + name.size()), text.lineRange(line).end});
    // Only a variable with a `$` outlives a label.
    std::string start = style.spellsAliases
                            ? ""
                            : name.take_front().str() + "[[" + newVariable("$" + variableFor(name));
    patterns.aliases.push_back(
        {CheckKind::Dag, (start.empty() ? name.str() : start + ":.+]]") + rest, line});
    return start.empty() ? name.str() : start + "]]";
  }

  /// For a stretch that ends a line of the output.
  std::string patternOf(Range range) {
    std::string pattern;
    std::vector<Token> tokens = syntax::tokenize(text, range);
    if (!options.MatchFullLines)
      range.end = tokens.empty() ? range.begin : tokens.back().end();
    for (const Token &token : tokens) {
      Occurrence name = token.is(TokenKind::Value, TokenKind::Hash, TokenKind::Bang)
                            ? syntax::occurrenceAt(counterpart.tree, token.begin + 1)
                            : Occurrence();
      Occurrence definition =
          name && name.range() == token.range() ? syntax::resolve(name) : Occurrence();
      if (!definition)
        continue;
      pattern += escapePattern(text.view({range.begin, token.begin}));
      pattern += token.is(TokenKind::Value) ? patternOfValue(token, definition)
                                            : patternOfAlias(token, *definition.item);
      range.begin = token.end();
    }
    pattern += escapePattern(text.view(range));
    // Otherwise `i1` would match `i16`, and `%1` would match `%10`.
    bool mayGoOn = !tokens.empty() && (tokens.back().isWord("i1") || range.empty());
    return mayGoOn && !options.MatchFullLines ? pattern + "{{$}}" : pattern;
  }

  const Counterpart &counterpart;
  const Text &text;
  const Item &function;
  const llvm::FileCheckRequest &options;
  Style style;
  llvm::StringSet<> &taken;
  /// A value's variable, or an alias's whole pattern, by its name.
  llvm::StringMap<std::string> variables;
  llvm::SmallPtrSet<const syntax::Ref *, 16> captured;
  Patterns patterns;
};

} // namespace

std::string variableFor(StringRef name) {
  std::string variable =
      (name.size() < 2 || llvm::isDigit(name[1]) ? "V" : "") + name.drop_front().upper();
  std::ranges::replace_if(variable, [](char c) { return !llvm::isAlnum(c); }, '_');
  return variable;
}

Patterns patternsFor(const Counterpart &counterpart, const llvm::FileCheckRequest &options,
                     Style style, llvm::StringSet<> &taken) {
  return Writer(counterpart, options, style, taken).write();
}

} // namespace mlird::engine::lit
