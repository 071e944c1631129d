#include "features/Outline.h"

#include "syntax/Dumps.h"
#include "text/Spelling.h"

namespace mlird::features {
namespace {

bool isLocationAlias(const Snapshot &snapshot, const Item &alias) {
  syntax::Lexer lexer(snapshot.text(), alias.range());
  lexer.next();
  lexer.next();
  return lexer.next().isWord("loc");
}

void addSymbols(const Snapshot &snapshot, const syntax::Region &region,
                std::vector<Symbol> &symbols) {
  for (const Item *item = region.first(); item; item = item->next) {
    bool listed = item->kind == ItemKind::Alias ? !isLocationAlias(snapshot, *item)
                                                : item->symbol() || item->traits().symbolTable;
    if (listed)
      symbols.push_back(describeSymbol(snapshot, *item));
    for (const auto &inner : item->regions)
      addSymbols(snapshot, *inner, listed ? symbols.back().children : symbols);
  }
}

void addMatches(std::vector<Symbol> symbols, StringRef container, StringRef query,
                std::vector<Symbol> &found) {
  for (Symbol &symbol : symbols) {
    std::vector<Symbol> children = std::exchange(symbol.children, {});
    symbol.detail = container;
    if (fuzzyScore(query, symbol.name))
      found.push_back(symbol);
    addMatches(std::move(children), symbol.name, query, found);
  }
}

} // namespace

Symbol describeSymbol(const Snapshot &snapshot, const Item &item) {
  if (item.kind == ItemKind::Alias) {
    StringRef name = item.refs.front().str();
    return {name.str(), "", name.starts_with("!") ? SymbolKind::Type : SymbolKind::Constant,
            item.range(), item.nameRange()};
  }
  bool isFunction = item.traits().known
                        ? snapshot.schema().flagsOf(item.opName()) & schema::IsFunction
                        : item.opName().ends_with("func") || !item.regions.empty();
  SymbolKind kind = item.traits().symbolTable ? SymbolKind::Module
                    : isFunction              ? SymbolKind::Function
                                              : SymbolKind::Variable;
  const Ref *symbol = item.symbol();
  if (!symbol || symbol->str().size() == 1)
    return {snapshot.text().slice(item.nameRange()), "", kind, item.range(), item.nameRange()};
  return {symbol->str().drop_front().str(), item.opName().str(), kind, item.range(),
          item.rangeOf(*symbol)};
}

std::vector<Symbol> outline(const Snapshot &snapshot) {
  std::vector<Symbol> symbols;
  for (const auto &chunk : snapshot.tree().chunks()) {
    std::string pass = syntax::dumpedPass(snapshot.tree(), *chunk);
    Range marker = snapshot.tree().markerOf(*chunk);
    if (!pass.empty())
      symbols.push_back(
          {pass, "", SymbolKind::Pass, marker.joinedWith(chunk->root.range()), marker});
    addSymbols(snapshot, chunk->region(), pass.empty() ? symbols : symbols.back().children);
  }
  return symbols;
}

std::vector<Symbol> findSymbols(const Snapshot &snapshot, StringRef query) {
  std::vector<Symbol> found;
  addMatches(outline(snapshot), "", query.ltrim('@'), found);
  return found;
}

} // namespace mlird::features
