#include "tablegen/features/Document.h"

#include "llvm/Support/FileSystem.h"

namespace mlird::tablegen {
namespace {

constexpr std::chrono::seconds timeLimit(20);

Task<Description> orNothing(worker::Job<Description> job) {
  worker::Result<Description> described = co_await job;
  co_return described ? std::move(*described) : Description();
}

bool readsAlike(const project::Project &one, const project::Project &other) {
  auto essence = [](const project::Project &each) {
    return std::tie(each.configuration.settings, each.ownMlir, each.databases);
  };
  return essence(one) == essence(other);
}

} // namespace

const Entity *Snapshot::find(StringRef name) const {
  auto found = std::ranges::lower_bound(checked->entities, name, {},
                                        [](const Entity &each) { return StringRef(each.name); });
  return found != checked->entities.end() && found->name == name ? &*found : nullptr;
}

Task<Description> Snapshot::describe(worker::Pool &pool, std::vector<std::string> names) const {
  return orNothing(worker::startJob(pool, Describe{source, std::move(names)}, timeLimit));
}

Document::Document(worker::Pool &pool, std::string path, StringRef text,
                   std::function<project::Unsaved()> others, std::function<void()> onVerdict)
    : path(std::move(path)), pool(pool), content(text), others(std::move(others)),
      onVerdict(std::move(onVerdict)) {}

void Document::apply(const Edit &edit) {
  judging = {};
  hasVerdict = false;
  content.apply(edit);
  syntax.reset();
}

Source Document::sourceNow() const {
  Source source{
      {path, project->configuration.settings.tablegenIncludeDirs, project->databases, others()},
      checked->top.empty() ? path : checked->top};
  if (!project->ownMlir.empty())
    source.file.includeFolders.push_back(project->ownMlir);
  llvm::append_range(source.file.includeFolders, surroundings.includeFolders);
  source.file.unsaved[path] = syntax->text;
  return source;
}

Snapshot Document::snapshot() const {
  if (!syntax) {
    std::string text = content.str();
    // TableGen knows no byte order mark.
    if (text.starts_with(byteOrderMark))
      text.replace(0, byteOrderMark.size(), byteOrderMark.size(), ' ');
    syntax = std::make_shared<Syntax>(std::move(text));
  }
  return {path, project, syntax, sourceNow(), checked};
}

void Document::check(std::shared_ptr<const project::Project> given) {
  if (!project || !readsAlike(*project, *given) || !stamps.areCurrent())
    includes.reset();
  project = std::move(given);
  judging = {};
  hasVerdict = false;
  judging = judge();
}

void Document::moveTo(std::shared_ptr<const project::Project> given) {
  if (project && readsAlike(*project, *given))
    project = std::move(given);
  else
    check(std::move(given));
}

Task<> Document::judge() {
  Snapshot now = snapshot();
  std::vector<std::string> included;
  for (const Statement &statement : now.syntax->statements)
    if (!statement.included().empty())
      included.push_back(statement.included().str());
  if (included != includes) {
    engine::FindSurroundings search{
        {project->index ? project->index->workspace.root : "", project->ownMlir},
        path,
        now.syntax->text};
    worker::Result<engine::Surroundings> found = co_await worker::startJob(pool, search, timeLimit);
    std::tie(surroundings, includes, top) =
        std::tuple(found ? std::move(*found) : engine::Surroundings(), included, "");
  }

  Check request{sourceNow(), surroundings, !project->ownMlir.empty()};
  request.source.top = top;
  std::optional<Problem> last;
  auto job = worker::startJob(pool, request, timeLimit, "",
                              [&](const Checked &soFar) { last = soFar.problems.front(); });
  worker::Result<Checked> result = co_await job;
  Checked fresh = result ? std::move(*result)
                         : Checked{{}, checked->top, checked->files, checked->includeFolders};
  if (!result && last && result.failure().kind == worker::Failure::Died)
    fresh.problems = {*last};
  else if (!result)
    fresh.problems = {{content.lineRange(0), Code::Limit, "TableGen " + result.failure().what}};
  if (fresh.entities.empty())
    fresh.entities = checked->entities;
  // One with includes is tried by itself each time, since it may be meant to stand alone.
  if (included.empty() && llvm::none_of(fresh.problems, std::mem_fn(&Problem::isError)))
    top = fresh.top;
  llvm::erase_if(fresh.problems, [&](const Problem &problem) {
    return !problem.isError() &&
           llvm::is_contained(project->configuration.settings.silence, nameOf(problem.code));
  });
  stamps = {};
  for (const std::string &file : fresh.files)
    if (file != path)
      stamps.add(file);
  checked = std::make_shared<Checked>(std::move(fresh));
  hasVerdict = true;
  onVerdict();
}

} // namespace mlird::tablegen
