#pragma once

#include "engine/Environment.h"
#include "engine/analysis/Expectations.h"
#include "engine/api/Messages.h"
#include "syntax/Tree.h"
#include <map>

namespace mlird::engine {

struct ChunkState;
class Context;

/// MLIR's verdict on one text, kept up to date through edits. It is always what a fresh analysis of
/// the same text would give. It runs dialect code, so it belongs in a worker.
class Analysis {
public:
  explicit Analysis(const Environment &environment);
  ~Analysis();

  /// Starts over, on another text.
  void open(StringRef text);
  void apply(ArrayRef<Edit> edits);

  /// In the order of the text.
  std::vector<Problem> problems();
  Values inspect(const Inspect &request);
  OpFacts inspect(const InspectOp &request);

  /// What `problems` last needed to know of the compiler, and did not.
  const std::vector<amdgpu::Question> &questions() const { return openQuestions; }
  void learn(amdgpu::Question question, amdgpu::Answer answer);

  const syntax::Tree &tree() const { return *syntaxTree; }
  /// How much text MLIR's parser has been given since the analysis began.
  size_t parsedBytes() const;

private:
  void settle();
  void buildChunk(syntax::Chunk &chunk, std::shared_ptr<Context> context);

  const Environment &environment;
  /// Chunks share it until their named structs clash: a context takes milliseconds to set up.
  std::shared_ptr<Context> shared;
  size_t parsedBeforeOpen = 0;
  std::optional<syntax::Tree> syntaxTree;
  llvm::DenseMap<const syntax::Chunk *, std::unique_ptr<ChunkState>> states;
  /// For a chunk with expectations that has not been edited since: how `mlir-opt` would meet them.
  llvm::DenseMap<const syntax::Chunk *, ExpectationCheck> expectations;
  /// What the text's comments asked for, as of a version of its directives.
  struct TestComments {
    unsigned version;
    bool hasExpectations, reportsUnmet;
  };
  std::optional<TestComments> testComments;
  std::map<amdgpu::Question, amdgpu::Answer> answers;
  std::vector<amdgpu::Question> openQuestions;
};

} // namespace mlird::engine
