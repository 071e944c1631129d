#pragma once

#include "project/Loader.h"
#include "tablegen/api/Messages.h"
#include "tablegen/api/Syntax.h"

namespace mlird::tablegen {

/// One version of a `.td` file, with what TableGen last made of it. It does not change.
struct Snapshot {
  /// The class or the record of that name; or null.
  const Entity *find(StringRef name) const;
  /// A job about this very text.
  Task<Description> describe(worker::Pool &pool, std::vector<std::string> names) const;

  std::string path;
  std::shared_ptr<const project::Project> project;
  std::shared_ptr<const Syntax> syntax;
  Source source;
  /// It may be of an earlier text, and has the entities of the last that had any.
  std::shared_ptr<const Checked> checked;
};

/// A `.td` file as it is edited.
class Document {
public:
  /// `others` gives the unsaved texts of other files. `onVerdict` is called when `problems` is that
  /// of the latest text.
  Document(worker::Pool &pool, std::string path, StringRef text,
           std::function<project::Unsaved()> others, std::function<void()> onVerdict);

  /// Checks it, with this project from now on.
  void check(std::shared_ptr<const project::Project> project);
  /// The same, but a project that would give the same verdict costs no check.
  void moveTo(std::shared_ptr<const project::Project> project);
  /// It cancels the check, which must be asked for again.
  void apply(const Edit &edit);
  /// Whether a file that it has read has changed on disk.
  bool isStale() const { return isSettled() && !stamps.areCurrent(); }
  bool reads(const std::string &file) const { return llvm::is_contained(checked->files, file); }

  bool isSettled() const { return hasVerdict; }
  const Text &text() const { return content; }
  /// Without those that the settings silence.
  const std::vector<Problem> &problems() const { return checked->problems; }
  Snapshot snapshot() const;

  const std::string path;
  /// Null until the first check.
  std::shared_ptr<const project::Project> project;

private:
  Task<> judge();
  Source sourceNow() const;

  worker::Pool &pool;
  Text content;
  std::function<project::Unsaved()> others;
  std::function<void()> onVerdict;
  mutable std::shared_ptr<const Syntax> syntax;
  /// They hold for as long as the file has these includes.
  std::optional<std::vector<std::string>> includes;
  engine::Surroundings surroundings;
  /// The file through which it has been read without an error; or empty.
  std::string top;
  std::shared_ptr<const Checked> checked = std::make_shared<Checked>();
  project::Stamps stamps;
  bool hasVerdict = false;
  Task<> judging;
};

} // namespace mlird::tablegen
