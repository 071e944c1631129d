#pragma once

#include "lsp/Fields.h"
#include "llvm/Support/LSP/Protocol.h"

// The parts of LSP that several handlers use. A struct that only one uses stands beside it.

namespace mlird::lsp::protocol {

using llvm::lsp::CompletionItemKind, llvm::lsp::DiagnosticSeverity, llvm::lsp::DiagnosticTag,
    llvm::lsp::InlayHintKind, llvm::lsp::InsertTextFormat, llvm::lsp::MessageType,
    llvm::lsp::SymbolKind, llvm::lsp::TextDocumentSyncKind;

struct Position {
  uint32_t line = 0, character = 0;
};
MLIRD_SENT(Position, line, character)
/// Some clients write "the end" as a huge number, and the start as a negative one.
inline void from_json(const json &in, Position &position) {
  auto read = [&](const char *field) {
    return static_cast<uint32_t>(std::clamp(in.at(field).get<double>(), 0.0, double(UINT32_MAX)));
  };
  position = {read("line"), read("character")};
}

struct Range {
  Position start, end;
};
MLIRD_SENT(Range, start, end)
MLIRD_RECEIVED(Range, start, end)

struct Location {
  std::string uri;
  Range range;
};
MLIRD_SENT(Location, uri, range)

/// Also any other object that names a document by its `uri`.
struct DocumentId {
  std::string uri;
};
MLIRD_SENT(DocumentId, uri)
MLIRD_RECEIVED(DocumentId, uri)

struct DocumentParams {
  DocumentId textDocument;
};
MLIRD_SENT(DocumentParams, textDocument)
MLIRD_RECEIVED(DocumentParams, textDocument)

struct PositionParams {
  DocumentId textDocument;
  Position position;
};
MLIRD_RECEIVED(PositionParams, textDocument, position)

/// Without a range, it is about the whole document.
struct RangeParams {
  DocumentId textDocument;
  std::optional<Range> range;
};
MLIRD_RECEIVED(RangeParams, textDocument, range)

struct TextEdit {
  Range range;
  std::string newText;
  std::optional<std::string> annotationId;
};
MLIRD_SENT(TextEdit, range, newText, annotationId)

struct VersionedDocumentId {
  std::string uri;
  int64_t version = 0;
};
MLIRD_SENT(VersionedDocumentId, uri, version)

struct DocumentEdit {
  VersionedDocumentId textDocument;
  std::vector<TextEdit> edits;
};
MLIRD_SENT(DocumentEdit, textDocument, edits)

struct ChangeAnnotation {
  std::string label;
  bool needsConfirmation = true;
};
MLIRD_SENT(ChangeAnnotation, label, needsConfirmation)

/// It has one of the first two.
struct WorkspaceEdit {
  std::optional<std::map<std::string, std::vector<TextEdit>>> changes;
  std::optional<std::vector<DocumentEdit>> documentChanges;
  std::optional<std::map<std::string, ChangeAnnotation>> changeAnnotations;
};
MLIRD_SENT(WorkspaceEdit, changes, documentChanges, changeAnnotations)

struct Markup {
  std::string value;
  const char *kind;
};
MLIRD_SENT(Markup, value, kind)

struct Command {
  std::string title, command;
  /// Each of ours has one, whose type depends on the command.
  std::array<json, 1> arguments;
};
MLIRD_SENT(Command, title, command, arguments)

struct RelatedInformation {
  Location location;
  std::string message;
};
MLIRD_SENT(RelatedInformation, location, message)

struct Diagnostic {
  Range range;
  DiagnosticSeverity severity;
  std::string code, message;
  std::optional<std::vector<DiagnosticTag>> tags;
  std::optional<std::vector<RelatedInformation>> relatedInformation;
  const char *source = "mlird";
};
MLIRD_SENT(Diagnostic, range, severity, code, message, tags, relatedInformation, source)

struct PublishDiagnostics {
  static constexpr char method[] = "textDocument/publishDiagnostics";
  std::string uri;
  /// Only of a document that is open.
  std::optional<int64_t> version;
  std::vector<Diagnostic> diagnostics;
};
MLIRD_SENT(PublishDiagnostics, uri, version, diagnostics)

struct ShowMessage {
  static constexpr char method[] = "window/showMessage";
  MessageType type;
  std::string message;
};
MLIRD_SENT(ShowMessage, type, message)

/// A string as an optional field, which is left out if the string is empty.
inline std::optional<std::string> ifAny(std::string text) {
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

} // namespace mlird::lsp::protocol
