#include "lsp/Server.h"

#include "lsp/Workspace.h"

namespace mlird::lsp {
namespace {

/// The files of the settings are polled, since not every client can watch files.
constexpr std::chrono::milliseconds refreshInterval(500);

json initialize(Workspace &workspace, const ServerOptions &options, const json &params) {
  if (!params.is_object())
    throw RequestError{ErrorCode::InvalidParams,
                       "the parameters of 'initialize' must be an object"};
  workspace.clientCapabilities = params.value("capabilities", json::object());
  if (json::json_pointer path("/initializationOptions/settings"); params.contains(path))
    workspace.settings = params[path];
  else if (params.contains("initializationOptions"))
    workspace.settings = params["initializationOptions"];

  if (json given = params.value("initializationOptions", json()); given.is_object()) {
    workspace.projects.user.trusted |= given["trusted"] == true;
    workspace.clientCommands = given["commands"];
  }

  workspace.projects.user.editor = workspace.settings.dump();
  readRoots(workspace, params);
  bool bytes = workspace.lists("/general/positionEncodings", "utf-8");
  workspace.encoding = bytes ? Encoding::Utf8 : Encoding::Utf16;
  workspace.capabilities["positionEncoding"] = bytes ? "utf-8" : "utf-16";
  if (!workspace.supports("/textDocument/rename/prepareSupport"))
    workspace.capabilities["renameProvider"] = true;
  return {{"capabilities", workspace.capabilities},
          {"serverInfo", {{"name", "mlird"}, {"version", options.version}}}};
}

void addLifecycle(Workspace &workspace, const ServerOptions &options) {
  Connection &connection = workspace.connection;
  connection.onRequest("initialize",
                       [&](const json &params) { return initialize(workspace, options, params); });
  // What is pending is answered first, while the client still listens.
  connection.onRequest("shutdown", [&](const json &) {
    workspace.pending.clear();
    for (auto &[uri, open] : workspace.documents)
      for (auto &listener : workspace.closeListeners)
        listener(open);
    workspace.documents.clear();
    workspace.projectListeners.clear();
    return json();
  });
  connection.onNotification("workspace/didChangeConfiguration", [&](const json &params) {
    if (json::json_pointer path("/settings/mlird"); params.contains(path))
      workspace.settings = params[path];
    workspace.projects.user.editor = workspace.settings.dump();
    workspace.refreshProjects();
    for (auto &listener : workspace.settingsListeners)
      listener();
  });
}

void addCommands(Workspace &workspace) {
  for (const auto &[name, handler] : workspace.commands)
    workspace.capabilities["executeCommandProvider"]["commands"].push_back(name);
  workspace.connection.onSlowRequest("workspace/executeCommand", [&](const json &params,
                                                                     Reply &reply) {
    auto command = workspace.commands.find(params.at("command"));
    if (command == workspace.commands.end())
      throw RequestError{ErrorCode::InvalidParams, "unknown command: " + params["command"].dump()};
    command->second(params.at("arguments").at(0), reply);
  });
  workspace.connection.onNotification("$/cancelRequest", [&](const json &params) {
    workspace.pending.remove_if(
        [&](const Workspace::Pending &each) { return each.reply.id() == params.at("id"); });
    for (auto &listener : workspace.cancelListeners)
      listener(params.at("id"));
  });
}

void analyseAll(Workspace &workspace) {
  for (auto &[uri, open] : workspace.documents)
    open.document->analyse();
}

} // namespace

int runServer(features::Toolkit &toolkit, const features::UserSettings &user,
              const ServerOptions &options) {
  worker::Pool &pool = toolkit.pool;
  Transport transport({options.delimited, options.pretty}, [&pool] { pool.wake(); });
  Connection connection(transport);
  Workspace workspace{toolkit, {toolkit, user}, connection, options.scratchFolder};
  addLifecycle(workspace, options);
  for (auto add : {addSynchronization, addNavigation, addPresentation, addEditing, addCodeActions,
                   addPreviews, addTests, addAmdgpu, addBytecode, addProjects})
    add(workspace);
  addCommands(workspace);

  for (worker::Clock::time_point refreshed;;) {
    Transport::Input input = transport.takeInput();
    while (!input.messages.empty()) {
      connection.dispatchNext(input.messages);
      if (options.synchronous) {
        analyseAll(workspace);
        pool.runUntil([&] { return pool.isIdle(); });
      }
    }
    if (input.ended)
      return connection.isShutDown() ? 0 : 1;
    workspace.pending.remove_if(
        [](const Workspace::Pending &each) { return !each.reply.isPending(); });
    // Edits that came together are analysed together.
    analyseAll(workspace);
    if (workspace.projects.hasNews || worker::Clock::now() - refreshed >= refreshInterval) {
      workspace.refreshProjects();
      refreshed = worker::Clock::now();
    }
    pool.runUntil([&] { return transport.hasInput() || workspace.projects.hasNews; },
                  refreshInterval);
  }
}

} // namespace mlird::lsp
