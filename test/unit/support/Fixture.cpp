#include "test/unit/support/Fixture.h"

#include "cli/Inputs.h"
#include "dialect/Registry.h"
#include "engine/api/IrFiles.h"
#include "features/diagnostics/Diagnostics.h"
#include "features/fixes/QuickFixes.h"
#include "features/lit/RunTest.h"
#include "project/Projects.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::test {
namespace {

Toolkit &toolkit() {
  static Toolkit instance{pool()};
  return instance;
}

std::shared_ptr<const project::Project> projectWith(const project::Settings &flags) {
  project::Projects projects({schemaIndex(), pool(), false, settingsChecks()}, {.flags = flags});
  return finish(projects.load("", std::nullopt));
}

std::string withoutMarks(StringRef marked) {
  auto [before, rest] = marked.split("$0");
  auto [inside, after] = rest.split("$0");
  return (before + inside + after).str();
}

Range markedRange(StringRef marked) {
  auto [before, rest] = marked.split("$0");
  Offset begin = before.size();
  return {begin, static_cast<Offset>(begin + (rest.contains("$0") ? rest.find("$0") : 0))};
}

} // namespace

const schema::Index &schemaIndex() {
  static const schema::Index index =
      llvm::cantFail(schema::Index::open(MLIRD_BUILD_FOLDER "/share/mlird/docs.idx"));
  return index;
}

const engine::Environment &environment() {
  static const engine::Environment instance{dialect::upstreamRegistry(), schemaIndex(),
                                            engineAddons(), MLIRD_BUILD_FOLDER "/test/scratch"};
  return instance;
}

worker::Pool &pool() {
  static worker::Pool instance([] { environment(); },
                               [](worker::Router &router) { serveEngine(environment(), router); });
  return instance;
}

Fixture::Fixture(StringRef marked, std::string path, const project::Settings &flags)
    : text(withoutMarks(marked)), selection(markedRange(marked)),
      document(std::make_shared<Document>(toolkit())) {
  document->open(projectWith(flags), std::move(path), text);
  settle();
}

void Fixture::settle() {
  pool().runUntil([&] { return document->isComplete(); });
}

std::vector<Problem> Fixture::problems() const { return features::diagnostics(*document); }

features::Fixes Fixture::fixesAt(Range range) const {
  return ask(features::quickFixes, problems(), range, featureAddons());
}

features::Preview Fixture::preview(const features::PreviewRequest &request) const {
  return finish(features::runPreview(Revision(*document), request));
}

std::string Fixture::describe(Range range) const {
  return std::to_string(snapshot().text().lineOf(range.begin)) + ":" +
         snapshot().text().slice(range);
}

std::vector<std::string> problemsIn(StringRef text, const project::Settings &flags) {
  Fixture fixture(text, "", flags);
  std::vector<std::string> found;
  for (const Problem &problem : fixture.problems())
    if (problem.severity <= Severity::Warning)
      found.push_back(std::to_string(fixture.snapshot().text().lineOf(problem.range.begin)) + ": " +
                      nameOf(problem.code));
  return found;
}

std::string scratchPath() {
  llvm::SmallString<128> folder;
  llvm::sys::fs::createUniquePath("mlird-test-%%%%%%%%", folder, /*MakeAbsolute=*/true);
  return folder.str().str();
}

std::string verdictOf(StringRef test) {
  engine::TestResult result =
      finish(features::runTest(pool(), {}, {.text = test.str(), .scratchFolder = scratchPath()}));
  if (result.status != engine::TestResult::Failed)
    return result.status == engine::TestResult::Passed ? "passes" : result.message;
  return std::to_string(Text(test).lineOf(result.failures[0].range.begin)) + ": " + result.message;
}

std::vector<std::pair<std::string, std::string>> programs() {
  const char *folder = std::getenv("MLIRD_TEST_PROGRAMS");
  std::vector<std::pair<std::string, std::string>> files;
  for (const std::string &path : engine::expandPaths(
           std::string(folder ? folder : MLIRD_TEST_FOLDER "/programs"), /*withBytecode=*/false))
    files.emplace_back(path, cli::readInput(path).value());
  return files;
}

unsigned rounds(unsigned usual) {
  const char *wanted = std::getenv("MLIRD_TEST_ROUNDS");
  return wanted ? std::stoul(wanted) : usual;
}

} // namespace mlird::test
