#pragma once

#include "engine/compiler/Version.h"
#include "syntax/MatchNames.h"

namespace mlird::engine::compiler {

/// Which op or label of one version is, or has taken the place of, which of the version before.
syntax::Counterparts pairByOrigins(const Version &before, const Version &after);

/// The edits that name each block as its counterpart.
std::vector<Edit> matchBlockNames(const Version &version, const syntax::Counterparts &counterparts);

} // namespace mlird::engine::compiler
