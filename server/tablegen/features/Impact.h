#pragma once

#include "document/Toolkit.h"
#include "project/Projects.h"
#include "tablegen/features/Document.h"

// What the change of an op's record, since it was committed, does to the tests.

namespace mlird::tablegen {

/// The text of a file at the last commit, if git may be asked and has it; or else as it is saved.
Task<std::string> findBaseline(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                               std::string file);

/// Whether a record differs from that in `baseline` in its `assemblyFormat`, and in nothing else
/// that IR could notice.
bool hasOnlyNewFormat(const Syntax &now, const Syntax &baseline, StringRef record);

struct TestFile {
  std::string path;
  Text text;
  /// The errors that are new; or the uses that could not be rewritten.
  std::vector<Problem> problems;
  std::vector<Edit> edits;
};

struct Impact {
  size_t tests = 0;
  /// Those with a problem or an edit.
  std::vector<TestFile> files;
};

class ImpactFinder {
public:
  /// `unsaved` has the open texts.
  ImpactFinder(Toolkit &toolkit, project::Projects &projects, Snapshot snapshot, std::string op,
               project::Unsaved unsaved)
      : toolkit(toolkit), projects(projects), snapshot(std::move(snapshot)), op(std::move(op)),
        unsaved(std::move(unsaved)) {}

  /// By the records alone, since a built tool has the old ones.
  Task<llvm::Expected<Impact>> findBroken();
  /// From the old format to the new.
  Task<llvm::Expected<Impact>> rewriteUses();

private:
  /// Gives the tests that have the op.
  Task<llvm::Expected<std::vector<TestFile>>> prepare();

  Toolkit &toolkit;
  project::Projects &projects;
  Snapshot snapshot;
  std::string op;
  project::Unsaved unsaved;
  std::shared_ptr<const project::Project> before, after;
};

} // namespace mlird::tablegen
