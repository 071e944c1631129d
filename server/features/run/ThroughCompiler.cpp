#include "features/run/ThroughCompiler.h"

#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"

namespace mlird::features {
namespace {

constexpr std::chrono::minutes passTime(2);

class Runner {
public:
  Runner(worker::Pool &pool, const Snapshot &snapshot, engine::RunFunction given)
      : pool(pool), project(snapshot.project()), request(std::move(given)),
        written(request.piece.text, engine::vocabularyOf(project->schema)),
        name(written.itemAt(*request.piece.focus + 1)->symbol()->str()),
        common{.elideConstants = false,
               .compiler = snapshot.compilerOrNone(),
               .isTrusted = snapshot.configuration().distrust().empty(),
               .needsConfinement = false,
               .leads = findLeads(snapshot)} {
    // A pass that also lowers the function as it was could not be seen to change it.
    for (const engine::PipelineStep &step : engine::splitPipeline(request.pipeline))
      common.shunned.push_back(step.pass);
  }

  Task<worker::Result<engine::Ran>> run(worker::milliseconds timeLimit) {
    std::string text = request.piece.text;
    engine::Transformed lowered = co_await lower(text);
    std::vector<std::string> notes;
    if (lowered.failure && !common.shunned.empty()) {
      common.shunned.clear();
      lowered = co_await lower(text);
      notes.emplace_back("The function as written could be lowered only with passes of the "
                         "pipeline, so a fault of those may not show.");
    }
    if (lowered.failure)
      co_return engine::Ran{.refusal = lowered.failure};
    Descended descended(std::move(lowered.after));
    request.piece = pieceOf(descended);
    if (!request.piece.focus)
      co_return engine::Ran{.refusal = engine::Remark{.message = "lowering has removed " + name}};
    if (std::optional<engine::Remark> failure = co_await addStages(text))
      co_return engine::Ran{.refusal = failure};

    worker::Result<engine::Ran> ran = co_await project->startJob(pool, request, timeLimit);
    if (ran) {
      trace(descended, *ran);
      llvm::append_range(ran->notes, notes);
    }
    co_return ran;
  }

private:
  /// A text that has an error counts as a failure.
  Task<engine::Transformed> transform(engine::Transform job, std::string text,
                                      std::function<void(engine::Progress)> onProgress) {
    job.pieces = {{std::move(text)}};
    auto running = project->startJob(pool, job, passTime, onProgress);
    worker::Result<engine::Transformed> result = co_await running;
    if (!result)
      co_return engine::Transformed{
          .failure = engine::Remark{.message = job.compiler.name + " " + result.failure().what}};
    if (!result->skipped.empty()) {
      result->failure = result->skipped.front();
      result->failure->message.insert(0, "this has an error, so it cannot be run: ");
    }
    co_return std::move(*result);
  }

  Task<engine::Transformed> lower(std::string text) {
    engine::Transform job = common;
    job.kind = engine::TransformKind::Lower;
    return transform(job, std::move(text), [this](const engine::Progress &progress) {
      // The way that was found is likely to do for the next stage too.
      if (!progress.pipeline.empty())
        common.leads.insert(common.leads.begin(), progress.pipeline);
    });
  }

  engine::Piece pieceOf(const Descended &descended) const {
    engine::Piece piece = descended.pieces().front();
    syntax::Tree(piece.text, engine::vocabularyOf(project->schema)).walk([&](const Item &item) {
      if (item.symbol() && item.symbol()->str() == name && !item.regions.empty() && !piece.focus)
        piece.focus = item.nameRange().begin;
      return item.traits().symbolTable;
    });
    return piece;
  }

  /// Has the compiler run the pipeline, and lower what each pass makes. Says why it cannot.
  Task<std::optional<engine::Remark>> addStages(std::string text) {
    if (request.pipeline.empty() || request.goal == engine::RunFunction::Parameters)
      co_return std::nullopt;
    engine::Transform job = common;
    std::tie(job.kind, job.pipeline, job.steps) =
        std::tuple(engine::TransformKind::Pipeline, std::exchange(request.pipeline, ""), true);
    std::vector<engine::Step> steps;
    std::string last;
    auto onProgress = [&](engine::Progress progress) {
      if (progress.before)
        std::tie(last, steps) = std::pair(progress.before->text, std::vector<engine::Step>());
      if (progress.finished)
        steps.push_back(std::move(*progress.finished));
    };
    auto running = transform(job, std::move(text), onProgress);
    engine::Transformed result = co_await running;
    if (result.failure)
      co_return result.failure;
    if (result.finished)
      steps.push_back(std::move(*result.finished));
    for (const engine::Step &step : steps) {
      engine::RunFunction::Stage stage{step.pass};
      if (std::exchange(last, step.after.text) != step.after.text) {
        engine::Transformed lowered = co_await lower(last);
        if (lowered.failure)
          stage.obstacle = lowered.failure->message;
        else
          stage.piece = pieceOf(Descended(std::move(lowered.after)));
      } else if (!request.stages.empty()) {
        stage.obstacle = request.stages.back().obstacle;
      }
      request.stages.push_back(std::move(stage));
    }
    co_return std::nullopt;
  }

  /// Only the values that still have a name of the text are the user's. Of the many that an op with
  /// regions becomes, none is known to be its own.
  void trace(const Descended &descended, engine::Ran &ran) const {
    for (std::optional<engine::Remark> *stop : {&ran.refusal, &ran.failure})
      if (*stop && (*stop)->piece == 0)
        descended.trace(**stop);
      else if (*stop)
        **stop = {.message = (*stop)->message};
    for (engine::Ran::Value &value : std::exchange(ran.values, {})) {
      const engine::Origin *origin = descended.originOf(0, value.offset);
      const Item *op = origin ? written.itemAt(origin->offset + 1) : nullptr;
      bool isSure = op && (op->regions.empty() || op->symbol());
      for (const Ref &ref : isSure ? ArrayRef(op->refs) : ArrayRef<Ref>())
        if (Occurrence here{const_cast<Item *>(op), &ref};
            ref.str() == StringRef(value.name).split('#').first && syntax::resolve(here) == here)
          ran.values.emplace_back(value).offset =
              ref.kind == RefKind::Result ? origin->offset : here.range().begin;
    }
    // An op has become many, of which some may never run.
    ran.unreached.clear();
  }

  worker::Pool &pool;
  std::shared_ptr<const project::Project> project;
  engine::RunFunction request;
  syntax::Tree written;
  std::string name;
  engine::Transform common;
};

} // namespace

Task<worker::Result<engine::Ran>> runThroughCompiler(worker::Pool &pool, const Snapshot &snapshot,
                                                     engine::RunFunction request,
                                                     worker::milliseconds timeLimit) {
  Runner runner(pool, snapshot, std::move(request));
  co_return co_await runner.run(timeLimit);
}

} // namespace mlird::features
