#include "lsp/Workspace.h"

#include "features/Diagnostics.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::lsp {

namespace {

json positionOf(Offset offset, const Text &text, Encoding encoding) {
  Position position = text.positionOf(offset, encoding);
  json out;
  out["line"] = position.line;
  out["character"] = position.column;
  return out;
}

json rangeOf(Range range, const Text &text, Encoding encoding) {
  json out;
  out["start"] = positionOf(range.begin, text, encoding);
  out["end"] = positionOf(range.end, text, encoding);
  return out;
}

} // namespace

Offset OpenDocument::offsetOf(const json &position) const {
  auto read = [&](const char *field) {
    return static_cast<uint32_t>(
        std::clamp(position.at(field).get<double>(), 0.0, double(UINT32_MAX)));
  };
  return document->text().offsetOf({read("line"), read("character")}, encoding);
}

Range OpenDocument::rangeOf(const json &range) const {
  auto [begin, end] = std::minmax({offsetOf(range.at("start")), offsetOf(range.at("end"))});
  return {begin, end};
}

json OpenDocument::toJson(Offset offset) const {
  return positionOf(offset, document->text(), encoding);
}

json OpenDocument::toJson(Range range) const {
  return lsp::rangeOf(range, document->text(), encoding);
}

json OpenDocument::toJson(ArrayRef<Edit> edits) const {
  json list = json::array();
  for (const Edit &edit : edits)
    list.push_back({{"range", toJson(edit.range)}, {"newText", edit.text}});
  return list;
}

json OpenDocument::toJson(const Problem &problem) const {
  return lsp::toJson(problem, document->text(), encoding, uri);
}

json toJson(const Problem &problem, const Text &text, Encoding encoding, const std::string &uri) {
  constexpr int unnecessaryTag = 1;
  json out;
  out["range"] = rangeOf(problem.range, text, encoding);
  out["severity"] = problem.severity;
  out["code"] = problem.code;
  out["source"] = "mlird";
  out["message"] = problem.help.empty() ? problem.message : problem.message + "\n" + problem.help;
  if (problem.code == code::unusedResult)
    out["tags"] = {unnecessaryTag};
  for (const Note &note : problem.notes)
    out["relatedInformation"].push_back(
        {{"location", {{"uri", uri}, {"range", rangeOf(note.range, text, encoding)}}},
         {"message", note.message}});
  return out;
}

OpenDocument &Workspace::find(const std::string &uri) {
  auto found = documents.find(uri);
  if (found == documents.end())
    throw RequestError{ErrorCode::InvalidParams, "the document is not open: " + uri};
  return found->second;
}

bool Workspace::supports(const char *capability) const {
  json::json_pointer path(capability);
  return clientCapabilities.contains(path) && clientCapabilities[path] != false &&
         !clientCapabilities[path].is_null();
}

bool Workspace::lists(const char *capability, const char *entry) const {
  return supports(capability) &&
         llvm::count(clientCapabilities[json::json_pointer(capability)], entry) > 0;
}

void Workspace::publishDiagnostics(const OpenDocument &open) const {
  if (!open.document->isSettled())
    return;
  json params{{"uri", open.uri}, {"version", open.version}, {"diagnostics", json::array()}};
  std::vector<Problem> problems = features::diagnostics(*open.document);
  llvm::append_range(problems, open.testFailures);
  // The settings are seldom open, and their mistakes change what this file is judged by.
  const features::Configuration &configuration = open.document->project().configuration;
  for (const Problem &problem : configuration.problems)
    if (problem.severity == Severity::Error)
      problems.push_back(
          {open.document->text().lineRange(0), Severity::Warning, problem.code,
           (problem.range.empty() ? "in mlird's settings: " : "in " + configuration.file + ": ") +
               problem.message,
           problem.help});
  for (const Problem &problem : problems)
    params["diagnostics"].push_back(open.toJson(problem));
  connection.notify("textDocument/publishDiagnostics", std::move(params));
}

std::shared_ptr<const features::Project> Workspace::loadProject(StringRef path) {
  projects.refresh();
  return projects.load(path, std::chrono::seconds(2));
}

void Workspace::refreshProjects() {
  projects.refresh();
  bool changed = false;
  for (auto &[uri, open] : documents) {
    features::Document &document = *open.document;
    if (auto project = projects.find(pathInUri(uri));
        project && project.get() != &document.project()) {
      document.reopen(project, document.path(), document.text().str());
      changed = true;
    }
  }
  for (auto &listener : projectListeners)
    listener();
  if (changed)
    connection.notify("mlird/projectChanged", json::object());
  if (changed && supports("/workspace/codeLens/refreshSupport"))
    connection.request("workspace/codeLens/refresh", nullptr);
  if (changed && supports("/workspace/semanticTokens/refreshSupport"))
    connection.request("workspace/semanticTokens/refresh", nullptr);
}

void Workspace::showMessage(StringRef text) const {
  constexpr int information = 3;
  std::string plain = text.str();
  // VS Code makes a link, which can run a command, of `[text](target)`.
  for (size_t at; (at = plain.find("](")) != std::string::npos;)
    plain.insert(at + 1, " ");
  connection.notify("window/showMessage", {{"type", information}, {"message", plain}});
}

llvm::Expected<std::string> Workspace::makeScratchPath(const llvm::Twine &name) {
  if (std::error_code error =
          llvm::sys::fs::create_directory(scratchFolder, true, llvm::sys::fs::owner_all))
    return llvm::createFileError(scratchFolder, error);
  return (scratchFolder + "/" + llvm::Twine(++scratchPaths) + "-" + name).str();
}

json Workspace::workspaceEdit(const OpenDocument &open, ArrayRef<Edit> edits) const {
  if (!supports("/workspace/workspaceEdit/documentChanges"))
    return {{"changes", {{open.uri, open.toJson(edits)}}}};
  json change{{"textDocument", {{"uri", open.uri}, {"version", open.version}}},
              {"edits", open.toJson(edits)}};
  return {{"documentChanges", json::array({change})}};
}

void Workspace::onDocumentRequest(const std::string &method,
                                  std::function<json(OpenDocument &, const json &)> handler) {
  connection.onRequest(method, [this, handler = std::move(handler)](const json &params) {
    return handler(documentOf(params), params);
  });
}

void Workspace::onPositionRequest(
    const std::string &method, std::function<json(OpenDocument &, Offset, const json &)> handler) {
  onDocumentRequest(method, [handler = std::move(handler)](OpenDocument &open, const json &params) {
    return handler(open, open.offsetOf(params.at("position")), params);
  });
}

std::string pathOfUri(const std::string &uri) {
  auto parsed = llvm::expectedToOptional(llvm::lsp::URIForFile::fromURI(uri));
  return parsed && parsed->scheme() == "file" ? parsed->file().str() : "";
}

std::string pathInUri(const std::string &uri) {
  StringRef rest = StringRef(uri).split(':').second.split('?').first;
  return rest.starts_with("/") ? pathOfUri(("file:" + rest).str()) : "";
}

std::string uriOfPath(const std::string &path) {
  auto parsed = llvm::expectedToOptional(llvm::lsp::URIForFile::fromFile(path));
  return parsed ? parsed->uri().str() : "";
}

} // namespace mlird::lsp
