#pragma once

#include "features/fixes/Fix.h"
#include "lsp/View.h"

// The code actions and lenses of any language.

namespace mlird::lsp {

inline constexpr char fixKind[] = "quickfix", rewriteKind[] = "refactor.rewrite";
/// Carries a fix to a client that takes only commands.
inline constexpr char applyEditCommand[] = "mlird.applyEdit";

struct ActionParams {
  struct Context {
    std::optional<std::vector<std::string>> only;
  };
  protocol::DocumentId textDocument;
  protocol::Range range;
  std::optional<Context> context;

  /// Whether the client asks for actions of a kind.
  bool wants(StringRef kind) const {
    return !context || !context->only ||
           llvm::any_of(*context->only, [&](const std::string &wanted) {
             return kind == wanted || kind.starts_with(wanted + ".");
           });
  }
};
MLIRD_RECEIVED(ActionParams::Context, only)
MLIRD_RECEIVED(ActionParams, textDocument, range, context)

/// What `codeAction/resolve` needs to compute an action's edit.
struct Deferred {
  protocol::DocumentId textDocument;
  int64_t version = 0;
  protocol::Range range;
  /// That of a preview, or one of the two for CHECK lines.
  std::string transform;
};
MLIRD_SENT(Deferred, textDocument, version, range, transform)
MLIRD_RECEIVED(Deferred, textDocument, version, range, transform)

struct CodeAction {
  std::string title;
  const char *kind;
  std::optional<bool> isPreferred;
  std::optional<std::vector<protocol::Diagnostic>> diagnostics;
  std::optional<protocol::WorkspaceEdit> edit;
  std::optional<protocol::Command> command;
  std::optional<Deferred> data;
};
MLIRD_SENT(CodeAction, title, kind, isPreferred, diagnostics, edit, command, data)

/// Each is a `CodeAction` or, for a client that has none, a `Command`.
using Actions = std::vector<json>;

json actionOf(const Places &places, int64_t version, const features::Fix &fix);
json actionOf(const Client &client, const char *kind, const protocol::Command &command);

struct CodeLens {
  protocol::Range range;
  protocol::Command command;
};
MLIRD_SENT(CodeLens, range, command)

} // namespace mlird::lsp
