#pragma once

#include "features/preview/Slice.h"

namespace mlird::features {

using engine::TransformKind;

struct PreviewRequest {
  TransformKind kind = TransformKind::Fold;
  /// Nothing for the whole text.
  std::optional<Range> range;
  std::string pipeline;
  bool steps = false;
  bool elideConstants = true;
  /// Transforms and shows all of the chunk that the range is in.
  bool wholeChunk = false;
  bool keepNames = true;
  worker::milliseconds timeLimit = std::chrono::seconds(30);
  /// For `Isa`, in place of the text's and the project's.
  std::string chip;
  bool mayUseTool = true;
};

/// Its origins are offsets of the document as it was when the preview began.
struct Preview {
  engine::Printed before, after;
  std::vector<engine::Step> steps;
  std::vector<std::string> notes;
  /// Whether chunks with errors were left out.
  bool partial = false;
  /// Why there is no `after`, or empty. The steps up to there are kept.
  std::string error;
  /// The pass that failed, crashed or hung, if that is the error.
  std::string failedPass;
  /// With a failed pass: the text that MLIR was given.
  std::string input;
  /// For `Isa`.
  std::string chip;
  std::vector<amdgpu::Resources> functions;
  /// The name of the project's tool, if that did it.
  std::string tool;
};

/// Transforms a copy of some of a document, in a process of its own. Destroying it cancels it.
class PreviewJob {
public:
  /// `done` is called once, from the pool, and may destroy the job. The document may go at any
  /// time.
  PreviewJob(Document &document, const PreviewRequest &request, std::function<void(Preview)> done);

private:
  void start();
  void receive(StringRef message);
  void addStep(std::optional<engine::Step> &step);
  void conclude(engine::Transformed result);
  void fail(worker::Ending ending);
  void adopt(engine::Printed &printed) const;
  std::string describe(const engine::Remark &remark) const;

  /// Where a piece came from.
  struct Source {
    Slice slice;
    /// For each line of the piece, its line in the document.
    std::vector<std::pair<Offset, uint32_t>> lines;
  };

  worker::Pool &pool;
  PreviewRequest request;
  std::function<void(Preview)> done;
  std::vector<Source> sources;
  std::string setup, message, tool;
  bool bypassesTool = false;
  std::unique_ptr<worker::Worker> process;
  unsigned attempts = 0;
  std::string running;
  Preview preview;
};

/// Runs a preview to its end.
Preview runPreview(Document &document, const PreviewRequest &request);

} // namespace mlird::features
