#include "lsp/Workspace.h"

#include "document/Vicinity.h"
#include "features/diagnostics/Diagnostics.h"
#include "features/diagnostics/Flood.h"
#include "syntax/Dumps.h"
#include "worker/Aside.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::lsp {
namespace {

/// Some open documents have another project than before.
struct ProjectChanged {
  static constexpr char method[] = "mlird/projectChanged";
};
void to_json(json &out, ProjectChanged) { out = json::object(); }

struct Progress {
  static constexpr char method[] = "$/progress";
  struct Value {
    const char *kind;
    std::optional<std::string> title;
  };
  std::string token;
  Value value;
};
MLIRD_SENT(Progress::Value, kind, title)
MLIRD_SENT(Progress, token, value)

const RequestError overtaken{ErrorCode::ContentModified, "the document has changed"};

/// Tells whether a document has been edited or closed since this call.
auto watchForChange(std::shared_ptr<OpenDocument> open) {
  return [edits = open->edits, open] { return !open->document || open->edits != edits; };
}

} // namespace

std::shared_ptr<OpenDocument> Workspace::find(const std::string &uri) const {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw RequestError{ErrorCode::InvalidParams, "the document is not open: " + uri};
  return found->second;
}

View Workspace::viewOf(const OpenDocument &open) const {
  return {
      {open.uri, open.document->snapshot().text(), client}, open.version, Revision(*open.document)};
}

Task<View> Workspace::viewOnce(protocol::DocumentId id, bool (*isReady)(const Document &)) const {
  std::shared_ptr<OpenDocument> open = find(id.uri);
  uint64_t edits = open->edits;
  co_await pool().until([&] {
    return !open->document || (open->document->snapshot().isParsed() && isReady(*open->document));
  });
  if (!open->document || open->edits != edits)
    throw RequestError{ErrorCode::ContentModified, "the document changed while it was loading"};
  co_return viewOf(*open);
}

Task<View> Workspace::parsedViewOf(protocol::DocumentId id) const {
  return viewOnce(std::move(id), [](const Document &) { return true; });
}

Task<View> Workspace::loadedViewOf(protocol::DocumentId id) const {
  return viewOnce(std::move(id), [](const Document &document) { return document.isChecked(); });
}

Task<View> Workspace::viewAround(protocol::PositionParams place) const {
  std::shared_ptr<OpenDocument> open = find(place.textDocument.uri);
  if (const Snapshot &whole = open->document->snapshot();
      open->document->isChecked() &&
      (!whole.isParsed() || !syntax::linePrefixOf(whole.tree()).empty()))
    if (auto vicinity = vicinityOf(whole, viewOf(*open).offsetOf(place.position)))
      co_return View{{open->uri, vicinity->text(), client},
                     open->version,
                     Revision(*open->document, vicinity)};
  co_return co_await loadedViewOf(place.textDocument);
}

Task<View> Workspace::viewAtPause(protocol::DocumentId id,
                                  std::optional<worker::milliseconds> time) const {
  std::shared_ptr<OpenDocument> open = find(id.uri);
  auto isOvertaken = watchForChange(open);
  const Snapshot &snapshot = open->document->snapshot();
  // A sweep takes a core, and its start holds up a key, so a longer text needs a surer pause.
  worker::milliseconds pause(std::max(snapshot.text().lineCount() / 1000, 100U));
  if (snapshot.isLarge() && co_await pool().until(isOvertaken, time.value_or(pause)))
    throw RequestError(overtaken);
  co_return co_await parsedViewOf(id);
}

Task<json> Workspace::answerAside(protocol::DocumentId id, Sweep sweep) {
  std::shared_ptr<OpenDocument> open = find(id.uri);
  auto answer = [&] { return sweep(viewOf(*open)); };
  if (!open->document->snapshot().isLarge())
    co_return answer();
  auto isOvertaken = watchForChange(open);
  co_await pool().until([&] {
    return isOvertaken() || (!isAnsweringAside && open->document->snapshot().isParsed());
  });
  if (isOvertaken())
    throw RequestError(overtaken);
  llvm::SaveAndRestore turn(isAnsweringAside, true);
  // This lets the parser's thread end, which the copy could not wait for.
  open->document->snapshot().tree();
  auto running = worker::runAside(pool(), [&] { return encode(answer()); });
  co_await pool().until([&] { return !running.isRunning() || isOvertaken(); });
  if (isOvertaken())
    throw RequestError(overtaken);
  std::optional<std::string> encoded = running.take();
  co_return encoded ? alreadyEncoded(*encoded) : answer();
}

Task<json> Workspace::answerAtPause(protocol::DocumentId id, Sweep sweep) {
  co_await viewAtPause(id);
  co_return co_await answerAside(std::move(id), std::move(sweep));
}

void Workspace::publishDiagnostics(const OpenDocument &open) const {
  if (!open.document->isSettled())
    return;
  Places places{open.uri, open.document->snapshot().text(), client};
  protocol::PublishDiagnostics params{open.uri, open.version};
  for (const Problem &problem : features::boundFlood(
           features::diagnostics(*open.document, features::SettingsErrors::InEachFile),
           open.lastEdited)) {
    protocol::Diagnostic &diagnostic = params.diagnostics.emplace_back(places.toLsp(problem));
    if (auto emitters = open.emitters.find(problem.message);
        emitters != open.emitters.end() && !emitters->second.empty())
      llvm::append_range(diagnostic.relatedInformation ? *diagnostic.relatedInformation
                                                       : diagnostic.relatedInformation.emplace(),
                         emitters->second);
  }
  connection.notify(params);
}

Task<std::shared_ptr<const project::Project>> Workspace::loadProject(const std::string &path) {
  projects.refresh();
  return projects.load(path, std::chrono::seconds(2));
}

void Workspace::moveToProject(OpenDocument &open, std::shared_ptr<const project::Project> project) {
  const Snapshot &snapshot = open.document->snapshot();
  open.document->open(std::move(project), snapshot.path(), snapshot.text().str());
}

void Workspace::refreshProjects() {
  projects.refresh();
  toolkit.standby.expire();
  bool changed = false;
  for (auto &[uri, open] : documents) {
    if (!open->document->isChecked())
      continue;
    if (auto project = projects.soFar(pathInUri(uri));
        project != open->document->snapshot().project()) {
      moveToProject(*open, project);
      changed = true;
    }
  }
  for (auto &listener : projectListeners)
    listener();
  if (changed)
    announceProjectChange();
}

void Workspace::announceProjectChange() const {
  connection.notify(ProjectChanged());
  if (client.refreshesLenses)
    connection.request("workspace/codeLens/refresh");
  if (client.refreshesTokens)
    connection.request("workspace/semanticTokens/refresh");
}

void Workspace::beginProgress(const std::string &subject, const char *title) {
  endProgress(subject);
  if (!client.showsProgress)
    return;
  std::string token = progressTokens[subject] = "mlird/analysis/" + std::to_string(progressCount++);
  connection.request("window/workDoneProgress/create", {{"token", token}});
  connection.notify(Progress{token, {"begin", title}});
}

void Workspace::endProgress(const std::string &subject) {
  if (auto token = progressTokens.extract(subject))
    connection.notify(Progress{token.mapped(), {"end"}});
}

std::string withoutLinks(StringRef text) {
  std::string plain = text.str();
  // VS Code makes a link, which can run a command, of `[text](target)`.
  for (size_t at; (at = plain.find("](")) != std::string::npos;)
    plain.insert(at + 1, " ");
  return plain;
}

void Workspace::showMessage(StringRef text) const {
  connection.notify(protocol::ShowMessage{protocol::MessageType::Info, withoutLinks(text)});
}

void Workspace::showFile(const std::string &path, StringRef what) const {
  if (client.showsDocuments)
    connection.request("window/showDocument", {{"uri", uriOfPath(path)}, {"takeFocus", true}});
  else
    showMessage((what + " is in " + path).str());
}

void Workspace::applyEdit(const json &edit) const {
  if (!client.appliesEdits)
    throw RequestError{requestFailed, "this editor does not let a server edit its files"};
  connection.request("workspace/applyEdit", {{"edit", edit}});
}

llvm::Expected<std::string> Workspace::makeScratchPath(const llvm::Twine &name) {
  if (std::error_code error =
          llvm::sys::fs::create_directory(scratchFolder, true, llvm::sys::fs::owner_all))
    return llvm::createFileError(scratchFolder, error);
  return (scratchFolder + "/" + llvm::Twine(++scratchPaths) + "-" + name).str();
}

} // namespace mlird::lsp
