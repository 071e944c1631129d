#include "tablegen/features/Impact.h"

#include "engine/api/Tools.h"
#include "engine/api/Vocabulary.h"
#include "features/diagnostics/Diagnostics.h"
#include "features/workspace/Subjects.h"
#include "index/Store.h"
#include "tablegen/features/Reprint.h"
#include "llvm/Support/Path.h"

namespace mlird::tablegen {
namespace {

constexpr std::chrono::seconds gitLimit(5), checkLimit(30);

std::vector<StringRef> tokensWithout(const Syntax &syntax, const Statement &record,
                                     ArrayRef<StringRef> fields) {
  std::vector<StringRef> kept;
  for (const CodeToken &token : syntax.tokensOf(record))
    if (llvm::none_of(fields, [&](StringRef field) {
          ArrayRef<CodeToken> value = syntax.valueOf(record, field);
          return value.begin() <= &token && &token < value.end();
        }))
      kept.push_back(token);
  return kept;
}

Task<std::vector<Problem>> errorsOf(mlird::Document &document,
                                    std::shared_ptr<const project::Project> project,
                                    const TestFile &file) {
  document.open(std::move(project), file.path, file.text.str());
  std::vector<Problem> errors;
  if (co_await document.toolkit.pool.until([&] { return document.isSettled(); }, checkLimit))
    llvm::copy_if(features::diagnostics(document), std::back_inserter(errors),
                  std::mem_fn(&Problem::isError));
  co_return errors;
}

} // namespace

Task<std::string> findBaseline(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                               std::string file) {
  namespace path = llvm::sys::path;
  std::string git = engine::findOnPath("git");
  // A repository's settings can have git run a program.
  if (!git.empty() && project->configuration.distrust().empty()) {
    engine::TryCommand show{.compiler = {"git", git},
                            .arguments = {"-C", path::parent_path(file).str(), "cat-file", "blob",
                                          "HEAD:./" + path::filename(file).str()},
                            .isTrusted = true};
    worker::Result<engine::Tried> shown = co_await worker::startJob(pool, show, gitLimit);
    if (shown && shown->ending == engine::Tried::Succeeded)
      co_return std::move(shown->output);
  }
  co_return index::readText(file);
}

bool hasOnlyNewFormat(const Syntax &now, const Syntax &baseline, StringRef record) {
  const Statement *fresh = now.find(record), *old = baseline.find(record);
  auto differ = [&](ArrayRef<StringRef> apartFrom) {
    return tokensWithout(now, *fresh, apartFrom) != tokensWithout(baseline, *old, apartFrom);
  };
  return fresh && old && differ({"summary", "description"}) &&
         !differ({"summary", "description", "assemblyFormat"});
}

Task<llvm::Expected<std::vector<TestFile>>> ImpactFinder::prepare() {
  std::shared_ptr<project::IndexLink> index = snapshot.project->index;
  if (!index)
    co_return llvm::createStringError("this file is in no project that mlird may search");
  std::vector<std::string> dialects{StringRef(op).split('.').first.str()};
  project::Unsaved texts = snapshot.source.file.unsaved;
  after = co_await projects.loadVariant(snapshot.path, dialects, texts);
  texts[snapshot.path] = co_await findBaseline(toolkit.pool, snapshot.project, snapshot.path);
  before = co_await projects.loadVariant(snapshot.path, dialects, texts);
  if (!after->schema.has(op))
    co_return llvm::createStringError("the record of '" + llvm::Twine(op) + "' cannot be read");

  index::FindUses question{.subject = features::subjectNamed(*after, op, /*isPass=*/false).subject,
                           .unsaved = unsaved};
  worker::Result<index::Places> uses = co_await index->ask(question);
  if (!uses)
    co_return llvm::createStringError("the search of the workspace " +
                                      llvm::Twine(uses.failure().what));
  std::vector<TestFile> tests;
  for (const index::Place &place : uses->places)
    if (const std::string &path = uses->files[place.file];
        place.role == index::Role::Test && (tests.empty() || tests.back().path != path))
      tests.push_back({path, Text(unsaved.contains(path) ? unsaved[path] : index::readText(path))});
  co_return tests;
}

Task<llvm::Expected<Impact>> ImpactFinder::findBroken() {
  llvm::Expected<std::vector<TestFile>> tests = co_await prepare();
  if (!tests)
    co_return tests.takeError();
  Impact impact{tests->size()};
  auto withOld = std::make_shared<mlird::Document>(toolkit),
       withNew = std::make_shared<mlird::Document>(toolkit);
  for (TestFile &file : *tests) {
    file.problems = co_await errorsOf(*withNew, after, file);
    if (file.problems.empty())
      continue;
    std::vector<Problem> old = co_await errorsOf(*withOld, before, file);
    llvm::erase_if(file.problems, [&](const Problem &problem) {
      return llvm::is_contained(llvm::map_range(old, std::mem_fn(&Problem::range)), problem.range);
    });
    if (!file.problems.empty())
      impact.files.push_back(std::move(file));
  }
  co_return impact;
}

Task<llvm::Expected<Impact>> ImpactFinder::rewriteUses() {
  llvm::Expected<std::vector<TestFile>> tests = co_await prepare();
  if (!tests)
    co_return tests.takeError();
  Impact impact{tests->size()};
  for (TestFile &file : *tests) {
    std::string committed = co_await findBaseline(toolkit.pool, snapshot.project, file.path);
    syntax::Tree(file.text.str(), engine::vocabularyOf(before->schema)).walk([&](const Item &item) {
      if (item.opName() != op || item.generic)
        return true;
      // It may have been rewritten already, and yet fit the old format too.
      if (reprint(file.text, item, after->schema, after->schema) &&
          !StringRef(committed).contains(file.text.slice(item.ownRanges().front())))
        return true;
      if (std::optional<std::vector<Edit>> edits =
              reprint(file.text, item, before->schema, after->schema))
        llvm::copy_if(*edits, std::back_inserter(file.edits),
                      [&](const Edit &edit) { return file.text.slice(edit.range) != edit.text; });
      else
        file.problems.push_back({item.nameRange(), Code::Parse, "this use is left as it is"});
      return true;
    });
    if (!file.edits.empty() || !file.problems.empty())
      impact.files.push_back(std::move(file));
    // Other requests get a turn after each file.
    co_await toolkit.pool.until([] { return false; }, worker::milliseconds(0));
  }
  co_return impact;
}

} // namespace mlird::tablegen
