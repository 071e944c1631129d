#pragma once

#include "dialect/docs/Index.h"
#include "engine/api/Messages.h"
#include "syntax/Scopes.h"
#include "worker/Pool.h"

namespace mlird::features {

using syntax::Item;
using syntax::ItemKind;
using syntax::Occurrence;
using syntax::Ref;
using syntax::RefKind;
using syntax::Token;
using syntax::TokenKind;

/// What all documents share.
struct Toolkit {
  const docs::Index &docs;
  worker::Pool &pool;
};

/// A text, its syntax tree, and a worker that keeps MLIR's verdict on it. The text lives here, so a
/// worker that dies is replaced and nothing is lost. For the thread that runs the pool.
class Document {
public:
  /// `path` is empty for a text that is no file. `onVerdict` is called, from the pool, whenever
  /// `problems` has caught up with the text.
  Document(Toolkit toolkit, std::string path, StringRef text,
           std::function<void()> onVerdict = nullptr);

  const std::string &path() const { return filePath; }
  const Text &text() const { return syntaxTree->text(); }
  const syntax::Tree &tree() const { return *syntaxTree; }
  const docs::Index &docs() const { return toolkit.docs; }
  worker::Pool &pool() const { return toolkit.pool; }
  /// The docs of an item's op, or null.
  const docs::Entry *docsOf(const Item &item) const {
    return item.traits().known ? docs().find(item.opName()) : nullptr;
  }

  /// Edits the text. The worker hears of it at the next `analyse`.
  void apply(Edit edit);
  /// Starts over on another file, with the same worker.
  void reopen(std::string path, StringRef text);
  /// Sends the edits so far to the worker, or does so as soon as it is free.
  void analyse();

  bool isSettled() const { return !awaited && unsent.empty(); }
  /// Waits for the verdict for as long as an answer to the user can.
  bool settleBriefly();
  /// MLIR's verdict, if `isSettled`.
  ArrayRef<Problem> problems() const {
    return isSettled() ? ArrayRef(verdict) : ArrayRef<Problem>();
  }

  /// What MLIR knows of the value named at each offset; nothing if the worker is busy for too long.
  std::vector<engine::ValueFacts> inspect(std::vector<Offset> offsets, bool constants = false);

  /// A cache of the problems in FileCheck's comments, which lasts until one of those is edited.
  mutable std::optional<std::vector<Problem>> checkProblems;

private:
  void open(StringRef text);
  void send(const engine::Request &request);
  void receive(StringRef message);
  void replaceWorker(worker::Ending ending);
  void conclude(std::vector<Problem> problems);

  Toolkit toolkit;
  std::string filePath;
  std::function<void()> onVerdict;
  std::optional<syntax::Tree> syntaxTree;
  std::unique_ptr<worker::Worker> process;

  std::vector<Edit> unsent;
  /// Whether a verdict is on its way, and since when.
  std::optional<worker::Clock::time_point> awaited;
  bool inspecting = false;
  /// How many workers have died on the current text.
  unsigned deaths = 0;
  std::vector<Problem> verdict;
  std::vector<engine::ValueFacts> facts;
};

} // namespace mlird::features
