#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

enum class SymbolKind : uint8_t { Module, Function, Variable, Type, Constant, Pass };

struct Symbol {
  std::string name, detail;
  SymbolKind kind;
  Range range, selection;
  std::vector<Symbol> children;
};

/// An item that has a symbol, is a module or is an alias, without its children.
Symbol describeSymbol(const Snapshot &snapshot, const Item &item);

/// Modules, symbols and aliases, as they are nested. Aliases of locations are left out.
std::vector<Symbol> outline(const Snapshot &snapshot);

/// The symbols of the outline that `query` abbreviates. The detail of each names its container.
std::vector<Symbol> findSymbols(const Snapshot &snapshot, StringRef query);

} // namespace mlird::features
