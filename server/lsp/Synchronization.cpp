// Keeps documents in step with the client, and publishes their diagnostics.

#include "lsp/Changes.h"
#include "lsp/Handlers.h"

namespace mlird::lsp {
namespace {

/// The first analysis of a text this large takes long enough to show.
constexpr size_t progressBytes = 256 * 1024;
/// After this long, a file is shown as it is judged without the dialects that are still being read.
constexpr std::chrono::seconds learningPatience(5);

class Synchronizer {
public:
  explicit Synchronizer(Workspace &workspace) : workspace(workspace) {}

  void open(const json &item) {
    StringRef text = textOf(item);
    std::string uri = item.at("uri");
    if (workspace.documents.contains(uri))
      forget(*workspace.find(uri));
    auto loading = workspace.loadProject(pathInUri(uri));
    OpenDocument &open =
        *(workspace.documents[uri] = std::make_shared<OpenDocument>(
              uri, versionOf(item, 0), std::make_shared<Document>(workspace.toolkit)));
    open.document->onVerdict = [this, &open] { publish(open); };
    if (text.size() > progressBytes)
      workspace.beginProgress(uri, "Verifying MLIR");
    forgetOnFailure(open, [&] {
      if (!loading.isRunning())
        return open.document->open(loading.take(), pathOfUri(uri), text);
      open.document->openUnchecked(workspace.projects.soFar(pathInUri(uri)), pathOfUri(uri), text);
      open.loading = checkOnceLoaded(open, std::move(loading));
    });
    for (auto &listener : workspace.projectListeners)
      listener();
  }

  void change(const json &params) {
    std::shared_ptr<OpenDocument> open = workspace.find(params.at("textDocument").at("uri"));
    forgetOnFailure(*open, [&] {
      open->document->finishParsing();
      open->version = versionOf(params["textDocument"], open->version);
      forEachEdit(
          params.at("contentChanges"),
          [&]() -> const Text & { return open->document->snapshot().text(); }, workspace.client,
          [&](Edit edit) { apply(*open, std::move(edit)); });
      if (open->document->isSettled())
        publish(*open);
    });
  }

  void close(OpenDocument &open) {
    workspace.connection.notify(protocol::PublishDiagnostics{open.uri});
    forget(open);
  }

private:
  /// A verdict from before the project has loaded would only flash wrong problems.
  Task<> checkOnceLoaded(OpenDocument &open,
                         Task<std::shared_ptr<const project::Project>> loading) {
    workspace.moveToProject(open, co_await loading);
    for (auto &listener : workspace.projectListeners)
      listener();
    workspace.announceProjectChange();
  }

  void apply(OpenDocument &open, Edit edit) {
    for (auto &listener : workspace.editListeners)
      listener(open, edit);
    ++open.edits;
    open.lastEdited = edit.range.begin;
    open.document->apply(std::move(edit));
  }

  void forgetOnFailure(OpenDocument &open, llvm::function_ref<void()> work) {
    if (std::optional<std::string> notice = tryToFollow(open.uri, work)) {
      close(open);
      workspace.showMessage(*notice);
    }
  }

  /// A request that is still being answered may keep the document for a moment longer.
  void forget(OpenDocument &open) {
    workspace.endProgress(open.uri);
    for (auto &listener : workspace.closeListeners)
      listener(open);
    open.loading = {};
    open.learning = {};
    std::exchange(open.document, nullptr)->onVerdict = nullptr;
    workspace.documents.erase(std::string(open.uri));
  }

  /// A new project reopens the document from the main loop, and it is published then.
  Task<> learnDialects(OpenDocument &open, std::vector<std::string> dialects) {
    workspace.beginProgress(open.uri, "Reading the project's dialects");
    auto project =
        co_await workspace.projects.learn(pathInUri(open.uri), dialects, learningPatience);
    if (project == open.document->snapshot().project())
      announce(open);
  }

  void publish(OpenDocument &open) {
    if (open.learning.isRunning())
      return;
    if (std::vector<std::string> dialects = open.document->lackingDialects();
        workspace.projects.mayFind(pathInUri(open.uri), dialects))
      open.learning = learnDialects(open, std::move(dialects));
    else
      announce(open);
  }

  void announce(OpenDocument &open) {
    workspace.publishDiagnostics(open);
    workspace.endProgress(open.uri);
    for (auto &listener : workspace.verdictListeners)
      listener(open);
  }

  Workspace &workspace;
};

} // namespace

void addSynchronization(Workspace &workspace) {
  workspace.capabilities["textDocumentSync"] = {
      {"openClose", true}, {"change", protocol::TextDocumentSyncKind::Incremental}};
  auto sync = std::make_shared<Synchronizer>(workspace);
  Connection &connection = workspace.connection;
  connection.onNotification<json>("textDocument/didOpen", [sync](const json &params) {
    sync->open(params.at("textDocument"));
  });
  connection.onNotification<json>("textDocument/didChange",
                                  [sync](const json &params) { sync->change(params); });
  connection.onNotification<protocol::DocumentParams>(
      "textDocument/didClose", [sync, &workspace](const protocol::DocumentParams &params) {
        sync->close(*workspace.find(params.textDocument.uri));
      });
}

} // namespace mlird::lsp
