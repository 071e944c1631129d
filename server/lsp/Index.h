#pragma once

#include "features/workspace/Subjects.h"
#include "lsp/Workspace.h"

// The parts of other requests that the workspace's index answers.

namespace mlird::lsp {

protocol::Range rangeOf(const Client &client, const index::Place &place);
/// The open texts that may differ from their files, by path.
std::map<std::string, std::string> unsavedTexts(const Workspace &workspace);

/// What a position names, in any language, with the project in which to look for it.
struct Inquiry {
  std::shared_ptr<const project::Project> project;
  std::optional<features::NamedSubject> named;
};
Inquiry inquiryAt(const View &view, protocol::Position position);

struct ReferenceParams : protocol::PositionParams {
  struct Context {
    std::optional<bool> includeDeclaration;
  };
  std::optional<Context> context;

  bool wantsDefinition() const { return !context || context->includeDeclaration.value_or(true); }
};
MLIRD_RECEIVED(ReferenceParams::Context, includeDeclaration)
MLIRD_RECEIVED(ReferenceParams, textDocument, position, context)

struct UsesParams : protocol::PositionParams {
  std::string kind;
};
MLIRD_RECEIVED(UsesParams, textDocument, position, kind)

/// The tests come first.
Task<std::vector<protocol::Location>> findUses(const Workspace &workspace, Inquiry inquiry,
                                               bool withDefinition);
Task<std::vector<protocol::Location>> findImplementation(const Client &client, Inquiry inquiry);
/// The answer to `mlird/uses`.
Task<json> listUses(const Client &client, Inquiry inquiry, std::string kind);
/// The C++ that emits what the `expected-` comment at an offset expects.
Task<std::vector<protocol::Location>> findExpectedEmitter(const View &view, Offset offset);

} // namespace mlird::lsp
