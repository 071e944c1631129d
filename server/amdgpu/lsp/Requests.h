#pragma once

namespace mlird::lsp {
struct Workspace;
} // namespace mlird::lsp

namespace mlird::amdgpu {

/// Adds the requests about AMD chips and lanes.
void addRequests(lsp::Workspace &workspace);

} // namespace mlird::amdgpu
