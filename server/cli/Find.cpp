#include "cli/Commands.h"
#include "features/Navigation.h"
#include "features/workspace/Subjects.h"
#include "text/Spelling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace mlird::cli {
namespace {

struct Found {
  std::string file;
  Position position;
  std::string role, text;
  bool isGuess = false;
};

void print(ArrayRef<Found> all, bool asJson) {
  std::string current = absolutePath(".") + "/";
  llvm::json::Array rows;
  for (const Found &each : all) {
    StringRef file = each.file;
    file.consume_front(current);
    if (asJson)
      rows.push_back(llvm::json::Object{
          {"file", llvm::json::isUTF8(file) ? file.str() : llvm::json::fixUTF8(file)},
          {"line", each.position.line + 1},
          {"column", each.position.column + 1},
          {"role", each.role},
          {"text", llvm::json::isUTF8(each.text) ? each.text : llvm::json::fixUTF8(each.text)},
          {"guess", each.isGuess}});
    else
      llvm::outs() << printable(file) << ":" << each.position.line + 1 << ":"
                   << each.position.column + 1 << ": " << each.role
                   << (each.isGuess ? " (a guess)" : "") << ": " << printable(each.text) << "\n";
  }
  if (asJson)
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(rows)));
}

std::optional<Found> recordOf(const project::Project &project, const features::NamedSubject &named,
                              const std::string &role) {
  auto place = named.record ? features::recordOf(project.schema, *named.record, named.record->line)
                            : std::nullopt;
  return place ? std::optional(Found{place->path, place->position, role, named.subject.name})
               : std::nullopt;
}

worker::Result<std::vector<Found>> findUntested(worker::Pool &pool,
                                                const project::Project &project) {
  index::FindUnused question;
  std::vector<features::NamedSubject> subjects = features::ownSubjects(project);
  for (const features::NamedSubject &each : subjects)
    if (each.subject.kind == index::Subject::Op || each.subject.kind == index::Subject::Pass)
      question.subjects.push_back(each.subject);
  worker::Result<index::Unused> unused = pool.run(project.index->ask(question));
  if (!unused)
    return unused.failure();
  std::vector<Found> all;
  for (const features::NamedSubject &each : subjects)
    if (auto record =
            llvm::is_contained(unused->names, each.subject.name)
                ? recordOf(project, each, each.subject.kind == index::Subject::Op ? "op" : "pass")
                : std::nullopt)
      all.push_back(*record);
  return all;
}

worker::Result<std::vector<Found>> findNamed(worker::Pool &pool, const project::Project &project,
                                             StringRef name) {
  features::NamedSubject named =
      features::subjectNamed(project, name, /*isPass=*/!name.contains('.'));
  // A shell makes a sigil hard to type.
  for (const char *sigil : {"!", "#"})
    if (!named.record && project.schema.has(sigil + name.str()))
      named = features::subjectNamed(project, sigil + name.str(), /*isPass=*/false);
  worker::Result<index::Places> uses =
      pool.run(project.index->ask(index::FindUses{.subject = named.subject, .withLines = true}));
  if (!uses)
    return uses.failure();
  std::vector<Found> all;
  std::optional<Found> record = recordOf(project, named, "definition");
  if (record)
    all.push_back(*record);
  for (const index::Place &place : uses->places)
    if (!record || uses->files[place.file] != record->file || place.line != record->position.line)
      all.push_back({uses->files[place.file],
                     {place.line, place.column},
                     features::nameOf(place.role),
                     place.text,
                     place.isGuess});
  return all;
}

} // namespace

ExitStatus find(Session &session, const FindOptions &options) {
  std::string place = absolutePath(options.path);
  if (!llvm::sys::fs::exists(place)) {
    complain(options.path, "there is no such file or folder");
    return BadUsage;
  }
  std::shared_ptr<const project::Project> project =
      session.wholeProjectOf(llvm::sys::fs::is_directory(place) ? place + "/untitled" : place);
  if (!project->index) {
    complain(options.path,
             "it is in no repository, and under no .mlird.json that lets mlird search");
    return BadUsage;
  }
  worker::Pool &pool = session.toolkit.pool;
  worker::Result<std::vector<Found>> found =
      options.name.empty() ? findUntested(pool, *project) : findNamed(pool, *project, options.name);
  if (!found) {
    complain(options.path, "the search " + found.failure().what);
    return BadUsage;
  }
  print(*found, options.asJson);
  if (options.name.empty() && !found->empty() && !project->index->workspace.exclude.empty())
    llvm::errs() << "Not searched: the tests that the setting 'exclude' matches.\n";
  if (options.name.empty() || !found->empty())
    return Fine;
  std::vector<StringRef> known = project->schema.names();
  llvm::append_range(known, project->withPasses.names<schema::Pass>());
  std::vector<StringRef> meant = similarWords(options.name, known);
  complain(options.name,
           "nothing has this name" +
               (meant.empty() ? "" : ". Did you mean '" + meant.front().str() + "'?"));
  return HasErrors;
}

} // namespace mlird::cli
