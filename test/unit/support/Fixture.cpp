#include "test/unit/support/Fixture.h"

#include "app/Workers.h"
#include "cli/Inputs.h"
#include "dialect/Registry.h"
#include "features/Diagnostics.h"
#include "features/project/Projects.h"

namespace mlird::test {
namespace {

worker::Pool &pool() {
  static worker::Pool instance([] { environment(); }, [] { return serveEngine(environment()); });
  return instance;
}

features::Toolkit &toolkit() {
  static features::Toolkit instance{docsIndex(), pool()};
  return instance;
}

std::shared_ptr<const features::Project> projectWith(const features::Settings &flags) {
  return features::Projects(toolkit(), {.flags = flags}).load("", std::nullopt);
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

const docs::Index &docsIndex() {
  static const docs::Index index =
      llvm::cantFail(docs::Index::open(MLIRD_BUILD_FOLDER "/share/mlird/docs.idx"));
  return index;
}

const engine::Environment &environment() {
  static const engine::Environment instance{dialect::upstreamRegistry(), docsIndex()};
  return instance;
}

Fixture::Fixture(StringRef marked, std::string path, const features::Settings &flags)
    : text(withoutMarks(marked)), selection(markedRange(marked)),
      holder(std::make_unique<features::Document>(toolkit(), projectWith(flags), std::move(path),
                                                  text)),
      document(*holder) {
  settle();
}

void Fixture::settle() {
  document.analyse();
  pool().runUntil([&] { return document.isComplete(); });
}

std::string Fixture::describe(Range range) const {
  return std::to_string(document.text().lineOf(range.begin)) + ":" + document.text().slice(range);
}

std::vector<std::string> problemsIn(StringRef text, const features::Settings &flags) {
  Fixture fixture(text, "", flags);
  std::vector<std::string> found;
  for (const Problem &problem : features::diagnostics(fixture.document))
    if (problem.severity <= Severity::Warning)
      found.push_back(std::to_string(fixture.document.text().lineOf(problem.range.begin)) + ": " +
                      problem.code);
  return found;
}

std::vector<std::pair<std::string, std::string>> programs() {
  const char *folder = std::getenv("MLIRD_TEST_PROGRAMS");
  std::vector<std::pair<std::string, std::string>> files;
  for (const std::string &path : cli::expandPaths(
           std::string(folder ? folder : MLIRD_TEST_FOLDER "/programs"), /*withBytecode=*/false))
    files.emplace_back(path, cli::readInput(path).value());
  return files;
}

unsigned rounds(unsigned usual) {
  const char *wanted = std::getenv("MLIRD_TEST_ROUNDS");
  return wanted ? std::stoul(wanted) : usual;
}

} // namespace mlird::test
