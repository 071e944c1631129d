#pragma once

#include "document/Revision.h"
#include "lsp/Client.h"
#include "lsp/Protocol.h"

namespace mlird::lsp {

/// Markdown as it is or as plain text; nothing if it is empty.
std::optional<protocol::Markup> toMarkup(const std::string &markdown, bool takesMarkdown);

/// Converts between offsets in a text and the client's way to say where.
struct Places {
  Offset offsetOf(protocol::Position position) const;
  Range rangeOf(const protocol::Range &range) const;
  /// All of the text if there is no range.
  Range rangeOf(const std::optional<protocol::Range> &range) const;
  protocol::Position toLsp(Offset offset) const;
  protocol::Range toLsp(Range range) const { return {toLsp(range.begin), toLsp(range.end)}; }
  std::vector<protocol::TextEdit> toLsp(ArrayRef<Edit> edits) const;
  protocol::Diagnostic toLsp(const Problem &problem) const;
  protocol::Location locationOf(Range range) const { return {uri, toLsp(range)}; }
  protocol::WorkspaceEdit workspaceEdit(int64_t version, ArrayRef<Edit> edits) const;

  std::string uri;
  const Text &text;
  const Client &client;
};

/// A document as it was when a request came. A handler that waits still answers for that text.
struct View : Places {
  const Snapshot &snapshot() const { return revision.snapshot(); }
  protocol::WorkspaceEdit workspaceEdit(ArrayRef<Edit> edits) const {
    return Places::workspaceEdit(version, edits);
  }

  int64_t version;
  Revision revision;
};

} // namespace mlird::lsp
