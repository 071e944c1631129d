#pragma once

#include "engine/api/LitSettings.h"
#include "problem/Problem.h"
#include "project/Root.h"
#include "llvm/ADT/StringRef.h"

#include <map>

namespace mlird::project {

inline constexpr char settingsFileName[] = ".mlird.json";

/// The keys of `.mlird.json`. Paths are absolute.
struct Settings {
  std::string chip, optTool, python;
  std::vector<std::string> dialectPlugins, passPlugins, irdl, tablegen, tablegenIncludeDirs,
      silence, exclude;
  std::vector<std::pair<std::string, std::string>> pipelines;
  bool findDialects = true, findCompiler = true;
  /// The interpreter that the editor has selected. It is only offered.
  std::string selectedPython;
  engine::LitSettings lit;

  bool operator==(const Settings &) const = default;
};

/// What the user says, beside any project.
struct UserSettings {
  /// A JSON object with the keys of `.mlird.json`, which it overrides.
  std::string editor = "{}";
  /// The same for each of the editor's folders that has its own, by the folder's path.
  std::map<std::string, std::string> editorByFolder;
  /// The command line's chip, which overrides those, and its plugins and IRDL, which are added.
  Settings flags;
  bool trusted = false;
};

/// The settings that are in force for some files, without what is wrong or not trusted.
struct Configuration {
  /// Records why a value of the settings is of no use.
  void complain(llvm::StringRef key, llvm::StringRef value, const std::string &message);

  /// Why nothing that a file of this root says may run; or empty.
  llvm::StringRef distrust() const;

  Settings settings;
  Root root;
  /// Whether the user trusts the workspace, which a root may lie outside of.
  bool isWorkspaceTrusted = false;
  /// The `.mlird.json`, if there is one; and by key and value, where each that came from there is
  /// written.
  std::string file, text;
  std::map<std::pair<std::string, std::string>, Range> places;
  /// Those with an empty range are about the editor's settings or the command line.
  std::vector<Problem> problems;
  /// What was left out for lack of trust, in a sentence and by name; or empty.
  std::string skipped;
  std::vector<std::string> skippedPrograms;
  /// Which `.td` files could not be read, or only in part, and why.
  std::vector<std::string> unread;
  /// Whether any `optTool`, and any `python`, is named, in force or not.
  bool namesTool = false, namesPython = false;
  /// The file is not valid JSON, or its `exclude` is malformed, so what it excludes is unknown.
  bool isExcludeUnknown = false;
};

/// The nearest `.mlird.json` above a file; or empty.
std::string findSettingsFile(llvm::StringRef path);

/// `file` may be empty. The editor's paths are relative to `editorFolder`, which is
/// `${workspaceFolder}`.
Configuration configure(const std::string &file, const Root &root, llvm::StringRef editorFolder,
                        const UserSettings &user);

} // namespace mlird::project
