#pragma once

namespace mlird::lsp {

/// Each takes a document and a position: that of a function, and that of an op.
inline constexpr char runFunctionCommand[] = "mlird.run", whichPassCommand[] = "mlird.whichPass";

} // namespace mlird::lsp
