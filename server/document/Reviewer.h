#pragma once

#include "document/Snapshot.h"
#include "document/Toolkit.h"
#include "document/Units.h"
#include "engine/api/Review.h"

namespace mlird {

/// Has a text's valid functions searched for certain mistakes, by a process of its own and once the
/// typing pauses. So a key costs it only a note of where the text changed.
class Reviewer {
public:
  void startOver();
  /// Before the edit is made. It cancels the work that is under way.
  void noteEdit(const Snapshot &snapshot, const Edit &edit);
  /// Reviews what has changed, but for the functions that have errors among `found`. `snapshot`
  /// must stay as it is until the next call of either function above.
  void start(Toolkit &toolkit, const Snapshot &snapshot, ArrayRef<Problem> found,
             std::function<void()> onNews);

  bool isCurrent() const { return !isStale && !work.isRunning(); }
  const std::vector<Problem> &problems() const { return known; }

private:
  Task<> review(Toolkit &toolkit, const Snapshot &snapshot, std::vector<Offset> errors,
                std::function<void()> onNews);
  /// Takes as many units from the start of `rest` as one job is given.
  Task<std::vector<Problem>> reviewSome(Toolkit &toolkit, const Snapshot &snapshot,
                                        ArrayRef<Unit> &rest);
  Task<worker::Result<engine::Reviewed>> ask(Toolkit &toolkit, const Snapshot &snapshot,
                                             engine::Review request);

  struct Process {
    std::unique_ptr<worker::Worker> worker;
    std::shared_ptr<const project::Project> project;
    /// How much it has reviewed.
    size_t bytes = 0;
  } process;
  std::vector<Problem> known;
  /// Where the text has changed, or has errors that an edit elsewhere may mend.
  std::vector<Range> due;
  /// Whether that is all of the text, as after a change to what all functions may use.
  bool isAllDue = true;
  bool isStale = true;
  Task<> work;
};

} // namespace mlird
