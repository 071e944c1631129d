#include "document/Document.h"
#include "document/CommentNeeds.h"
#include "syntax/Dumps.h"

namespace mlird {
namespace {

/// An edit takes time for the bytes that it removes and for those that it adds. Opening takes time
/// only for the new text, and a little less per byte.
bool costsMoreThanOpening(const Edit &edit, const Text &text) {
  size_t touched = edit.range.size() + edit.text.size(), after = Offset(text.size() + edit.shift());
  return touched > Snapshot::largeBytes && touched > after / 4 * 3;
}

} // namespace

Document::Document(Toolkit &toolkit)
    : toolkit(toolkit),
      link(
          toolkit.pool, [this]() -> const Text & { return latest->text(); },
          [this] { return latest->tree().wakings(); }, [this](bool isNews) { conclude(isNews); }) {}

void Document::open(std::shared_ptr<const project::Project> project, std::string path,
                    StringRef text) {
  // The worker goes first, so that the two parse side by side.
  link.open(worker::encodeRequest(project->setup), text, latest && project == latest->project());
  openUnchecked(std::move(project), std::move(path), text);
}

void Document::openUnchecked(std::shared_ptr<const project::Project> project, std::string path,
                             StringRef text) {
  reviewer.startOver();
  compiler.reset();
  latest.reset();
  latest = std::make_shared<Snapshot>(std::move(project), std::move(path), text,
                                      [&pool = toolkit.pool] { pool.wake(); });
  answering = {};
  commentProblems.reset();
  commentNeeds.reset();
}

void Document::finishParsing() {
  if (!latest->parsing.valid())
    return;
  std::exchange(latest->parsing, {}).get();
  toolkit.pool.resumeTasks();
}

void Document::makeSnapshotOurs() {
  // A copy of a large text would hold the key up, so its readers first finish without the engine.
  if (latest.use_count() > 1 && latest->isLarge()) {
    link.setImpatient(true);
    toolkit.pool.resumeTasks();
    link.setImpatient(false);
  }
  if (latest.use_count() == 1)
    return;
  std::vector<Edit> wakings = latest->tree().wakings();
  latest = std::make_shared<Snapshot>(latest->project(), latest->path(), latest->text().str());
  syntax::wake(*latest->syntaxTree, wakings);
}

void Document::reopenAfter(Edit edit) {
  std::string text = applyEdits(latest->text().str(), {std::move(edit)});
  // A new worker does not have to free the old text's ops first.
  link.open(worker::encodeRequest(latest->project()->setup), text, /*mayKeepWorker=*/false);
  openUnchecked(latest->project(), latest->path(), text);
}

void Document::apply(Edit edit) {
  runFailures.clear();
  if (isChecked() && costsMoreThanOpening(edit, latest->text()))
    return reopenAfter(std::move(edit));
  unsigned commentsBefore = latest->tree().directivesVersion();
  const Snapshot *before = latest.get();
  reviewer.noteEdit(*latest, edit);
  if (compiler)
    compiler->noteEdit(*latest, edit);
  makeSnapshotOurs();
  latest->syntaxTree->apply(edit);
  if (latest.get() != before || commentsBefore != latest->tree().directivesVersion()) {
    commentProblems.reset();
    commentNeeds.reset();
  } else if (commentProblems) {
    for (Problem &problem : *commentProblems)
      problem.range = edit.moved(problem.range);
  }
  link.noteEdit(std::move(edit));
}

bool Document::wake(Range range) {
  bool hasWoken = false;
  while (std::optional<Edit> waking =
             latest->isParsed() ? latest->tree().findWaking(range) : std::nullopt) {
    apply(*waking);
    hasWoken = true;
  }
  return hasWoken;
}

/// An edit of a RUN line, or a new dialect, may call for another.
void Document::chooseCompiler() {
  std::optional<engine::Judging> how = judgingOf(*latest, toolkit);
  if (!how)
    compiler.reset();
  else if (!compiler || compiler->how != *how)
    compiler.emplace(std::move(*how));
}

void Document::conclude(bool isNews) {
  questionObstacle.clear();
  chooseCompiler();
  if (isNews)
    announce();
  // The slow sources start only now, so that they never delay the first verdict.
  if (compiler)
    compiler->start(
        toolkit, *latest,
        [this] { return isSettled() ? ArrayRef(verdict().problems) : ArrayRef<Problem>(); },
        [this] { announce(); });
  reviewer.start(toolkit, *latest, verdict().problems, [this] { announce(); });
  answering = answerQuestions(verdict().questions);
}

Task<> Document::answerQuestions(std::vector<engine::Question> questions) {
  std::vector<worker::Job<std::string>> jobs;
  for (const engine::Question &question : questions)
    jobs.push_back(toolkit.oracle.ask(question));
  // The verdict that follows the first answers lists the questions that are left.
  co_await toolkit.pool.until([&] {
    return jobs.empty() || !llvm::all_of(jobs, std::mem_fn(&worker::Job<std::string>::isRunning));
  });
  for (auto [question, job] : llvm::zip(questions, jobs)) {
    if (job.isRunning())
      continue;
    if (worker::Result<std::string> answer = job.take())
      link.learn(question, std::move(*answer));
    else
      questionObstacle = answer.failure().what;
  }
  if (!questionObstacle.empty())
    announce();
}

void Document::announce() const {
  if (isSettled() && onVerdict)
    onVerdict();
}

std::vector<std::string> Document::lackingDialects() const {
  if (!commentNeeds)
    commentNeeds = findNeedsOfComments(*latest);
  std::vector<std::string> dialects = *commentNeeds;
  // The project's own MLIR may define any of upstream's dialects in another way.
  if (!latest->project()->ownMlir.empty())
    for (StringRef dialect : latest->tree().names().dialects())
      if (dialect != "builtin" && latest->schema().find<schema::Dialect>(dialect))
        dialects.push_back(dialect.str());
  for (const Problem &problem : verdict().problems) {
    const Item *op =
        problem.code == Code::UnknownOp ? latest->tree().itemAt(problem.range.begin) : nullptr;
    if (const auto *dialect = std::get_if<payload::Dialect>(&problem.payload))
      dialects.push_back(dialect->name);
    // A project may add ops to one of upstream's dialects, or have its own of that name.
    else if (op && op->opName().contains('.'))
      dialects.push_back(op->opName().split('.').first.str());
  }
  return dialects;
}

bool Document::isComplete() const {
  return link.isSettled() && !answering.isRunning() && reviewer.isCurrent() &&
         (!compiler || compiler->isCurrent());
}

} // namespace mlird
