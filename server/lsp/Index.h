#pragma once

#include "features/workspace/Subjects.h"
#include "lsp/Workspace.h"

// The parts of other requests that the workspace's index answers.

namespace mlird::lsp {

protocol::Range rangeOf(const Client &client, const index::Place &place);
/// The open texts that may differ from their files, by path.
std::map<std::string, std::string> unsavedTexts(const Workspace &workspace);

/// Those of the op, the type, the attribute or the pass at an offset, the tests first.
Task<std::vector<protocol::Location>> findUses(const Workspace &workspace, const View &view,
                                               Offset offset, bool withDefinition);
/// The C++ that emits what the `expected-` comment at an offset expects.
Task<std::vector<protocol::Location>> findExpectedEmitter(const View &view, Offset offset);

} // namespace mlird::lsp
