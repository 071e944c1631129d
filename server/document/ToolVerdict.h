#pragma once

#include "document/Snapshot.h"
#include "worker/Job.h"

namespace mlird {

/// What a project's opt tool last said of a text, kept in its place through later edits.
class ToolVerdict {
public:
  /// Before an edit is made. It cancels the run for the old text.
  void noteEdit(const Text &text, const Edit &edit);
  /// Runs the tool, unless it has been given this text. `ours` is the engine's verdict on it.
  /// `onVerdict` is called when the tool's is in.
  void check(worker::Pool &pool, const Snapshot &snapshot, ArrayRef<Problem> ours,
             std::function<void()> onVerdict);

  bool hasAnswered() const { return answered; }
  bool isCurrent() const { return state == State::Current; }
  bool wasEdited() const { return edited; }

  /// What the tool said, apart from what is on lines that have been edited since.
  std::vector<Problem> problems, outdated;
  /// What the engine said of the text that the tool saw.
  std::vector<Problem> enginesThen;
  /// Why its last run gave no verdict. Its range is empty.
  std::optional<Problem> failure;

private:
  Task<> conclude(worker::Job<engine::Verdict> job, std::string name, std::vector<Problem> ours,
                  std::function<void()> onVerdict);

  enum class State : uint8_t { Stale, Running, Current } state = State::Stale;
  bool answered = false, edited = false;
  Task<> running;
};

} // namespace mlird
