#include "cli/Session.h"

#include "cli/Inputs.h"
#include "features/Conversion.h"

namespace mlird::cli {

Session::Session(features::Toolkit &toolkit, features::UserSettings user)
    : toolkit(toolkit), projects(toolkit, std::move(user)) {
  projects.roots = {absolutePath(".")};
}

std::shared_ptr<const features::Project> Session::projectOf(const std::string &path) {
  std::shared_ptr<const features::Project> project = projects.load(path, std::nullopt);
  if (!seen.insert(project.get()).second)
    return project;
  const features::Configuration &configuration = project->configuration;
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

bool Session::open(const std::string &path, std::unique_ptr<features::Document> &document) {
  std::optional<std::string> text = readInput(path);
  if (!text)
    return false;
  std::string file = absolutePath(path);
  std::shared_ptr<const features::Project> project = projectOf(file);
  if (features::isBytecode(*text)) {
    std::optional<engine::Converted> converted;
    auto job = features::startConversion(
        toolkit.pool, *project, {.input = std::move(*text), .name = path, .locations = false},
        [&](engine::Converted result) { converted = std::move(result); });
    toolkit.pool.runUntil([&] { return converted.has_value(); });
    if (!converted->error.empty()) {
      complain(path, "the bytecode cannot be read: " + converted->error);
      return false;
    }
    text = std::move(converted->output);
  }
  if (document)
    document->reopen(project, file, *text);
  else
    document = std::make_unique<features::Document>(toolkit, project, file, *text);
  return true;
}

} // namespace mlird::cli
