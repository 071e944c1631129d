#include "features/preview/Preview.h"

#include "features/preview/Scope.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

constexpr size_t maxNotes = 200;

/// A worker reports its own crashes, so one that vanishes may have been killed from outside.
constexpr unsigned maxAttempts = 3;

std::string nothingChanges(const PreviewRequest &request) {
  switch (request.kind) {
  case TransformKind::Fold:
    return "Nothing changes: there is nothing here to fold.";
  case TransformKind::Canonicalize:
    return "Nothing changes: this is already canonical.";
  case TransformKind::Inline:
    return "Nothing changes: there is no call here that can be inlined.";
  case TransformKind::Pipeline:
  case TransformKind::Isa:
    break;
  }
  return "Nothing changes: the pipeline leaves this as it is.";
}

} // namespace

PreviewJob::PreviewJob(Document &document, const PreviewRequest &request,
                       std::function<void(Preview)> done)
    : pool(document.pool()), request(request), done(std::move(done)) {
  if (request.mayUseTool && request.kind != TransformKind::Isa)
    tool = document.settings().optTool;
  bypassesTool = tool != document.settings().optTool;
  engine::Transform transform{{},
                              request.kind,
                              request.pipeline,
                              request.steps,
                              request.elideConstants,
                              request.keepNames,
                              request.chip,
                              tool};
  auto add = [&](Slice slice) -> engine::Piece & {
    Source &source = sources.emplace_back(std::move(slice));
    StringRef text = source.slice.excerpt.str();
    for (size_t at = 0; at < text.size(); at = std::min(text.find('\n', at), text.size()) + 1)
      source.lines.emplace_back(at, document.text().lineOf(source.slice.excerpt.toSource(at)));
    return transform.pieces.emplace_back(
        engine::Piece{.text = text.str(), .incomplete = !source.slice.omitted.empty()});
  };

  if (!request.range) {
    for (const auto &chunk : document.tree().chunks())
      add(sliceChunk(document, *chunk));
  } else if (request.wholeChunk) {
    add(sliceChunk(document, document.tree().chunkAt(request.range->begin)));
  } else {
    // The verdict says which of the symbols that it needs are broken.
    document.settleBriefly();
    Scope scope = scopeOf(document, *request.range);
    if (request.kind == TransformKind::Inline && scope.focus && !hasCalls(document, scope.ops))
      scope.ops = {scope.focus};
    engine::Piece &piece =
        add(scope.focus ? sliceAround(document, *scope.focus, !tool.empty())
                        : sliceChunk(document, document.tree().chunkAt(request.range->begin)));
    const Excerpt &excerpt = sources.back().slice.excerpt;
    for (const Item *op : scope.ops)
      piece.targets.push_back(excerpt.fromSource(op->nameRange().begin));
    if (scope.focus)
      piece.focus = excerpt.fromSource(scope.focus->nameRange().begin);
  }
  setup = engine::encode(engine::Request(document.project().setup));
  message = engine::encode(engine::Request(std::move(transform)));
  start();
}

void PreviewJob::start() {
  ++attempts;
  preview = {};
  running.clear();
  process = std::make_unique<worker::Worker>(
      pool, worker::Worker::Callbacks{[this](StringRef reply) { receive(reply); },
                                      [this](worker::Ending ending) { fail(ending); }});
  process->setTimeLimit(request.timeLimit);
  process->send(setup);
  process->send(message);
}

void PreviewJob::adopt(engine::Printed &printed) const {
  for (engine::Origin &origin : printed.origins)
    origin.offset = sources[origin.piece].slice.excerpt.toSource(origin.offset);
}

std::string PreviewJob::describe(const engine::Remark &remark) const {
  if (!remark.offset || sources[remark.piece].lines.empty())
    return remark.message;
  auto line = std::ranges::upper_bound(sources[remark.piece].lines, *remark.offset, {},
                                       &std::pair<Offset, uint32_t>::first);
  return llvm::formatv("line {0}: {1}", std::prev(line)->second + 1, remark.message);
}

void PreviewJob::addStep(std::optional<engine::Step> &step) {
  if (step)
    adopt(preview.steps.emplace_back(std::move(*step)).after);
}

void PreviewJob::receive(StringRef bytes) {
  std::optional<engine::Reply> reply = engine::decodeReply(bytes);
  if (auto *result = reply ? std::get_if<engine::Transformed>(&*reply) : nullptr)
    return conclude(std::move(*result));
  auto *progress = reply ? std::get_if<engine::Progress>(&*reply) : nullptr;
  if (!progress)
    return fail(worker::Ending::Died);
  running = progress->running;
  if (progress->before)
    adopt(preview.before = std::move(*progress->before));
  addStep(progress->finished);
}

void PreviewJob::conclude(engine::Transformed result) {
  process.reset();
  addStep(result.finished);
  adopt(preview.after = std::move(result.after));
  preview.chip = result.chip;
  preview.functions = std::move(result.functions);
  preview.tool = llvm::sys::path::filename(tool);
  if (result.failure) {
    preview.error = describe(*result.failure);
    preview.failedPass = running;
    for (const Source &source : sources)
      preview.input += (preview.input.empty() ? "" : "// -----") + source.slice.excerpt.str();
  } else if (result.skipped.size() == sources.size()) {
    preview.error =
        "this has an error, so MLIR cannot transform it: " + describe(result.skipped.front());
    if (bypassesTool)
      preview.error += ". This is done by mlird's own MLIR, and not by the project's tool";
    else if (tool.empty() && StringRef(preview.error).contains("not found for custom op"))
      preview.error =
          "this has a dialect that mlird lacks; it needs \"optTool\" or \"dialectPlugins\" in "
          ".mlird.json, and trust: " +
          describe(result.skipped.front());
  } else if (preview.before.text == preview.after.text) {
    preview.notes.push_back(nothingChanges(request));
  }

  preview.partial = !result.skipped.empty();
  if (!tool.empty() && request.range && !request.wholeChunk && preview.error.empty())
    preview.notes.push_back(preview.tool +
                            " transforms the whole function, with all that it refers to.");
  for (const engine::Remark &error : result.skipped)
    preview.notes.push_back("A chunk with an error is left out: " + describe(error));
  for (const std::string &symbol : sources.front().slice.omitted)
    preview.notes.push_back(symbol +
                            " is left out, since it has errors or ops of an unknown dialect.");
  for (const engine::Remark &note : ArrayRef(result.notes).take_front(maxNotes))
    preview.notes.push_back(describe(note));
  if (result.notes.size() > maxNotes)
    preview.notes.push_back(llvm::formatv("... and {0} more.", result.notes.size() - maxNotes));
  std::exchange(done, nullptr)(std::move(preview));
}

void PreviewJob::fail(worker::Ending ending) {
  if (ending == worker::Ending::Died && attempts < maxAttempts)
    return start();
  std::string subject = running.empty() ? "reading the text" + (tool.empty() ? "" : " with " + tool)
                                        : "'" + running + "'";
  std::string what =
      ending == worker::Ending::Died
          ? "crashes MLIR, or runs out of memory"
          : llvm::formatv("timed out: it did not finish in {0} ms", request.timeLimit.count())
                .str();
  conclude({.failure = engine::Remark{.message = subject + " " + what}});
}

Preview runPreview(Document &document, const PreviewRequest &request) {
  std::optional<Preview> result;
  PreviewJob job(document, request, [&](Preview preview) { result = std::move(preview); });
  document.pool().runUntil([&] { return result.has_value(); });
  return std::move(*result);
}

} // namespace mlird::features
