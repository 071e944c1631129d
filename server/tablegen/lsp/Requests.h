#pragma once

namespace mlird::lsp {
struct Workspace;
} // namespace mlird::lsp

namespace mlird::tablegen {

/// Has the server take documents of the language `tablegen`.
void addRequests(lsp::Workspace &workspace);

} // namespace mlird::tablegen
