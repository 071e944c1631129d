#pragma once

#include "features/Document.h"
#include "features/project/Projects.h"
#include "lsp/Connection.h"
#include <list>

namespace mlird::lsp {

inline constexpr char useToolCommand[] = "mlird.useTool";

json toJson(const Problem &problem, const Text &text, Encoding encoding, const std::string &uri);

/// A document as the client knows it, and the conversions between their ways to say where.
struct OpenDocument {
  Offset offsetOf(const json &position) const;
  Range rangeOf(const json &range) const;
  json toJson(Offset offset) const;
  json toJson(Range range) const;
  json toJson(ArrayRef<Edit> edits) const;
  json toJson(const Problem &problem) const;
  json locationOf(Range range) const { return {{"uri", uri}, {"range", toJson(range)}}; }

  std::string uri;
  int64_t version = 0;
  Encoding encoding = Encoding::Utf16;
  std::unique_ptr<features::Document> document;
  /// What the last run of a RUN line found. An edit clears it.
  std::vector<Problem> testFailures;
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
  /// Whether the client said, in `initializationOptions.commands`, that it presents this command.
  bool presents(const char *command) const { return llvm::count(clientCommands, command) > 0; }
  /// Does nothing unless the document is settled.
  void publishDiagnostics(const OpenDocument &open) const;
  /// Shows a message, which may hold the user's text.
  void showMessage(StringRef text) const;
  /// A path inside `scratchFolder` that has not been given out before.
  llvm::Expected<std::string> makeScratchPath(const llvm::Twine &name);
  json workspaceEdit(const OpenDocument &open, ArrayRef<Edit> edits) const;

  /// Handles a request about a position in a document.
  void onPositionRequest(const std::string &method,
                         std::function<json(OpenDocument &, Offset, const json &)> handler);
  void onDocumentRequest(const std::string &method,
                         std::function<json(OpenDocument &, const json &)> handler);

  /// The project of a file, as its settings are now. It waits briefly.
  std::shared_ptr<const features::Project> loadProject(StringRef path);
  /// Looks for changes of the settings, and gives each document its project.
  void refreshProjects();

  /// A request that a job will answer. Cancelling it destroys both.
  struct Pending {
    Reply reply;
    std::shared_ptr<void> job;
  };
  Pending &keepPending(Reply &reply) { return pending.emplace_back(std::move(reply)); }

  features::Toolkit &toolkit;
  features::Projects projects;
  Connection &connection;
  /// A folder for this server's files, which does not exist until it is needed.
  std::string scratchFolder;
  json clientCapabilities = json::object(), capabilities = json::object(),
       settings = json::object();
  Encoding encoding = Encoding::Utf16;
  std::map<std::string, OpenDocument> documents;

  std::list<Pending> pending;
  json clientCommands = json::array();
  unsigned scratchPaths = 0;

  /// The handlers of `workspace/executeCommand`, which get its first argument.
  std::map<std::string, std::function<void(const json &, Reply &)>> commands;
  /// Who is told of each cancelled request's id.
  std::vector<std::function<void(const json &)>> cancelListeners;
  /// Who is told of each edit, of each verdict, and of a document's closing.
  std::vector<std::function<void(OpenDocument &, const Edit &)>> editListeners;
  std::vector<std::function<void(OpenDocument &)>> verdictListeners, closeListeners;
  /// Who is told when the editor's settings change, and when documents or their projects may have.
  std::vector<std::function<void()>> settingsListeners, projectListeners;
};

/// The value, or else an answer with the error.
template <typename T>
T orFail(llvm::Expected<T> value) {
  if (!value)
    throw RequestError{requestFailed, llvm::toString(value.takeError())};
  return std::move(*value);
}

/// Empty unless it is a `file:` URI.
std::string pathOfUri(const std::string &uri);
/// The same for any scheme, such as `git:`, that names a file by its path.
std::string pathInUri(const std::string &uri);
std::string uriOfPath(const std::string &path);

template <typename T>
json orNull(const std::optional<T> &value) {
  return value ? json(*value) : json();
}

inline json markdown(const std::string &text) { return {{"kind", "markdown"}, {"value", text}}; }

/// Each adds some handlers, and their capabilities.
void addSynchronization(Workspace &workspace);
void addNavigation(Workspace &workspace);
void addPresentation(Workspace &workspace);
void addEditing(Workspace &workspace);
void addCodeActions(Workspace &workspace);
void addPreviews(Workspace &workspace);
void addTests(Workspace &workspace);
void addAmdgpu(Workspace &workspace);
void addBytecode(Workspace &workspace);
void addProjects(Workspace &workspace);

/// Takes the editor's folders from the parameters of `initialize`.
void readRoots(Workspace &workspace, const json &params);

} // namespace mlird::lsp
