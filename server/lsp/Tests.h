#pragma once

#include "features/lit/EditChecks.h"
#include "lsp/Workspace.h"

namespace mlird::lsp {

inline constexpr char runTestCommand[] = "mlird.runTest";
inline constexpr char debugTestCommand[] = "mlird.debugTest";

/// Its argument.
struct RunParams {
  protocol::DocumentId textDocument;
  uint32_t line = 0;
};
MLIRD_SENT(RunParams, textDocument, line)
MLIRD_RECEIVED(RunParams, textDocument, line)

/// With lit if the workspace is trusted.
Task<llvm::Expected<features::ChecksEdit>> editChecks(Workspace &workspace,
                                                      std::shared_ptr<const Snapshot> snapshot,
                                                      features::ChecksRequest::Kind kind,
                                                      Range range);

} // namespace mlird::lsp
