#pragma once

#include "engine/analysis/Analysis.h"

// What must hold for any text and any edits. Each function says how it does not, or gives nothing.
// A script is a text in which each `old~new` between backticks is an edit.

namespace mlird::test {

/// A text without its marks; its edits in order, and then those that undo them.
std::pair<std::string, std::vector<Edit>> readScript(StringRef script);

std::string compare(const syntax::Tree &edited, const syntax::Tree &fresh);
std::string compare(engine::Analysis &edited, engine::Analysis &fresh);

/// Tokens cover the text, an edited tree equals a fresh one, and formatting moves only white space.
std::string checkSyntax(StringRef script, const schema::Index &schema);
/// An edited analysis equals a fresh one.
std::string checkEngine(StringRef script, engine::Analysis &edited, engine::Analysis &fresh);
/// The steps of a log lie in it, and each can be shown and has its ops' histories.
std::string checkLog(StringRef script, const schema::Index &schema);

/// What the index makes of any file lies in it.
std::string checkIndex(StringRef text);
/// Whatever a compiler prints, its complaints and origins lie in the source.
std::string checkCompilerOutput(StringRef printed, const schema::Index &schema);
/// No valid function differs from itself.
std::string checkProof(StringRef text, const engine::Environment &environment);

/// `upstream`, with the dialect that is known only from `dialect/Gizmo.td`.
const engine::Environment &withGizmo(const engine::Environment &upstream);

} // namespace mlird::test
