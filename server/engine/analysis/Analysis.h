#pragma once

#include "engine/Environment.h"
#include "engine/api/Messages.h"
#include "syntax/Tree.h"
#include <map>

namespace mlird::engine {

struct ChunkState;
class Workbench;

/// MLIR's verdict on one text, kept up to date through edits. It is always what a fresh analysis of
/// the same text would give. It runs dialect code, so it belongs in a worker.
class Analysis {
public:
  explicit Analysis(const Environment &environment);
  ~Analysis();

  /// Starts over, on another text. For a large log, see `Tree::wakings`.
  void open(StringRef text, ArrayRef<Edit> wakings = {});
  void apply(ArrayRef<Edit> edits);

  /// Does a few milliseconds of the work that opening put off, and that some edits must wait
  /// for. False once none is left.
  bool workAhead();

  Verdict verdict();
  /// The reply to one of a verdict's questions.
  void learn(Question question, std::string answer);
  Values inspect(const Inspect &request);
  ChunkState &stateAt(Offset offset);

  const syntax::Tree &tree() const { return *syntaxTree; }
  /// How much text MLIR's parser has been given since the analysis began.
  size_t parsedBytes() const;

private:
  void settle();
  const syntax::Item *prepareForEarlyEdit(const Edit &edit);
  void addReplays(Verdict &verdict);
  ChunkState &startChunk(syntax::Chunk &chunk, std::shared_ptr<Workbench> context);
  void catchUp(ChunkState &state, llvm::function_ref<bool(const syntax::Item &)> wanted);

  const Environment &environment;
  /// Chunks share it until their named structs clash: a context takes milliseconds to set up.
  std::shared_ptr<Workbench> shared;
  size_t parsedBeforeEdits = 0;
  std::optional<syntax::Tree> syntaxTree;
  llvm::DenseMap<const syntax::Chunk *, std::unique_ptr<ChunkState>> states;
  /// For each chunk that has been looked at since its last edit: its replay, if it needs one.
  llvm::DenseMap<const syntax::Chunk *, std::optional<Replay>> replays;
  std::map<Question, std::string> answers;
};

} // namespace mlird::engine
