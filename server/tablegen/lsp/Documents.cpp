#include "tablegen/lsp/Documents.h"

#include "features/diagnostics/Flood.h"
#include "index/Store.h"
#include "lsp/Changes.h"
#include "text/Limits.h"

namespace mlird::tablegen {
namespace {

using lsp::json, lsp::RequestError;

/// To give an edit to the other files costs a reading of the dialect, so it waits for a pause.
constexpr worker::milliseconds pause(300);

} // namespace

void Documents::listen() {
  auto self = shared_from_this();
  workspace.connection.languageOf = [self](const json &document) {
    if (!document.is_object())
      return "";
    json uri = document.value("uri", json()), given = document.value("languageId", json());
    return given == language || (uri.is_string() && self->documents.contains(uri)) ? language : "";
  };
  auto on = [&](const char *method, auto handler) {
    workspace.connection.onNotification<json>(lsp::Connection::inLanguage(language, method),
                                              handler);
  };
  on("textDocument/didOpen", [self](const json &params) { self->open(params.at("textDocument")); });
  on("textDocument/didChange", [self](const json &params) { self->change(params); });
  on("textDocument/didClose",
     [self](const json &params) { self->close(params.at("textDocument").at("uri")); });
  workspace.projectListeners.emplace_back(std::bind_front(&Documents::refresh, self));
  workspace.otherTexts.emplace_back(std::bind_front(&Documents::addEditedTexts, self));
}

std::shared_ptr<Documents::Open> Documents::find(const std::string &uri) const {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw RequestError{lsp::ErrorCode::InvalidParams, "no TableGen document is open as " + uri};
  return found->second;
}

Task<View> Documents::viewOf(std::string uri, Need need) const {
  std::shared_ptr<Open> open = find(uri);
  auto isOvertaken = [&, edits = open->edits] { return !open->document || open->edits != edits; };
  co_await workspace.pool().until([&] {
    return isOvertaken() || (need == Names ? open->hasNames : open->document->isSettled());
  });
  if (isOvertaken())
    throw RequestError{lsp::ErrorCode::ContentModified, "the document has changed"};
  co_return View{uri, open->version, open->document->text(), workspace.client,
                 open->document->snapshot()};
}

void Documents::addEditedTexts(project::Unsaved &texts) const {
  for (const auto &[uri, open] : documents)
    if (open->edits > 0)
      texts[open->document->path] = open->document->text().str();
}

void Documents::open(const json &item) {
  std::string uri = item.at("uri"), path = pathOfUri(uri);
  StringRef text = lsp::textOf(item);
  if (documents.contains(uri))
    close(uri);
  if (text.size() > maxTextBytes)
    return workspace.showMessage("mlird ignores " + uri + ": it is " + tooLarge());
  if (path.empty())
    path = workspace.projects.rootOf("").str() + "/untitled.td";
  Open &open = *(documents[uri] = std::make_shared<Open>(uri, lsp::versionOf(item, 0)));
  auto others = [this] {
    project::Unsaved texts;
    addEditedTexts(texts);
    return texts;
  };
  open.document = std::make_unique<Document>(workspace.pool(), path, text, others,
                                             [this, &open] { publish(open); });
  // An editor restores the edits that were not saved when it quit.
  open.edits = index::readText(path) != text;
  open.loading = checkOnceLoaded(open);
}

Task<> Documents::checkOnceLoaded(Open &open) {
  open.document->check(co_await workspace.loadProject(open.document->path));
}

void Documents::change(const json &params) {
  std::shared_ptr<Open> open = find(params.at("textDocument").at("uri"));
  Document &document = *open->document;
  open->version = lsp::versionOf(params["textDocument"], open->version);
  open->spreading = {};
  ++open->edits;
  std::optional<std::string> notice = lsp::tryToFollow(open->uri, [&] {
    lsp::forEachEdit(
        params.at("contentChanges"), [&]() -> const Text & { return document.text(); },
        workspace.client,
        [&](const Edit &edit) {
          open->lastEdited = edit.range.begin;
          document.apply(edit);
        });
  });
  if (notice) {
    close(open->uri);
    return workspace.showMessage(*notice);
  }
  onChange();
  if (document.project)
    document.check(document.project);
}

void Documents::close(const std::string &uri) {
  std::shared_ptr<Open> open = find(uri);
  workspace.connection.notify(lsp::protocol::PublishDiagnostics{uri});
  std::string path = open->document->path;
  open->loading = {};
  open->spreading = {};
  open->document = nullptr;
  documents.erase(open->uri);
  workspace.projects.hasNews |= workspace.projects.unsaved.erase(path) > 0;
  if (open->edits > 0)
    recheckReadersOf(path);
  onChange();
}

void Documents::publish(Open &open) {
  open.hasNames = true;
  lsp::Places places{open.uri, open.document->text(), workspace.client};
  lsp::protocol::PublishDiagnostics params{open.uri, open.version};
  for (const Problem &problem : features::boundFlood(open.document->problems(), open.lastEdited))
    params.diagnostics.push_back(places.toLsp(problem));
  workspace.connection.notify(params);
  if (open.spreadEdits != open.edits)
    open.spreading = spread(open);
}

Task<> Documents::spread(Open &open) {
  co_await workspace.pool().until([] { return false; }, pause);
  open.spreadEdits = open.edits;
  const Document &document = *open.document;
  recheckReadersOf(document.path);
  // A record that is half written would take its op from every test.
  if (llvm::any_of(document.problems(), std::mem_fn(&Problem::isError)))
    co_return;
  workspace.projects.unsaved[document.path] = document.text().str();
  workspace.projects.hasNews = true;
}

void Documents::recheckReadersOf(const std::string &path) {
  for (auto &[uri, open] : documents)
    if (Document &reader = *open->document; reader.path != path && reader.reads(path))
      reader.check(reader.project);
}

void Documents::refresh() {
  for (auto &[uri, open] : documents) {
    Document &document = *open->document;
    if (document.project)
      document.moveTo(workspace.projects.soFar(document.path));
    if (document.isStale())
      document.check(document.project);
  }
}

} // namespace mlird::tablegen
