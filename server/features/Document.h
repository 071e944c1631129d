#pragma once

#include "features/Toolkit.h"
#include "features/project/Project.h"
#include "features/project/ToolVerdict.h"
#include "syntax/Scopes.h"

namespace mlird::features {

using syntax::Item;
using syntax::ItemKind;
using syntax::Occurrence;
using syntax::Ref;
using syntax::RefKind;
using syntax::Token;
using syntax::TokenKind;

/// A text, its syntax tree, and a worker that keeps MLIR's verdict on it. The text lives here, so a
/// worker that dies is replaced and nothing is lost. For the thread that runs the pool.
class Document {
public:
  /// `path` is empty for a text that is no file. `onVerdict` is called, from the pool, whenever
  /// `problems` has caught up with the text, and again if a slow source changes them.
  Document(Toolkit &toolkit, std::shared_ptr<const Project> project, std::string path,
           StringRef text, std::function<void()> onVerdict = nullptr);
  /// Another text in the place of `original`, to try something on. No slow source looks at it.
  Document(const Document &original, StringRef text);

  const std::string &path() const { return filePath; }
  const Text &text() const { return syntaxTree->text(); }
  const syntax::Tree &tree() const { return *syntaxTree; }
  const Project &project() const { return *currentProject; }
  const Settings &settings() const { return project().configuration.settings; }
  const docs::Index &docs() const { return project().docs; }
  worker::Pool &pool() const { return toolkit.pool; }
  ChipOracle &chips() const { return toolkit.chips; }
  /// The docs of an item's op, or null.
  const docs::Entry *docsOf(const Item &item) const {
    return item.traits().known ? docs().find(item.opName()) : nullptr;
  }

  /// Edits the text. The worker hears of it at the next `analyse`.
  void apply(Edit edit);
  /// Starts over, with the same worker if the project is the same. It replaces the tree's items.
  void reopen(std::shared_ptr<const Project> project, std::string path, StringRef text);
  /// Sends the edits so far to the worker, or does so as soon as it is free.
  void analyse();

  bool isSettled() const { return !awaited && unsent.edits.empty(); }
  /// Whether the chip checks and the project's tool have finished as well.
  bool isComplete() const;
  /// Waits for the verdict for as long as an answer to the user can.
  bool settleBriefly();
  /// The verdict of MLIR, or of the project's tool, if `isSettled`.
  ArrayRef<Problem> problems() const;

  /// What MLIR knows of the value named at each offset; nothing if the worker is busy for too long.
  std::vector<engine::ValueFacts> inspect(std::vector<Offset> offsets, bool constants = false);
  engine::OpFacts inspectOp(Offset offset, unsigned waveSize = 0);

  /// A cache of the problems in FileCheck's comments, which lasts until one of those is edited.
  mutable std::optional<std::vector<Problem>> checkProblems;

private:
  void open(StringRef text);
  void send(const engine::Request &request);
  template <typename Reply>
  Reply ask(const engine::Request &request);
  void receive(StringRef message);
  void replaceWorker(worker::Ending ending);
  void conclude(engine::Verdict result);
  void passOnAnswers();
  void announce();

  Toolkit &toolkit;
  std::shared_ptr<const Project> currentProject;
  std::string filePath;
  std::function<void()> onVerdict;
  std::optional<syntax::Tree> syntaxTree;
  bool isTrial = false;

  std::unique_ptr<worker::Worker> process;
  engine::Update unsent;
  /// Whether a verdict is on its way, and since when.
  std::optional<worker::Clock::time_point> awaited;
  bool inspecting = false;
  std::optional<engine::Reply> inspected;
  /// How many workers have died on the current text.
  unsigned deaths = 0;

  /// The engine's, and that merged with the tool's.
  std::vector<Problem> verdict, merged;
  bool isAnnounced = false;
  ChipOracle::Client chipQuestions{toolkit.chips, [this] { passOnAnswers(); }};
  std::optional<ToolVerdict> tool;
};

} // namespace mlird::features
