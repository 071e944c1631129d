// Keeps each document in its project, and shows what is wrong with the settings.

#include "features/project/ToolOffer.h"
#include "lsp/Workspace.h"

#include <set>

namespace mlird::lsp {
namespace {

class Reporter {
public:
  explicit Reporter(Workspace &workspace) : workspace(workspace) {}

  void report() {
    std::map<std::string, json> now;
    for (const auto &[uri, open] : workspace.documents) {
      const features::Configuration &configuration = open.document->project().configuration;
      if (!configuration.skipped.empty() && told.insert(configuration.skipped).second)
        workspace.showMessage("mlird " + configuration.skipped + ".");
      if (!configuration.problems.empty() && !configuration.file.empty())
        now[configuration.file] = diagnosticsOf(configuration);
    }
    for (const auto &[file, diagnostics] : published)
      if (!now.contains(file))
        publish(file, json::array());
    for (const auto &[file, diagnostics] : now)
      if (published[file] != diagnostics)
        publish(file, diagnostics);
    published = std::move(now);
  }

private:
  json diagnosticsOf(const features::Configuration &configuration) const {
    Text text(configuration.text);
    json list = json::array();
    for (const Problem &problem : configuration.problems)
      if (!problem.range.empty())
        list.push_back(toJson(problem, text, workspace.encoding, uriOfPath(configuration.file)));
    return list;
  }

  void publish(const std::string &file, const json &diagnostics) const {
    // The file is read from disk, so it has no version of the client's.
    workspace.connection.notify(
        "textDocument/publishDiagnostics",
        {{"uri", uriOfPath(file)}, {"version", 0}, {"diagnostics", diagnostics}});
  }

  Workspace &workspace;
  std::set<std::string> told;
  std::map<std::string, json> published;
};

void changeRoots(Workspace &workspace, const json &added, const json &removed) {
  for (const json &folder : removed)
    std::erase(workspace.projects.roots, pathOfUri(folder.at("uri")));
  for (const json &folder : added)
    if (std::string path = pathOfUri(folder.at("uri")); !path.empty())
      workspace.projects.roots.push_back(StringRef(path).rtrim('/').str());
}

} // namespace

void readRoots(Workspace &workspace, const json &params) {
  if (json folders = params.value("workspaceFolders", json()); folders.is_array())
    changeRoots(workspace, folders, json::array());
  else if (json uri = params.value("rootUri", json()); uri.is_string())
    changeRoots(workspace, json::array({{{"uri", uri}}}), json::array());
}

void addProjects(Workspace &workspace) {
  workspace.capabilities["workspace"]["workspaceFolders"] = {{"supported", true},
                                                             {"changeNotifications", true}};
  workspace.connection.onNotification(
      "workspace/didChangeWorkspaceFolders", [&workspace](const json &params) {
        changeRoots(workspace, params.at("event").at("added"), params["event"].at("removed"));
      });
  workspace.projectListeners.emplace_back(
      [reporter = std::make_shared<Reporter>(workspace)] { reporter->report(); });
  workspace.commands[useToolCommand] = [&workspace](const json &argument, Reply &reply) {
    const features::Document &document = *workspace.documentOf(argument).document;
    std::optional<features::ToolOffer> offer = features::findToolOffer(document);
    if (!offer)
      throw RequestError{requestFailed, "no RUN line here names a tool that is not in use"};
    std::string file = orFail(
        features::acceptToolOffer(document, *offer, workspace.projects.rootOf(document.path())));
    workspace.showMessage(offer->name + " is now the optTool of " + file);
    reply.succeed({{"uri", uriOfPath(file)}});
    workspace.refreshProjects();
  };
}

} // namespace mlird::lsp
