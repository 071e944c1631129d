#pragma once

#include "document/CompilerVerdict.h"
#include "document/EngineLink.h"
#include "document/Reviewer.h"
#include "document/Toolkit.h"

namespace mlird {

/// A text as it is edited: its latest snapshot, and what each source of problems has said of it.
/// `features::diagnostics` merges those. It must be held by a `shared_ptr`, for `Revision`.
class Document : public std::enable_shared_from_this<Document> {
public:
  explicit Document(Toolkit &toolkit);

  /// Starts over with a text, on the same worker if the project is the same.
  void open(std::shared_ptr<const project::Project> project, std::string path, StringRef text);
  /// The same while its project is still loading: only syntax is known until it is opened.
  void openUnchecked(std::shared_ptr<const project::Project> project, std::string path,
                     StringRef text);
  /// None is for use inside a task, as they may resume some: those that wait for the tree, or
  /// hold the snapshot.
  void finishParsing();
  void apply(Edit edit);
  /// Has the dormant dumps of a large log in a range parsed and checked. True if there were some.
  bool wake(Range range);

  const Snapshot &snapshot() const { return *latest; }
  bool isChecked() const { return link.state() != EngineLink::State::Unopened; }
  /// Whether the engine's verdict is that of the latest snapshot.
  bool isSettled() const { return link.isCurrent(); }
  /// Whether the checkers' questions, the review and the project's compiler are done as well.
  bool isComplete() const;

  /// Only if it `isSettled`.
  const engine::Verdict &verdict() const { return link.verdict(); }
  /// The dialects to look for in the project: those that are unknown, those in which an op is
  /// unknown, and those that the RUN and CHECK lines need.
  std::vector<std::string> lackingDialects() const;
  /// Null unless a compiler judges the text.
  const CompilerVerdict *compilerVerdict() const { return compiler ? &*compiler : nullptr; }
  /// The certain mistakes in its valid functions. They may lag behind the text.
  const std::vector<Problem> &reviewed() const { return reviewer.problems(); }
  /// Why a checker's question could not be asked; or empty.
  const std::string &obstacle() const { return questionObstacle; }

  /// Called from the main loop whenever the verdict has caught up with the text, and again if a
  /// slower source has more to say.
  std::function<void()> onVerdict;
  /// What the last run of a test, or of a function, found. An edit clears it.
  std::vector<Problem> runFailures;
  /// A cache of the problems in FileCheck's comments, which lasts until one of those is edited.
  mutable std::optional<std::vector<Problem>> commentProblems;
  Toolkit &toolkit;

private:
  friend class Revision;
  void makeSnapshotOurs();
  void reopenAfter(Edit edit);
  void conclude(bool isNews);
  void chooseCompiler();
  Task<> answerQuestions(std::vector<engine::Question> questions);
  void announce() const;

  std::shared_ptr<Snapshot> latest;
  EngineLink link;
  std::optional<CompilerVerdict> compiler;
  Reviewer reviewer;
  Task<> answering;
  std::string questionObstacle;
  /// It lasts as `commentProblems` does.
  mutable std::optional<std::vector<std::string>> commentNeeds;
};

} // namespace mlird
