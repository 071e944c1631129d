#include "cli/Session.h"

#include "cli/Inputs.h"
#include "features/Conversion.h"

namespace mlird::cli {

Session::Session(Toolkit &toolkit, project::Projects &projects)
    : toolkit(toolkit), projects(projects) {
  projects.roots = {absolutePath(".")};
}

std::shared_ptr<const project::Project> Session::projectOf(const std::string &path) {
  std::shared_ptr<const project::Project> project =
      toolkit.pool.run(projects.load(path, std::nullopt));
  if (!seen.insert(project.get()).second)
    return project;
  const project::Configuration &configuration = project->configuration;
  StringRef file = configuration.file;
  file.consume_front(projects.roots.front() + "/");
  if (!configuration.skipped.empty())
    complain(file, configuration.skipped + "; --trust says that it is");
  for (const Problem &problem : configuration.problems)
    settingsProblems.push_back(problem.range.empty()
                                   ? makeRow("<command line>", Text(), problem)
                                   : makeRow(file, Text(configuration.text), problem));
  return project;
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

} // namespace mlird::cli
