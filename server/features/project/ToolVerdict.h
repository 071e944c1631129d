#pragma once

#include "features/Job.h"
#include "syntax/Tree.h"

namespace mlird::features {

/// What a project's opt tool says of a text, which replaces the engine's errors.
class ToolVerdict {
public:
  /// `onVerdict` is called from the pool.
  ToolVerdict(worker::Pool &pool, std::string tool, engine::Setup setup,
              std::function<void()> onVerdict)
      : pool(pool), tool(std::move(tool)), setup(std::move(setup)),
        onVerdict(std::move(onVerdict)) {}

  /// Before an edit is made. It cancels the run for the old text.
  void noteEdit(const Text &text, const Edit &edit);
  /// Runs the tool, unless it has been given this text. `ours` is the engine's verdict on it.
  /// The tree must outlive this.
  void check(const syntax::Tree &tree, ArrayRef<Problem> ours);
  bool isCurrent() const { return state == State::Current; }

  /// Until the tool has seen the latest edit, its last problems stay, and of the engine's errors
  /// only those show that it has not yet overruled. Before the first edit, none do.
  std::vector<Problem> merge(const Text &text, ArrayRef<Problem> ours) const;

private:
  worker::Pool &pool;
  std::string tool;
  engine::Setup setup;
  std::function<void()> onVerdict;
  enum class State : uint8_t { Stale, Running, Current } state = State::Stale;
  bool isEdited = false;
  std::optional<Job> job;
  std::vector<Problem> theirs, overruled;
  /// Why its last run gave no verdict.
  std::optional<Problem> failure;
};

} // namespace mlird::features
