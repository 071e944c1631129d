#pragma once

#include "dialect/schema/Index.h"
#include "dialect/schema/TableGenParser.h"
#include "tablegen/api/Messages.h"
#include "tablegen/api/Syntax.h"

namespace mlird::tablegen {

/// At its token; or if it is in another file than `path`, at the first `include`.
Problem problemOf(const Syntax &syntax, StringRef path, const schema::TableGenError &error);

/// TableGen's errors, with fixes. One that may come from a dependency which is not there, or from
/// another version of MLIR, is only information.
std::vector<Problem> explainErrors(const Check &request, const Syntax &syntax,
                                   const schema::ParsedTableGen &parsed, ArrayRef<Entity> visible,
                                   ArrayRef<std::string> includeFolders,
                                   const schema::Index &upstream);

/// The same for an error of `mlir-tblgen` that names an op of upstream's, as one in a pattern does.
void excuseUpstreamOp(const Check &request, ArrayRef<Entity> visible, const schema::Index &upstream,
                      Problem &problem);

} // namespace mlird::tablegen
