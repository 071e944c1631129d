#include "features/workspace/RenameOp.h"

#include "dialect/schema/Statements.h"
#include "index/Answer.h"
#include "index/Store.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// The one string in the header of the op's `def` that is its mnemonic.
bool addMnemonic(index::FilePlaces &file, StringRef record, StringRef mnemonic,
                 StringRef newMnemonic) {
  for (const schema::Statement &statement : schema::splitStatements(file.text)) {
    auto isMnemonic = [&](StringRef word) { return word == ("\"" + mnemonic + "\"").str(); };
    if (statement.header[0] != "def" || statement.name() != record ||
        llvm::count_if(statement.header, isMnemonic) != 1)
      continue;
    file.add(llvm::find_if(statement.header, isMnemonic)->drop_front().drop_back(),
             index::Role::TableGen, newMnemonic);
    return true;
  }
  return false;
}

} // namespace

bool canRenameOp(const Snapshot &snapshot, const NamedSubject &named) {
  return named.subject.kind == index::Subject::Op && named.record &&
         isOwn(*snapshot.project(), *named.record);
}

Task<llvm::Expected<OpRenaming>> renameOp(std::shared_ptr<const project::Project> project,
                                          NamedSubject op, std::string newName,
                                          std::map<std::string, std::string> unsaved) {
  static const llvm::Regex valid("^[A-Za-z_][A-Za-z0-9_]*(\\.[A-Za-z0-9_]+)*$");
  auto [dialect, mnemonic] = StringRef(op.subject.name).split('.');
  StringRef newMnemonic = newName;
  newMnemonic.consume_front(dialect.str() + ".");
  std::string full = (dialect + "." + newMnemonic).str();
  if (!valid.match(newMnemonic))
    co_return llvm::createStringError("'" + llvm::Twine(full) + "' is not a valid name");
  if (project->schema.has(full))
    co_return llvm::createStringError("there is already an op '" + llvm::Twine(full) + "'");

  OpRenaming renaming;
  const std::string &path = op.record->file;
  index::FilePlaces definition(path,
                               unsaved.contains(path) ? unsaved[path] : index::readText(path));
  if (!addMnemonic(definition, op.subject.record, mnemonic, newMnemonic))
    co_return llvm::createStringError(
        "the record " + llvm::Twine(op.subject.record) +
        " does not spell the name as one string, so it must be renamed by hand");
  definition.moveTo(renaming.edits);

  index::FindUses question{.subject = op.subject, .unsaved = std::move(unsaved)};
  worker::Result<index::Places> uses = co_await project->index->ask(question);
  if (!uses)
    co_return llvm::createStringError("the search of the workspace " +
                                      llvm::Twine(uses.failure().what));
  llvm::append_range(renaming.edits.files, uses->files);
  for (index::Place &place : uses->places) {
    StringRef file = uses->files[place.file++];
    file.consume_front(project->index->workspace.root + "/");
    place.text = place.length == mnemonic.size() ? newMnemonic.str() : full;
    if (place.role == index::Role::String)
      renaming.left.push_back(file.str() + ":" + std::to_string(place.line + 1));
    else if (isInTest(place.role) || place.role == index::Role::TableGenText)
      renaming.edits.places.push_back(std::move(place));
  }
  co_return renaming;
}

} // namespace mlird::features
