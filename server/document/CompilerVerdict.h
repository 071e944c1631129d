#pragma once

#include "document/Slice.h"
#include "document/Toolkit.h"

namespace mlird {

/// What a project's compiler has said of a text, kept in its place through later edits. After an
/// edit the compiler is asked only about the functions that have changed. If the edit may matter
/// elsewhere, or the answer may be due to what was left out, it gets the whole chunk at a pause.
class CompilerVerdict {
public:
  explicit CompilerVerdict(engine::Judging how) : how(std::move(how)) {}

  /// Before the edit is made. It cancels the work that is under way.
  void noteEdit(const Snapshot &snapshot, const Edit &edit);
  /// `ours` is the engine's verdict. It and `snapshot` must stay until the next edit.
  void start(Toolkit &toolkit, const Snapshot &snapshot, std::function<ArrayRef<Problem>()> ours,
             std::function<void()> onNews);

  bool isCurrent() const { return isDone; }
  /// Whether it has been through all of the text once.
  bool hasAnswered() const { return answered; }
  /// Whether the compiler has judged the place of one of the engine's problems, and knows better.
  bool overrules(const Problem &ours) const;
  /// Of the op or the argument whose name starts there; or null.
  const engine::Understood *understoodAt(Offset offset) const;

  const engine::Judging how;
  /// What it has said, apart from what is on lines that have been edited since.
  std::vector<Problem> problems, outdated;
  /// What it could not judge, for the errors around it.
  std::vector<Range> unjudged;
  /// Why it judges nothing. Its range is empty.
  std::optional<Problem> failure;

private:
  struct Case {
    Slice slice;
    const syntax::Chunk *chunk;
    bool isWholeChunk;
  };
  struct Context;

  Task<> judge(Context context);
  std::vector<Case> findCases(const Snapshot &snapshot);
  Task<> hear(const Context &context, ArrayRef<Case> cases);
  void adopt(const Case &each, engine::Judged::Part part, ArrayRef<Problem> ours);

  /// The engine's problems in what it has judged, and what it has printed; each in order.
  std::vector<Problem> overruled;
  std::vector<engine::Understood> understood;
  /// Where the text has changed; and places whose chunks are to be judged whole at a pause.
  std::vector<Range> due, unconfirmed;
  bool isAllDue = true, isStale = true, isDone = false, answered = false;
  Task<> work;
};

/// How a text is to be judged; nothing if no compiler does.
std::optional<engine::Judging> judgingOf(const Snapshot &snapshot, const Toolkit &toolkit);

} // namespace mlird
