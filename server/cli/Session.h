#pragma once

#include "cli/Reports.h"
#include "features/Document.h"
#include "features/project/Projects.h"

#include <set>

namespace mlird::cli {

/// Opens the files of one command, each in its project.
class Session {
public:
  Session(features::Toolkit &toolkit, features::UserSettings user);

  /// Makes the document, or uses it again. Bytecode gives its text. False, after a message, if the
  /// file cannot be read.
  bool open(const std::string &path, std::unique_ptr<features::Document> &document);

  features::Toolkit &toolkit;
  /// The mistakes in the settings of the projects so far.
  std::vector<Row> settingsProblems;

private:
  std::shared_ptr<const features::Project> projectOf(const std::string &path);

  features::Projects projects;
  std::set<const features::Project *> seen;
};

} // namespace mlird::cli
