#include "lsp/answers/Reading.h"

#include "lsp/Uri.h"

namespace mlird::lsp {
namespace {

using features::Symbol;

struct Hover {
  std::optional<protocol::Markup> contents;
  protocol::Range range;
};
MLIRD_SENT(Hover, contents, range)

struct FoldingRange {
  uint32_t startLine, endLine;
  std::optional<uint32_t> startCharacter, endCharacter;
  std::optional<std::string> kind;
};
MLIRD_SENT(FoldingRange, startLine, endLine, startCharacter, endCharacter, kind)

protocol::SymbolKind kindOf(const Symbol &symbol) {
  using Ours = features::SymbolKind;
  using Theirs = protocol::SymbolKind;
  switch (symbol.kind) {
  case Ours::Module:
    return Theirs::Module;
  case Ours::Function:
    return Theirs::Function;
  case Ours::Variable:
    return Theirs::Variable;
  case Ours::Type:
    return Theirs::Class;
  case Ours::Constant:
    return Theirs::Constant;
  case Ours::Pass:
    break;
  }
  return Theirs::Event;
}

/// Each is its place in the legend below it.
enum class TokenType : uint8_t { Namespace, Function, Variable, Parameter, Label, Type, Macro };
constexpr std::array tokenTypes{"namespace", "function", "variable", "parameter",
                                "label",     "type",     "macro"};
enum TokenModifier : uint8_t { Declaration = 1 << 0, DefaultLibrary = 1 << 1 };
constexpr std::array tokenModifiers{"declaration", "defaultLibrary"};

TokenType typeOf(const features::SemanticToken &token) {
  using Ours = features::SemanticToken;
  switch (token.kind) {
  case Ours::Namespace:
    return TokenType::Namespace;
  case Ours::Op:
  case Ours::Symbol:
    return TokenType::Function;
  case Ours::Value:
    return TokenType::Variable;
  case Ours::Argument:
    return TokenType::Parameter;
  case Ours::Block:
    return TokenType::Label;
  case Ours::Type:
    return TokenType::Type;
  case Ours::Attribute:
    break;
  }
  return TokenType::Macro;
}

} // namespace

json hoverOf(const Places &places, const std::optional<features::Hover> &hover) {
  return hover ? json(Hover{toMarkup(hover->markdown, places.client.hoversMarkdown),
                            places.toLsp(hover->range)})
               : json();
}

json foldsOf(const Places &places, ArrayRef<features::Fold> folds) {
  std::vector<FoldingRange> list;
  for (const features::Fold &fold : folds) {
    auto [begin, end] = places.toLsp(fold.range);
    if (places.client.foldsOnlyLines && begin.line == end.line)
      continue;
    FoldingRange &out = list.emplace_back(begin.line, end.line);
    if (!places.client.foldsOnlyLines)
      std::tie(out.startCharacter, out.endCharacter) = std::pair(begin.character, end.character);
    if (fold.kind != features::Fold::Code)
      out.kind = fold.kind == features::Fold::Comment ? "comment" : "region";
  }
  if (list.size() > places.client.maxFolds) {
    // The longest are the outermost, and the most useful.
    std::ranges::stable_sort(list, std::greater(), [](const FoldingRange &each) {
      return each.endLine - each.startLine;
    });
    list.resize(places.client.maxFolds);
    std::ranges::stable_sort(list, {}, &FoldingRange::startLine);
  }
  return list;
}

protocol::Location locationOf(const Places &places, const features::Target &target) {
  if (const auto *range = std::get_if<Range>(&target))
    return places.locationOf(*range);
  const auto &[path, position] = std::get<features::FilePosition>(target);
  protocol::Position place{position.line, position.column};
  return {uriOfPath(path), {place, place}};
}

DocumentSymbol toLsp(const Places &places, const Symbol &symbol) {
  DocumentSymbol out{symbol.name, symbol.detail, kindOf(symbol), places.toLsp(symbol.range),
                     places.toLsp(symbol.selection)};
  if (!symbol.children.empty())
    out.children.emplace();
  for (const Symbol &child : symbol.children)
    out.children->push_back(toLsp(places, child));
  return out;
}

FlatSymbol toFlatSymbol(const Places &places, const Symbol &symbol) {
  return {symbol.name, symbol.detail, kindOf(symbol), places.locationOf(symbol.range)};
}

json TokenEncoder::legend() {
  return {{"tokenTypes", tokenTypes}, {"tokenModifiers", tokenModifiers}};
}

void TokenEncoder::add(const Places &places, const features::SemanticToken &token) {
  auto [begin, end] = places.toLsp(token.range);
  llvm::append_values(data, begin.line - last.line,
                      begin.character - (begin.line == last.line ? last.character : 0),
                      end.character - begin.character, static_cast<uint32_t>(typeOf(token)),
                      (token.isDefinition ? Declaration : 0) |
                          (token.kind == features::SemanticToken::Op ? DefaultLibrary : 0));
  last = begin;
}

} // namespace mlird::lsp
