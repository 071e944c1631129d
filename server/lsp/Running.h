#pragma once

namespace mlird::lsp {

/// Each takes a document and a position: that of a function for the first, else that of an op.
inline constexpr char runFunctionCommand[] = "mlird.run", whichPassCommand[] = "mlird.whichPass",
                      whyNotCommand[] = "mlird.whyNot";

} // namespace mlird::lsp
