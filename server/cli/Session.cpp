#include "cli/Session.h"

#include "cli/Inputs.h"
#include "features/Conversion.h"

namespace mlird::cli {

Session::Session(Toolkit &toolkit, project::Projects &projects, std::string scratchFolder)
    : toolkit(toolkit), projects(projects), scratchFolder(std::move(scratchFolder)) {
  projects.roots = {absolutePath(".")};
  projects.isCommandLine = true;
}

std::shared_ptr<const project::Project> Session::projectOf(const std::string &path) {
  std::shared_ptr<const project::Project> project =
      toolkit.pool.run(projects.load(path, std::nullopt));
  noteUnread(*project);
  if (!seen.insert(project->configuration.file).second)
    return project;
  const project::Configuration &configuration = project->configuration;
  StringRef file = configuration.file;
  file.consume_front(projects.roots.front() + "/");
  if (!configuration.skipped.empty())
    complain(file, configuration.skipped +
                       (configuration.isWorkspaceTrusted ? "" : "; --trust says that it is"));
  for (const Problem &problem : configuration.problems)
    settingsProblems.push_back(problem.range.empty()
                                   ? makeRow("<command line>", Text(), problem)
                                   : makeRow(file, Text(configuration.text), problem));
  return project;
}

void Session::noteUnread(const project::Project &project) {
  for (const std::string &notice : project.configuration.unread)
    if (seen.insert(notice).second)
      llvm::errs() << "mlird: " << printable(notice) << "\n";
}

bool Session::learnDialects(Document &document) {
  const Snapshot &snapshot = document.snapshot();
  std::vector<std::string> dialects = document.lackingDialects();
  if (dialects.empty())
    return false;
  auto project = toolkit.pool.run(projects.learn(snapshot.path(), dialects, std::nullopt));
  if (project == snapshot.project())
    return false;
  noteUnread(*project);
  document.open(project, snapshot.path(), snapshot.text().str());
  return true;
}

bool Session::wakeDumps(Document &document) {
  document.finishParsing();
  return document.wake({0, document.snapshot().text().size()});
}

bool Session::open(const std::string &path, std::shared_ptr<Document> &document) {
  std::optional<std::string> text = readInput(path);
  if (!text)
    return false;
  std::string file = absolutePath(path);
  std::shared_ptr<const project::Project> project = projectOf(file);
  if (features::isBytecode(*text)) {
    engine::Converted converted = toolkit.pool.run(features::convert(
        toolkit.pool, project, {.input = std::move(*text), .file = path, .locations = false}));
    if (!converted.error.empty()) {
      complain(path, "the bytecode cannot be read: " + converted.error);
      return false;
    }
    text = std::move(converted.output);
  }
  if (!document)
    document = std::make_shared<Document>(toolkit);
  document->open(project, file, *text);
  return true;
}

std::shared_ptr<Document> Session::openSettled(const std::string &path) {
  std::shared_ptr<Document> document;
  bool isOpen = open(path, document);
  printReport(settingsProblems, ReportFormat::Text, "", llvm::errs());
  if (!isOpen)
    return nullptr;
  do
    toolkit.pool.runUntil([&] { return document->isSettled(); });
  while (learnDialects(*document) || wakeDumps(*document));
  return document;
}

} // namespace mlird::cli
