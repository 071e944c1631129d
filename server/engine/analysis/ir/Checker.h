#pragma once

#include "dialect/schema/Definition.h"
#include "engine/analysis/ir/Node.h"
#include "engine/api/Question.h"

#include <map>

namespace mlird::engine {

struct ChunkState;

/// What a checker adds to a verdict.
struct CheckerReport {
  /// The reply to a request that is too slow or too risky for this process, such as compiling an
  /// op; empty if that failed. Null until it is known: the front process then has another worker
  /// answer it, and a later verdict can use the reply.
  const std::string *answerTo(const Question &question);

  std::vector<Problem> problems;
  const std::map<Question, std::string> &answers;
  std::vector<Question> &openQuestions;
};

/// Warns of what MLIR's verifiers let through. One instance serves one chunk, and sees only ops
/// that have verified. After any edits it must report what a new instance would.
class Checker {
public:
  virtual ~Checker() = default;

  /// Called for each valid op, and again when an edit touches the op, its operands, its users or
  /// the header of an op around it. The findings last until then.
  virtual void check(Node &node, std::vector<Finding> &findings) = 0;
  /// Likewise, for an op that only a project's `.td` file defines. MLIR knows nothing of its ops.
  virtual void checkDefined(Node &, const schema::Definition &, std::vector<Finding> &) {}
  /// The node is about to be destroyed, or checked again.
  virtual void forget(Node &) {}
  /// For the problems that depend on more than one op. Called for every verdict.
  virtual void report(CheckerReport &) {}
};

} // namespace mlird::engine
