#pragma once

#include "features/Folding.h"
#include "features/Hover.h"
#include "features/Navigation.h"
#include "features/Outline.h"
#include "features/SemanticTokens.h"
#include "lsp/View.h"

// What the features of any language have found in a text, in the form that the client takes.

namespace mlird::lsp {

json hoverOf(const Places &places, const std::optional<features::Hover> &hover);
json foldsOf(const Places &places, ArrayRef<features::Fold> folds);
protocol::Location locationOf(const Places &places, const features::Target &target);

/// With a `uri`, it is an item of the call hierarchy.
struct DocumentSymbol {
  std::string name, detail;
  protocol::SymbolKind kind;
  protocol::Range range, selectionRange;
  std::optional<std::vector<DocumentSymbol>> children;
  std::optional<std::string> uri;
};
MLIRD_SENT(DocumentSymbol, name, detail, kind, range, selectionRange, children, uri)

struct FlatSymbol {
  std::string name, containerName;
  protocol::SymbolKind kind;
  protocol::Location location;
};
MLIRD_SENT(FlatSymbol, name, containerName, kind, location)

DocumentSymbol toLsp(const Places &places, const features::Symbol &symbol);
FlatSymbol toFlatSymbol(const Places &places, const features::Symbol &symbol);

/// Writes each token's place as its distance from the one before.
struct TokenEncoder {
  static json legend();
  void add(const Places &places, const features::SemanticToken &token);

  std::vector<uint32_t> data;
  protocol::Position last;
};

} // namespace mlird::lsp
