#include "lsp/Server.h"

#include "lsp/Handlers.h"

namespace mlird::lsp {
namespace {

/// The files of the settings are polled, since not every client can watch files.
constexpr std::chrono::milliseconds refreshInterval(500);

struct ExecuteCommandParams {
  std::string command;
  std::optional<json> arguments;
};
MLIRD_RECEIVED(ExecuteCommandParams, command, arguments)

void takeSettings(Workspace &workspace, const json &settings) {
  workspace.settings = settings;
  project::UserSettings &user = workspace.projects.user;
  user.editor = settings.dump();
  user.editorByFolder.clear();
  if (settings.contains("folders") && settings["folders"].is_object())
    for (const auto &[uri, own] : settings["folders"].items())
      if (std::string path = pathOfUri(uri); !path.empty())
        user.editorByFolder[StringRef(path).rtrim('/').str()] = own.dump();
}

json initialize(Workspace &workspace, const ServerOptions &options, const json &params) {
  if (!params.is_object())
    throw RequestError{ErrorCode::InvalidParams,
                       "the parameters of 'initialize' must be an object"};
  const Client &client = workspace.client = Client(params);
  if (json given = params.value("initializationOptions", json()); given.is_object()) {
    takeSettings(workspace, given.value("settings", given));
    workspace.projects.user.trusted |= given["trusted"] == true;
  }
  readRoots(workspace, params);
  workspace.capabilities["positionEncoding"] =
      client.encoding == Encoding::Utf8 ? "utf-8" : "utf-16";
  if (!client.preparesRename)
    workspace.capabilities["renameProvider"] = true;
  return {{"capabilities", workspace.capabilities},
          {"serverInfo", {{"name", "mlird"}, {"version", options.version}}}};
}

/// What is pending is answered first, while the client still listens.
Task<json> shutDown(Workspace &workspace) {
  Connection &connection = workspace.connection;
  connection.cancelLongRequests();
  co_await workspace.pool().until([&] { return !connection.hasPending(Connection::Brief); });
  for (auto &[uri, open] : workspace.documents)
    for (auto &listener : workspace.closeListeners)
      listener(*open);
  workspace.documents.clear();
  workspace.projectListeners.clear();
  co_return nullptr;
}

void addLifecycle(Workspace &workspace, const ServerOptions &options) {
  Connection &connection = workspace.connection;
  connection.onRequest<json>(
      "initialize", [&](const json &params) { return initialize(workspace, options, params); });
  connection.onRequest<json>(
      "shutdown", [&](const json &) { return shutDown(workspace); }, Connection::Last);
  connection.onNotification<json>("workspace/didChangeConfiguration", [&](const json &params) {
    if (json::json_pointer path("/settings/mlird"); params.contains(path))
      takeSettings(workspace, params[path]);
    workspace.refreshProjects();
    for (auto &listener : workspace.settingsListeners)
      listener();
  });
}

void addCommands(Workspace &workspace) {
  for (const auto &[name, handler] : workspace.commands)
    workspace.capabilities["executeCommandProvider"]["commands"].push_back(name);
  auto execute = [&](const ExecuteCommandParams &params) {
    auto command = workspace.commands.find(params.command);
    if (command == workspace.commands.end())
      throw RequestError{ErrorCode::InvalidParams,
                         "unknown command: " + json(params.command).dump()};
    return command->second(params.arguments.value_or(json::array()).at(0));
  };
  workspace.connection.onRequest<ExecuteCommandParams>("workspace/executeCommand", execute,
                                                       Connection::Long);
}

} // namespace

int runServer(Toolkit &toolkit, project::Projects &projects, const features::Addons &addons,
              const ServerOptions &options) {
  worker::Pool &pool = toolkit.pool;
  Transport transport({options.delimited, options.pretty}, [&pool] { pool.wake(); });
  Connection connection(transport);
  Workspace workspace{toolkit, projects, addons, connection, options.scratchFolder};
  addLifecycle(workspace, options);
  for (auto add :
       {addSynchronization, addLooks, addNavigation, addPresentation, addColours, addCompletion,
        addEditing, addCodeActions, addPreviews, addPasses, addSteps, addRunning, addProofs,
        addLenses, addTests, addBytecode, addProjects, addCompilers, addIndex})
    add(workspace);
  for (auto add : options.moreHandlers)
    add(workspace);
  addCommands(workspace);

  for (worker::Clock::time_point refreshed;;) {
    // No task runs between messages that came together, so their edits are analysed together.
    Transport::Input input = transport.takeInput();
    while (!input.messages.empty()) {
      connection.dispatchNext(input.messages);
      if (options.synchronous)
        pool.runUntil([&] { return pool.isIdle(); });
    }
    if (input.ended) {
      connection.cancelLongRequests();
      pool.runUntil([&] {
        return !connection.hasPending(Connection::Brief) &&
               !connection.hasPending(Connection::Last);
      });
      return connection.isShutDown() ? 0 : 1;
    }
    if (projects.hasNews || worker::Clock::now() - refreshed >= refreshInterval) {
      workspace.refreshProjects();
      refreshed = worker::Clock::now();
    }
    pool.runUntil([&] { return transport.hasInput() || projects.hasNews; }, refreshInterval);
  }
}

} // namespace mlird::lsp
