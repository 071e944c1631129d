#pragma once

#include "lsp/Workspace.h"

namespace mlird::lsp {

inline constexpr char useToolCommand[] = "mlird.useTool";

/// Each adds some handlers, and their capabilities.
void addSynchronization(Workspace &workspace);
void addLooks(Workspace &workspace);
void addNavigation(Workspace &workspace);
void addPresentation(Workspace &workspace);
void addCompletion(Workspace &workspace);
void addEditing(Workspace &workspace);
void addCodeActions(Workspace &workspace);
void addPreviews(Workspace &workspace);
void addPasses(Workspace &workspace);
void addSteps(Workspace &workspace);
void addColours(Workspace &workspace);
void addRunning(Workspace &workspace);
void addProofs(Workspace &workspace);
void addLenses(Workspace &workspace);
void addTests(Workspace &workspace);
void addBytecode(Workspace &workspace);
void addProjects(Workspace &workspace);
void addCompilers(Workspace &workspace);
void addIndex(Workspace &workspace);

/// Takes the editor's folders from the parameters of `initialize`.
void readRoots(Workspace &workspace, const json &params);

/// Fails the request unless what a text says may run. `what` would run, as in "a RUN line".
inline void requireTrust(const Snapshot &snapshot, StringRef what) {
  if (StringRef reason = snapshot.configuration().distrust(); !reason.empty())
    throw RequestError{requestFailed,
                       (what + " runs only in a trusted workspace, and " + reason).str()};
}

} // namespace mlird::lsp
