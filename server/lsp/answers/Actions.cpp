#include "lsp/answers/Actions.h"

namespace mlird::lsp {

json actionOf(const Places &places, int64_t version, const features::Fix &fix) {
  protocol::WorkspaceEdit edit = places.workspaceEdit(version, fix.edits);
  if (!places.client.hasActionLiterals)
    return protocol::Command{fix.title, applyEditCommand, {edit}};
  return CodeAction{fix.title, fixKind, fix.preferred, std::vector{places.toLsp(fix.problem)},
                    edit};
}

json actionOf(const Client &client, const char *kind, const protocol::Command &command) {
  if (!client.hasActionLiterals)
    return command;
  return CodeAction{.title = command.title, .kind = kind, .command = command};
}

} // namespace mlird::lsp
