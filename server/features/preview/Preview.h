#pragma once

#include "document/Revision.h"
#include "document/Slice.h"

namespace mlird::features {

using engine::TransformKind;

struct PreviewRequest {
  TransformKind kind = TransformKind::Fold;
  /// Nothing for the whole text.
  std::optional<Range> range;
  /// A textual pipeline, or flags as a shell takes them.
  std::string pipeline;
  bool steps = false;
  bool elideConstants = true;
  /// Transforms and shows all of the chunk that the range is in.
  bool wholeChunk = false;
  bool keepNames = true;
  worker::milliseconds timeLimit = std::chrono::seconds(30);
  /// For `Isa`, in place of the text's and the project's.
  std::string chip;
  /// In place of the text's own. One that is false leaves it to the engine.
  std::optional<engine::Compiler> compiler;
  /// What `Lower` ends in.
  engine::Language emit = engine::Language::Mlir;
  /// The user has typed the pipeline. Otherwise it may come from a file, such as its RUN line.
  bool isPipelineTyped = false;
  /// Whether to take more runs for notes: the patterns that a compiler applies, or why a pass
  /// fails.
  bool explains = true;
  /// With `steps`: each fold, pattern and inlined call is one.
  bool rewrites = false;
};

/// Its origins are offsets of the document as it was when the preview began.
struct Preview {
  engine::Printed before, after;
  std::vector<engine::Step> steps;
  std::vector<std::string> notes;
  /// The classes of the patterns that those name, each once.
  std::vector<std::string> patterns;
  /// Whether chunks with errors were left out.
  bool partial = false;
  /// Why there is no `after`, or empty. Further lines are notes. The steps up to there are kept.
  std::string error;
  /// The error is that the pipeline does not parse.
  bool isBadPipeline = false;
  /// The pass that failed, crashed or hung, if that is the error.
  std::string failedPass;
  /// What stays the same when the input is cut down and still fails in that way.
  std::string symptom;
  bool isCrash = false;
  /// With a failed pass, and for `Lower`: the text that MLIR was given.
  std::string input;
  /// For `Isa`.
  std::string chip;
  std::vector<engine::FunctionCounts> functions;
  /// For `Lower`: the one that it has found; and before that, the one with which the compiler has
  /// left only upstream's dialects.
  std::string pipeline, descent;
  /// The one that did it, or whose pass has failed; or none.
  engine::Compiler compiler;
  /// What that was given besides the passes.
  std::vector<std::string> toolFlags;
};

/// Transforms a copy of some of a document, in a process of its own.
Task<Preview> runPreview(Revision revision, PreviewRequest request);
/// The same for a text that has no verdict, so that no symbol is left out for its errors. The
/// snapshot need not outlive the task.
Task<Preview> runPreview(worker::Pool &pool, const Snapshot &snapshot, PreviewRequest request);

} // namespace mlird::features
