#pragma once

#include "features/completion/Completion.h"
#include "features/passes/Mentions.h"

namespace mlird::features {

/// What is wrong with a mention, if anything. A `Replacement` is what was probably meant.
std::optional<Problem> checkMention(const schema::Index &passes, const Mention &mention);

/// What is wrong with a textual pipeline, or with flags.
std::vector<Problem> checkPipeline(const schema::Index &passes, StringRef text);

/// What can stand in place of a mention, the best first.
std::vector<Completion> completeMention(const schema::Index &passes, const Mention &mention);

} // namespace mlird::features
