#include "features/preview/Preview.h"

#include "features/passes/Assistance.h"
#include "features/passes/IdlePasses.h"
#include "features/passes/Passes.h"
#include "features/preview/Conflicts.h"
#include "features/preview/Descent.h"
#include "features/preview/Scope.h"
#include "syntax/Dumps.h"
#include "syntax/lit/PassFlags.h"
#include "text/Spelling.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::features {
namespace {

constexpr size_t maxNotes = 200;
/// The engine says what hangs, if it has this much longer than the time limit to do so.
constexpr std::chrono::seconds grace(1);

std::string nothingChanges(const PreviewRequest &request) {
  switch (request.kind) {
  case TransformKind::Fold:
    return "Nothing changes: there is nothing here to fold.";
  case TransformKind::Canonicalize:
    return "Nothing changes: this is already canonical.";
  case TransformKind::Inline:
    return "Nothing changes: there is no call here that can be inlined.";
  case TransformKind::Lower:
    return "Nothing changes: this is already in the llvm dialect.";
  case TransformKind::Pipeline:
  case TransformKind::Isa:
    break;
  }
  return "Nothing changes: the pipeline leaves this as it is.";
}

/// Why a log's dumps cannot be previewed; or empty. An unread dump would look like an empty module.
std::string whyNotRead(const syntax::Tree &tree, std::optional<Range> range) {
  if (!syntax::linePrefixOf(tree).empty())
    return "each line of this log has a prefix; copy a dump from its steps to transform it";
  if (tree.findWaking(range.value_or(Range{0, tree.text().size()})))
    return "this log is large, so only a dump that the editor shows can be transformed";
  return "";
}

/// A slice that was sent to be transformed. It outlives its snapshot.
struct Source {
  Source(const Text &document, Slice given) : slice(std::move(given)) {
    Text text(slice.excerpt.str());
    for (uint32_t line = 0; line < text.lineCount(); ++line) {
      Offset start = text.lineRange(line).begin;
      lines.emplace_back(start, document.lineOf(slice.excerpt.toSource(start)));
    }
  }

  /// The document's line for an offset of the slice.
  uint32_t lineOf(Offset offset) const {
    return std::prev(std::ranges::upper_bound(lines, offset, {}, &Line::first))->second;
  }

  Slice slice;
  /// Where each line of the slice starts, and its line in the document.
  using Line = std::pair<Offset, uint32_t>;
  std::vector<Line> lines;
};

/// Cuts out what a preview needs, and puts the worker's replies into the document's terms.
class Previewer {
public:
  Previewer(const Snapshot &snapshot, ArrayRef<Problem> problems, const PreviewRequest &request)
      : project(snapshot.project()), request(request),
        transform{{},
                  request.kind,
                  syntax::pipelineIn(request.pipeline),
                  request.steps,
                  request.elideConstants,
                  request.keepNames,
                  request.chip} {
    transform.emit = request.emit;
    transform.rewrites = request.rewrites;
    transform.isTrusted = snapshot.configuration().distrust().empty();
    // A transform schedule is a pipeline too, which a typed `transform-interpreter` would run.
    bool mayComeFromFile = !request.isPipelineTyped ||
                           llvm::is_contained(snapshot.tree().names().dialects(), "transform");
    transform.needsConfinement =
        !transform.isTrusted && !transform.pipeline.empty() && mayComeFromFile;
    transform.namesPatterns = request.explains;
    if (request.kind != TransformKind::Isa)
      transform.compiler = request.compiler ? *request.compiler : snapshot.compilerOrNone();
    preview.error = whyNotRead(snapshot.tree(), request.range);
    if (!request.range)
      for (const auto &chunk : snapshot.tree().chunks())
        add(snapshot, sliceChunk(snapshot, *chunk));
    else if (request.wholeChunk)
      add(snapshot, sliceChunk(snapshot, snapshot.tree().chunkAt(request.range->begin)));
    else
      addScope(snapshot, problems);
    if (request.kind == TransformKind::Lower && transform.compiler)
      prepareDescent(snapshot);
  }

  Task<Preview> run(worker::Pool &pool) {
    if (!preview.error.empty())
      co_return std::move(preview);
    if (transform.compiler && syntax::areFlags(request.pipeline))
      co_await separateToolFlags(pool);
    engine::Transformed result = co_await start(pool, transform);
    preview.compiler = transform.compiler;
    if (request.kind == TransformKind::Lower && transform.compiler && !result.failure &&
        result.skipped.size() < sources.size())
      result = co_await finishLowering(pool, std::move(result));
    if (result.failure && !result.failure->isCrash && request.explains)
      co_await addConflicts(pool, *result.failure);
    conclude(std::move(result));
    if (preview.isBadPipeline || (transform.compiler && !preview.failedPass.empty()))
      co_await explainPipeline(pool);
    co_return std::move(preview);
  }

private:
  Task<engine::Transformed> start(worker::Pool &pool, engine::Transform job) {
    if (!job.compiler && request.timeLimit >= 2 * grace)
      job.patience = std::chrono::ceil<std::chrono::seconds>(request.timeLimit).count();
    auto running =
        project->startJob(pool, job, request.timeLimit + (job.patience > 0) * grace,
                          [this](engine::Progress progress) { note(std::move(progress)); });
    job.pieces = {};
    worker::Result<engine::Transformed> result = co_await running;
    co_return result ? std::move(*result) : failureOf(result.failure());
  }

  void prepareDescent(const Snapshot &snapshot) {
    if (llvm::none_of(transform.pieces, [&](const engine::Piece &piece) {
          return hasPrivateNames(snapshot, piece.text);
        })) {
      transform.compiler = {};
      return;
    }
    transform.leads = findLeads(snapshot);
    // The engine is to read the result.
    transform.elideConstants = false;
  }

  /// The engine lowers what the compiler has left.
  Task<engine::Transformed> finishLowering(worker::Pool &pool, engine::Transformed first) {
    addStep(first.finished);
    preview.descent = std::exchange(preview.pipeline, "");
    stepsOfDescent = preview.steps.size();
    runningPass.clear();
    std::string lowered = first.after.text;
    descended.emplace(std::move(first.after));
    engine::Transform rest = transform;
    std::tie(rest.pieces, rest.compiler, rest.elideConstants) =
        std::tuple(descended->pieces(), engine::Compiler(), request.elideConstants);
    engine::Transformed result = co_await start(pool, std::move(rest));
    if (!result.skipped.empty() && !result.failure) {
      result.failure = result.skipped.front();
      result.failure->message.insert(0, "mlird's MLIR cannot read what " + transform.compiler.name +
                                            " has lowered this to: ");
    }
    descended->trace(result.after);
    for (engine::Remark &note : result.notes)
      descended->trace(note);
    result.notes.insert(result.notes.begin(), first.notes.begin(), first.notes.end());
    result.skipped = std::move(first.skipped);
    if (result.failure) {
      descended->trace(*result.failure);
      preview.compiler = {};
      preview.descent.clear();
      preview.input = std::move(lowered);
    }
    co_return result;
  }

  Task<> addConflicts(worker::Pool &pool, engine::Remark &failure) {
    std::string pipeline = pipelineForConflicts(transform.pipeline, runningPass);
    if (pipeline.empty())
      co_return;
    engine::Transform marking = transform;
    std::tie(marking.pipeline, marking.steps, marking.keepNames) =
        std::tuple(pipeline, false, true);
    worker::Result<engine::Transformed> marked =
        co_await project->startJob(pool, marking, request.timeLimit);
    if (marked && !marked->failure)
      llvm::append_range(failure.notes, explainConflicts(marked->after, failure));
  }

  /// A flag that is neither one of the tool's passes nor a slip from one is for the tool itself.
  Task<> separateToolFlags(worker::Pool &pool) {
    auto passes = llvm::expectedToOptional(co_await listPasses(pool, project, transform.compiler));
    if (!passes || (*passes)->names<schema::Pass>().empty() || transform.compiler.isPython())
      co_return;
    std::vector<StringRef> known = (*passes)->names<schema::Pass>();
    syntax::PassFlags flags =
        syntax::readPassFlags(request.pipeline, [&](StringRef name, StringRef) {
          return llvm::is_contained(known, name) || !similarWords(name, known).empty();
        });
    transform.pipeline = flags.pipeline;
    transform.toolFlags = flags.others;
  }

  /// MLIR's own complaints name neither the option nor what was meant.
  Task<> explainPipeline(worker::Pool &pool) {
    auto passes = llvm::expectedToOptional(co_await listPasses(pool, project, transform.compiler));
    std::vector<Problem> problems;
    // Bindings have passes that no list has.
    if (passes && request.kind == TransformKind::Pipeline && !transform.compiler.isPython() &&
        !(*passes)->names<schema::Pass>().empty())
      problems = checkPipeline(**passes, transform.pipeline);
    if (problems.empty())
      co_return;
    const Problem &first = problems.front();
    preview.error =
        "bad pipeline: " + first.message + (first.help.empty() ? "" : ". " + first.help);
    if (StringRef name = StringRef(transform.pipeline).slice(first.range.begin, first.range.end);
        !(*passes)->has<schema::Pass>(name) && project->withPasses.has<schema::Pass>(name))
      preview.error = "'" + name.str() + "' is a pass of the project, " +
                      (transform.compiler ? "which " + transform.compiler.name + " does not have"
                                          : "which only its own tool can run: set \"optTool\"");
    preview.isBadPipeline = true;
    preview.failedPass.clear();
  }

  engine::Piece &add(const Snapshot &snapshot, Slice slice) {
    const Slice &added = sources.emplace_back(snapshot.text(), std::move(slice)).slice;
    // The dump of one function lacks the functions that it calls.
    const syntax::Chunk &chunk = snapshot.tree().chunkAt(added.excerpt.toSource(0));
    return transform.pieces.emplace_back(engine::Piece{
        .text = added.excerpt.str(), .incomplete = !added.omitted.empty() || chunk.isDump});
  }

  void addScope(const Snapshot &snapshot, ArrayRef<Problem> problems) {
    Scope scope = scopeOf(snapshot, *request.range);
    if (request.kind == TransformKind::Inline && scope.focus && !hasCalls(snapshot, scope.ops))
      scope.ops = {scope.focus};
    engine::Piece &piece =
        add(snapshot, scope.focus
                          ? sliceAround(snapshot, *scope.focus, problems,
                                        {.forCompiler = bool(transform.compiler),
                                         .withUsers = !transform.pipeline.empty()})
                          : sliceChunk(snapshot, snapshot.tree().chunkAt(request.range->begin)));
    const Excerpt &excerpt = sources.back().slice.excerpt;
    for (const Item *op : scope.ops)
      piece.targets.push_back(excerpt.fromSource(op->nameRange().begin));
    // What is lowered is a whole module, with the functions and the constants that it adds.
    if (scope.focus && request.kind != TransformKind::Lower)
      piece.focus = excerpt.fromSource(scope.focus->nameRange().begin);
  }

  void adopt(engine::Printed &printed) const {
    for (engine::Origin &origin : printed.origins) {
      origin.documentLine = sources[origin.piece].lineOf(origin.offset);
      origin.offset = sources[origin.piece].slice.excerpt.toSource(origin.offset);
    }
  }

  std::string describe(const engine::Remark &remark) const {
    std::string text =
        remark.offset
            ? llvm::formatv("line {0}: {1}", sources[remark.piece].lineOf(*remark.offset) + 1,
                            remark.message)
            : remark.message;
    for (const engine::Remark &note : remark.notes)
      text += "\n" + describe(note);
    return text;
  }

  void addStep(std::optional<engine::Step> &step) {
    if (step && descended)
      descended->trace(step->after);
    if (step)
      adopt(preview.steps.emplace_back(std::move(*step)).after);
  }

  void note(engine::Progress progress) {
    runningPass = progress.running;
    // It comes first, and again if the job starts over.
    if (progress.before && descended) {
      preview.steps.resize(stepsOfDescent);
      preview.pipeline = progress.pipeline;
    } else if (progress.before) {
      preview = {std::move(*progress.before)};
      adopt(preview.before);
      preview.pipeline = progress.pipeline;
    }
    addStep(progress.finished);
  }

  engine::Transformed failureOf(const worker::Failure &failure) const {
    std::string subject = !runningPass.empty() ? "'" + runningPass + "'"
                          : transform.compiler ? "reading the text with " + transform.compiler.name
                                               : "reading the text";
    bool hangs = failure.kind == worker::Failure::TimedOut;
    std::string what = failure.kind == worker::Failure::Died ? "crashes MLIR, or runs out of memory"
                       : hangs ? worker::Failure::timedOut(request.timeLimit).what
                               : failure.what;
    return {.failure = engine::Remark{.message = subject + " " + what,
                                      .symptom = hangs ? engine::hangSymptom : what,
                                      .isCrash = failure.kind == worker::Failure::Died}};
  }

  void conclude(engine::Transformed result) {
    addStep(result.finished);
    adopt(preview.after = std::move(result.after));
    preview.chip = result.chip;
    preview.functions = std::move(result.functions);
    preview.toolFlags = transform.toolFlags;
    preview.partial = !result.skipped.empty();
    preview.isBadPipeline = result.isBadPipeline;
    if ((result.failure || request.kind == TransformKind::Lower) && preview.input.empty())
      for (const Source &source : sources)
        preview.input += (preview.input.empty() ? "" : "// -----") + source.slice.excerpt.str();
    if (result.failure) {
      preview.error = describe(*result.failure);
      // Outside mlird a pass that was denied would work, so there is no failure to hand over.
      preview.failedPass = result.failure->symptom == engine::denialNote ? "" : runningPass;
      preview.symptom = result.failure->symptom;
      preview.isCrash = result.failure->isCrash;
    } else if (result.skipped.size() == sources.size()) {
      preview.error = "this has an error, so " +
                      (transform.compiler ? transform.compiler.name : "MLIR") +
                      " cannot transform it: " + describe(result.skipped.front());
    } else {
      explainWhatStays(result.unrun);
    }
    addNotes(result);
  }

  void explainWhatStays(const std::string &unrun) {
    bool isUnchanged = preview.before.text == preview.after.text;
    std::vector<StringRef> texts;
    for (const Source &source : sources)
      texts.emplace_back(source.slice.excerpt.str());
    IdlePasses idle = findIdlePasses(project->schema, transform.pipeline, texts, isUnchanged);
    preview.notes = std::move(idle.notes);
    if (!unrun.empty())
      preview.notes.insert(preview.notes.begin(), unrun);
    if (isUnchanged && !idle.areAll)
      preview.notes.push_back(preview.partial  ? "Nothing changes in the chunks that have no error."
                              : !unrun.empty() ? "Nothing changes without them."
                                               : nothingChanges(request));
  }

  void addNotes(const engine::Transformed &result) {
    std::vector<std::string> &notes = preview.notes;
    for (const engine::Remark &error : result.skipped)
      notes.push_back("A chunk with an error is left out: " + describe(error));
    for (const std::string &symbol : sources.front().slice.omitted)
      notes.push_back(symbol + " is left out, since it has errors.");
    for (const engine::Remark &note : ArrayRef(result.notes).take_front(maxNotes)) {
      notes.push_back(describe(note));
      if (!note.pattern.empty() && !llvm::is_contained(preview.patterns, note.pattern))
        preview.patterns.push_back(note.pattern);
    }
    if (result.notes.size() > maxNotes)
      notes.push_back(llvm::formatv("... and {0} more.", result.notes.size() - maxNotes));
  }

  std::shared_ptr<const project::Project> project;
  PreviewRequest request;
  engine::Transform transform;
  std::vector<Source> sources;
  std::string runningPass;
  /// Of `Lower`, once a compiler has done its part.
  std::optional<Descended> descended;
  size_t stepsOfDescent = 0;
  Preview preview;
};

} // namespace

Task<Preview> runPreview(worker::Pool &pool, const Snapshot &snapshot, PreviewRequest request) {
  Previewer previewer(snapshot, {}, request);
  co_return co_await previewer.run(pool);
}

Task<Preview> runPreview(Revision revision, PreviewRequest request) {
  // The verdict says which of the symbols that a function needs are broken.
  const Document *document = nullptr;
  if (request.range && !request.wholeChunk)
    document = co_await revision.settle();
  worker::Pool &pool = revision.toolkit().pool;
  Previewer previewer(revision.snapshot(),
                      document ? ArrayRef(document->verdict().problems) : ArrayRef<Problem>(),
                      request);
  // While the snapshot is held, an edit would have to copy it.
  revision.release();
  co_return co_await previewer.run(pool);
}

} // namespace mlird::features
