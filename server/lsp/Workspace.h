#pragma once

#include "features/Document.h"
#include "lsp/Connection.h"

namespace mlird::lsp {

/// A document as the client knows it, and the conversions between their ways to say where.
struct OpenDocument {
  Offset offsetOf(const json &position) const;
  Range rangeOf(const json &range) const;
  json toJson(Offset offset) const;
  json toJson(Range range) const {
    return {{"start", toJson(range.begin)}, {"end", toJson(range.end)}};
  }
  json toJson(ArrayRef<Edit> edits) const;
  json toJson(const Problem &problem) const;
  json locationOf(Range range) const { return {{"uri", uri}, {"range", toJson(range)}}; }

  std::string uri;
  int64_t version = 0;
  Encoding encoding = Encoding::Utf16;
  std::unique_ptr<features::Document> document;
};

/// The state of one client's connection, which all handlers share.
struct Workspace {
  /// The document of a request's `textDocument`. Throws if it is not open.
  OpenDocument &documentOf(const json &params) { return find(params.at("textDocument").at("uri")); }
  OpenDocument &find(const std::string &uri);

  /// Whether a client capability, given as a JSON pointer, is there and not false.
  bool supports(const char *capability) const;
  /// Whether a client capability is a list with this entry.
  bool lists(const char *capability, const char *entry) const;
  json workspaceEdit(const OpenDocument &open, ArrayRef<Edit> edits) const;

  /// Handles a request about a position in a document.
  void onPositionRequest(const std::string &method,
                         std::function<json(OpenDocument &, Offset, const json &)> handler);
  void onDocumentRequest(const std::string &method,
                         std::function<json(OpenDocument &, const json &)> handler);

  features::Toolkit toolkit;
  Connection &connection;
  /// A folder for this server's files, which does not exist until it is needed.
  std::string scratchFolder;
  json clientCapabilities = json::object(), capabilities = json::object(),
       settings = json::object();
  Encoding encoding = Encoding::Utf16;
  std::map<std::string, OpenDocument> documents;

  /// Who is told of each edit, of each verdict, and of a document's closing.
  std::vector<std::function<void(OpenDocument &, const Edit &)>> editListeners;
  std::vector<std::function<void(OpenDocument &)>> verdictListeners, closeListeners;
  std::vector<std::function<void()>> settingsListeners;
};

/// Empty unless it is a `file:` URI.
std::string pathOfUri(const std::string &uri);
std::string uriOfPath(const std::string &path);

inline json markdown(const std::string &text) { return {{"kind", "markdown"}, {"value", text}}; }

/// Each adds some handlers, and their capabilities.
void addSynchronization(Workspace &workspace);
void addNavigation(Workspace &workspace);
void addPresentation(Workspace &workspace);
void addEditing(Workspace &workspace);
void addCodeActions(Workspace &workspace);
void addPreviews(Workspace &workspace);

} // namespace mlird::lsp
