#pragma once

#include "features/SignatureHelp.h"
#include "features/completion/Completion.h"
#include "tablegen/features/Document.h"

namespace mlird::tablegen {

Task<features::Completions> complete(worker::Pool &pool, Snapshot snapshot, Offset offset);

/// For the arguments of a class.
std::optional<features::Signature> signatureHelp(const Snapshot &snapshot, Offset offset);

} // namespace mlird::tablegen
