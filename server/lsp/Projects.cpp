// Keeps each document in its project, and shows what is wrong with the settings.

#include "lsp/Handlers.h"

#include <set>

namespace mlird::lsp {
namespace {

/// For a client that offers to trust the workspace.
struct NeedsTrust {
  static constexpr char method[] = "mlird/needsTrust";
  std::vector<std::string> skipped;
};
MLIRD_SENT(NeedsTrust, skipped)

class Reporter {
public:
  explicit Reporter(Workspace &workspace) : workspace(workspace) {}

  void report() {
    std::map<std::string, const project::Configuration *> now;
    for (const auto &[uri, open] : workspace.documents) {
      const project::Configuration &configuration = open->document->snapshot().configuration();
      if (!configuration.skipped.empty() && told.insert(configuration.skipped).second)
        askForTrust(configuration);
      for (const std::string &notice : configuration.unread)
        if (told.insert(notice).second)
          workspace.showMessage("mlird " + notice);
      if (!configuration.problems.empty() && !configuration.file.empty())
        now[configuration.file] = &configuration;
    }
    std::erase_if(published, [&](const auto &old) {
      if (!now.contains(old.first))
        publish({.file = old.first});
      return !now.contains(old.first);
    });
    for (const auto &[file, configuration] : now)
      if (Published fresh{configuration->text, configuration->problems};
          std::exchange(published[file], fresh) != fresh)
        publish(*configuration);
  }

private:
  void askForTrust(const project::Configuration &configuration) const {
    if (workspace.client.presentsTrust && !configuration.isWorkspaceTrusted)
      workspace.connection.notify(NeedsTrust{configuration.skippedPrograms});
    else
      workspace.showMessage("mlird " + configuration.skipped + ".");
  }

  void publish(const project::Configuration &configuration) const {
    Text text(configuration.text);
    Places places{uriOfPath(configuration.file), text, workspace.client};
    // The file is read from disk, so it has no version of the client's.
    protocol::PublishDiagnostics params{places.uri};
    for (const Problem &problem : configuration.problems)
      if (!problem.range.empty())
        params.diagnostics.push_back(places.toLsp(problem));
    workspace.connection.notify(params);
  }

  Workspace &workspace;
  std::set<std::string> told;
  /// For each settings file: its text and its problems.
  using Published = std::pair<std::string, std::vector<Problem>>;
  std::map<std::string, Published> published;
};

using Folders = std::vector<protocol::DocumentId>;

struct FolderChange {
  struct Event {
    Folders added, removed;
  };
  Event event;
};
MLIRD_RECEIVED(FolderChange::Event, added, removed)
MLIRD_RECEIVED(FolderChange, event)

void changeRoots(Workspace &workspace, const FolderChange &change) {
  for (const protocol::DocumentId &folder : change.event.removed)
    std::erase(workspace.projects.roots, pathOfUri(folder.uri));
  for (const protocol::DocumentId &folder : change.event.added)
    if (std::string path = pathOfUri(folder.uri); !path.empty())
      workspace.projects.roots.push_back(StringRef(path).rtrim('/').str());
}

/// The files that have been read are polled. A project has too many folders to poll for new ones.
void watchForTableGenFiles(Workspace &workspace) {
  constexpr int createdOrDeleted = 1 | 4;
  json watcher{{"globPattern", "**/*.td"}, {"kind", createdOrDeleted}};
  json registration{{"id", "tablegen"},
                    {"method", "workspace/didChangeWatchedFiles"},
                    {"registerOptions", {{"watchers", json::array({watcher})}}}};
  if (workspace.client.watchesFiles)
    workspace.connection.request("client/registerCapability",
                                 {{"registrations", json::array({registration})}});
}

} // namespace

void readRoots(Workspace &workspace, const json &params) {
  if (json folders = params.value("workspaceFolders", json()); folders.is_array())
    changeRoots(workspace, {{.added = folders}});
  else if (json uri = params.value("rootUri", json()); uri.is_string())
    changeRoots(workspace, {{.added = {protocol::DocumentId{uri}}}});
}

void addProjects(Workspace &workspace) {
  workspace.capabilities["workspace"]["workspaceFolders"] = {{"supported", true},
                                                             {"changeNotifications", true}};
  workspace.connection.onNotification<FolderChange>(
      "workspace/didChangeWorkspaceFolders", std::bind_front(changeRoots, std::ref(workspace)));
  workspace.connection.onNotification<json>(
      "initialized", [&](const json &) { watchForTableGenFiles(workspace); });
  workspace.connection.onNotification<json>(
      "workspace/didChangeWatchedFiles", [&](const json &) { workspace.projects.forgetSurveys(); });
  workspace.projectListeners.emplace_back(
      std::bind_front(&Reporter::report, std::make_shared<Reporter>(workspace)));
}

} // namespace mlird::lsp
