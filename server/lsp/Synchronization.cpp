// Keeps documents in step with the client, and publishes their diagnostics.

#include "lsp/Workspace.h"

#include "text/Limits.h"

namespace mlird::lsp {
namespace {

constexpr int incrementalSync = 2;

/// The first analysis of a text this large takes long enough to show.
constexpr size_t progressBytes = 256 * 1024;

/// The one edit that turns a text into another, so that a client that sends whole texts is fast
/// too.
Edit difference(const Text &text, StringRef now) {
  std::string old = text.str();
  size_t head = std::ranges::mismatch(old, now).in1 - old.begin();
  size_t tail =
      std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
      old.rbegin();
  return {{Offset(head), Offset(old.size() - tail)}, now.slice(head, now.size() - tail).str()};
}

/// Up to LSP 3.15 it could be null.
int64_t versionOf(const json &document, int64_t otherwise) {
  json version = document.value("version", json());
  return version.is_number() ? version.get<int64_t>() : otherwise;
}

class Synchronizer {
public:
  explicit Synchronizer(Workspace &workspace) : workspace(workspace) {}

  void open(const json &item) {
    const auto &text = item.at("text").get_ref<const std::string &>();
    std::string uri = item.at("uri");
    int64_t version = versionOf(item, 0);
    if (workspace.documents.contains(uri))
      forget(workspace.find(uri));
    std::shared_ptr<const features::Project> project = workspace.loadProject(pathInUri(uri));
    OpenDocument &open = workspace.documents[uri] = {uri, version, workspace.encoding};
    if (text.size() > progressBytes && workspace.supports("/window/workDoneProgress"))
      beginProgress(uri);
    forgetOnFailure(open, [&] {
      open.document = std::make_unique<features::Document>(
          workspace.toolkit, project, pathOfUri(uri), text, [this, &open] { publish(open); });
    });
    for (auto &listener : workspace.projectListeners)
      listener();
  }

  void change(const json &params) {
    OpenDocument &open = workspace.documentOf(params);
    open.version = versionOf(params["textDocument"], open.version);
    forgetOnFailure(open, [&] { edit(open, params); });
  }

  void edit(OpenDocument &open, const json &params) {
    for (const json &change : params.at("contentChanges")) {
      const auto &text = change.at("text").get_ref<const std::string &>();
      bool isWhole = !change.contains("range") || change["range"].is_null();
      Edit edit = isWhole ? difference(open.document->text(), text)
                          : Edit{open.rangeOf(change["range"]), text};
      if (size_t{open.document->text().size()} - edit.range.size() + edit.text.size() >
          maxTextBytes)
        throw RequestError{requestFailed, "it is " + tooLarge()};
      for (auto &listener : workspace.editListeners)
        listener(open, edit);
      open.document->apply(std::move(edit));
    }
    if (open.document->isSettled())
      publish(open);
  }

  void close(OpenDocument &open) {
    workspace.connection.notify(
        "textDocument/publishDiagnostics",
        {{"uri", open.uri}, {"version", open.version}, {"diagnostics", json::array()}});
    forget(open);
  }

private:
  /// After a lost edit our text is not the user's, and an edit made from it could damage theirs.
  void forgetOnFailure(OpenDocument &open, llvm::function_ref<void()> work) {
    std::string reason;
    try {
      return work();
    } catch (const std::bad_alloc &) {
      reason = "there is not enough memory for it";
    } catch (const json::exception &) {
      reason = "the editor sent a malformed edit";
    } catch (const RequestError &error) {
      reason = error.message;
    }
    std::string uri = open.uri;
    close(open);
    workspace.showMessage("mlird ignores " + uri + " until it is opened again: " + reason);
  }

  void forget(OpenDocument &open) {
    endProgress(open.uri);
    for (auto &listener : workspace.closeListeners)
      listener(open);
    workspace.documents.erase(std::string(open.uri));
  }

  void publish(OpenDocument &open) {
    workspace.publishDiagnostics(open);
    endProgress(open.uri);
    for (auto &listener : workspace.verdictListeners)
      listener(open);
  }

  void beginProgress(const std::string &uri) {
    std::string token = progressTokens[uri] = "mlird/analysis/" + std::to_string(nextToken++);
    workspace.connection.request("window/workDoneProgress/create", {{"token", token}});
    workspace.connection.notify(
        "$/progress",
        {{"token", token}, {"value", {{"kind", "begin"}, {"title", "Verifying MLIR"}}}});
  }

  void endProgress(const std::string &uri) {
    if (auto token = progressTokens.extract(uri))
      workspace.connection.notify("$/progress",
                                  {{"token", token.mapped()}, {"value", {{"kind", "end"}}}});
  }

  Workspace &workspace;
  std::map<std::string, std::string> progressTokens;
  unsigned nextToken = 0;
};

} // namespace

void addSynchronization(Workspace &workspace) {
  workspace.capabilities["textDocumentSync"] = {{"openClose", true}, {"change", incrementalSync}};
  auto sync = std::make_shared<Synchronizer>(workspace);
  Connection &connection = workspace.connection;
  connection.onNotification("textDocument/didOpen",
                            [sync](const json &params) { sync->open(params.at("textDocument")); });
  connection.onNotification("textDocument/didChange",
                            [sync](const json &params) { sync->change(params); });
  connection.onNotification("textDocument/didClose", [sync, &workspace](const json &params) {
    sync->close(workspace.documentOf(params));
  });
}

} // namespace mlird::lsp
