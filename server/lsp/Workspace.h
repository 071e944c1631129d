#pragma once

#include "features/Addons.h"
#include "lsp/Connection.h"
#include "lsp/Uri.h"
#include "lsp/View.h"
#include "project/Projects.h"

namespace mlird::lsp {

/// For a message that may hold the user's text.
std::string withoutLinks(StringRef text);

/// A document that the client has opened.
struct OpenDocument {
  std::string uri;
  int64_t version = 0;
  /// Null once it is closed.
  std::shared_ptr<Document> document;
  /// Has it checked once its project has loaded.
  Task<> loading;
  /// Looks for the dialects that it names. Its diagnostics wait for that, for a moment.
  Task<> learning;
  /// How many edits it has had. Not every client's versions tell.
  uint64_t edits = 0;
  Offset lastEdited = 0;
  /// By the message of a compiler's complaint: the C++ that emits it.
  std::map<std::string, std::vector<protocol::RelatedInformation>> emitters;
};

/// The state of one client's connection, which all handlers share.
struct Workspace {
  /// Throws if it is not open.
  std::shared_ptr<OpenDocument> find(const std::string &uri) const;
  View viewOf(const OpenDocument &open) const;
  View viewOf(const protocol::DocumentId &id) const { return viewOf(*find(id.uri)); }
  /// The same once the document is parsed. Throws if it is closed before that.
  Task<View> parsedViewOf(protocol::DocumentId id) const;
  /// The same once its project has loaded too. Throws if it is edited before that.
  Task<View> loadedViewOf(protocol::DocumentId id) const;
  /// Until the document is parsed, this may be only the vicinity that tells what is at the
  /// position.
  Task<View> viewAround(protocol::PositionParams place) const;
  /// Lets other messages go first if the document is large, by default until the typing pauses.
  /// Throws if it is edited or closed meanwhile.
  Task<View> viewAtPause(protocol::DocumentId id,
                         std::optional<worker::milliseconds> time = std::nullopt) const;
  using Sweep = std::function<json(const View &)>;
  /// Answers a request. For a large document that is done off the main loop, where an edit ends it.
  Task<json> answerAside(protocol::DocumentId id, Sweep sweep);
  /// The same once the typing pauses.
  Task<json> answerAtPause(protocol::DocumentId id, Sweep sweep);

  /// For one that reads all of a document's syntax, and that editors send after every edit.
  template <typename Params, typename Handler>
  void onSweepingRequest(const std::string &method, Handler handler) {
    connection.onRequest<Params>(method, [this, handler](const Params &params) {
      return answerAtPause(params.textDocument,
                           [handler, params](const View &view) { return handler(view, params); });
    });
  }
  /// For a request about a `textDocument` that needs only its syntax, and not its project.
  /// `handler` takes a `View` and the parameters.
  template <typename Params, typename Handler>
  void onSyntaxRequest(const std::string &method, Handler handler) {
    connection.onRequest<Params>(method, [this, handler](const Params &params) {
      return callWith(parsedViewOf(params.textDocument), handler, params);
    });
  }
  /// For one that needs the project's docs, or the engine. `handler` may return a `Task`.
  template <typename Params, typename Handler>
  void onDocumentRequest(const std::string &method, Handler handler) {
    connection.onRequest<Params>(method, [this, handler](const Params &params) {
      return callWith(loadedViewOf(params.textDocument), handler, params);
    });
  }
  /// The same for one that needs only what is at a position, and its definition.
  template <typename Handler>
  void onLocalRequest(const std::string &method, Handler handler) {
    using Params = protocol::PositionParams;
    connection.onRequest<Params>(method, [this, handler](const Params &params) {
      return callWith(viewAround(params), handler, params);
    });
  }
  /// For `workspace/executeCommand`. `handler` takes the first argument, and may return a `Task`.
  template <typename Argument, typename Handler>
  void onCommand(const std::string &command, Handler handler) {
    commands[command] = [handler](const json &given) {
      return answerWith(handler(given.get<Argument>()));
    };
  }

  /// Does nothing unless the document is settled.
  void publishDiagnostics(const OpenDocument &open) const;
  /// Shows a message, which may hold the user's text.
  void showMessage(StringRef text) const;
  /// Has the editor open a file of ours, or else says where `what` is.
  void showFile(const std::string &path, StringRef what) const;
  /// Throws if the editor cannot.
  void applyEdit(const json &edit) const;
  /// One for each subject, such as a document's URI.
  void beginProgress(const std::string &subject, const char *title);
  void endProgress(const std::string &subject);
  /// A path inside `scratchFolder` that has not been given out before.
  llvm::Expected<std::string> makeScratchPath(const llvm::Twine &name);
  /// The project of a file, as its settings are now. It waits briefly.
  Task<std::shared_ptr<const project::Project>> loadProject(const std::string &path);
  /// Looks for changes of the settings, and gives each document its project.
  void refreshProjects();
  /// Checks a document with another project from now on.
  void moveToProject(OpenDocument &open, std::shared_ptr<const project::Project> project);
  /// Has the client ask again for what depends on projects.
  void announceProjectChange() const;
  worker::Pool &pool() const { return toolkit.pool; }

  Toolkit &toolkit;
  project::Projects &projects;
  const features::Addons &addons;
  Connection &connection;
  /// A folder for this server's files, which does not exist until it is needed.
  std::string scratchFolder;
  Client client;
  /// What `initialize` answers, and the editor's settings as it sent them.
  json capabilities = json::object(), settings = json::object();
  std::map<std::string, std::shared_ptr<OpenDocument>> documents;
  std::map<std::string, std::function<Task<json>(const json &)>> commands;
  std::map<std::string, std::string> progressTokens;
  unsigned scratchPaths = 0, progressCount = 0;
  /// Such answers take turns, as each needs a process.
  bool isAnsweringAside = false;

  /// Who is told of each edit, of each verdict, and of a document's closing.
  std::vector<std::function<void(OpenDocument &, const Edit &)>> editListeners;
  std::vector<std::function<void(OpenDocument &)>> verdictListeners, closeListeners;
  /// Who is told when the editor's settings change, and when documents or their projects may have.
  std::vector<std::function<void()>> settingsListeners, projectListeners;
  /// Each adds the open texts of another language, by path.
  std::vector<std::function<void(project::Unsaved &)>> otherTexts;

  Task<View> viewOnce(protocol::DocumentId id, bool (*isReady)(const Document &)) const;
  template <typename Handler, typename Params>
  static Task<json> callWith(Task<View> viewing, Handler handler, const Params &params) {
    View view = co_await viewing;
    co_return co_await answerWith(handler(view, params));
  }
};

} // namespace mlird::lsp
