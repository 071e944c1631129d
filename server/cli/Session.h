#pragma once

#include "cli/Reports.h"
#include "document/Document.h"
#include "project/Projects.h"

#include <set>

namespace mlird::cli {

/// Opens the files of one command, each in its project.
class Session {
public:
  Session(Toolkit &toolkit, project::Projects &projects, std::string scratchFolder);

  /// Makes the document, or uses it again. Bytecode gives its text. False, after a message, if the
  /// file cannot be read.
  bool open(const std::string &path, std::shared_ptr<Document> &document);
  /// The same for a command on one file: it waits for the verdict, and reports the settings'
  /// mistakes.
  std::shared_ptr<Document> openSettled(const std::string &path);
  /// For a settled document: opens it again if its project has dialects that it lacks. True if so.
  bool learnDialects(Document &document);
  /// A large log's dumps are read only on demand. This demands all, and is true if any was unread.
  static bool wakeDumps(Document &document);
  std::shared_ptr<const project::Project> projectOf(const std::string &path);
  /// With all the dialects and passes of its workspace.
  std::shared_ptr<const project::Project> wholeProjectOf(const std::string &path) {
    return toolkit.pool.run(projects.loadEverything(path));
  }
  /// A path for temporary files that has not been given out before.
  std::string makeScratchPath() { return scratchFolder + "/" + std::to_string(++scratchPaths); }

  Toolkit &toolkit;
  /// The mistakes in the settings of the projects so far.
  std::vector<Row> settingsProblems;

private:
  void noteUnread(const project::Project &project);

  project::Projects &projects;
  std::string scratchFolder;
  unsigned scratchPaths = 0;
  /// The settings files and the notices that have been reported.
  std::set<std::string> seen;
};

} // namespace mlird::cli
