#pragma once

#include "project/Loader.h"

namespace mlird::project {

/// Gives each file its project, and a new one when the settings or the files that they name change.
/// A file's path may be empty.
class Projects {
public:
  Projects(Host host, UserSettings user) : user(std::move(user)), host(std::move(host)) {}

  /// The project once it has loaded; after `patience`, what `soFar` gives.
  Task<std::shared_ptr<const Project>> load(std::string path,
                                            std::optional<worker::milliseconds> patience);
  /// Whether `learn` would look for any of these dialects.
  bool mayFind(llvm::StringRef path, llvm::ArrayRef<std::string> dialects);
  /// Has the project's `.td` files searched for dialects, and then does as `load`.
  Task<std::shared_ptr<const Project>> learn(std::string path, std::vector<std::string> dialects,
                                             std::optional<worker::milliseconds> patience);
  /// A project with all the dialects and passes of a file's workspace. No document has it.
  Task<std::shared_ptr<const Project>> loadEverything(std::string path);
  /// A file's project with some dialects as other texts would define them, and with no compiler.
  Task<std::shared_ptr<const Project>>
  loadVariant(std::string path, std::vector<std::string> dialects, Unsaved texts);
  /// The last project that has loaded or, if none has, as much of the first as there is.
  std::shared_ptr<const Project> soFar(llvm::StringRef path) { return projectOf(*entryFor(path)); }
  /// Starts to load again what has changed, and forgets the projects that nobody uses.
  void refresh();
  /// Has the next `refresh` search for `.td` files again, since one has come or gone.
  void forgetSurveys();
  /// The editor's folder that a file is in, or else the first.
  llvm::StringRef rootOf(llvm::StringRef path) const;

  UserSettings user;
  /// Takes effect with the next `refresh`.
  Unsaved unsaved;
  std::vector<std::string> roots;
  /// The one root is then only the current folder, and each file's project is what is trusted.
  bool isCommandLine = false;
  /// Set when `soFar` may have another answer, and cleared by `refresh`.
  bool hasNews = false;
  /// Told when the first reading of a workspace begins and ends.
  std::function<void(const std::string &root, bool begins)> onIndexing;

private:
  struct Key {
    /// The `.mlird.json`, the editor's folder, and the folder to search for `.td` files.
    std::string settings, editorRoot, searchRoot;
    Root root;
    /// The deepest of `territories` around the file, or empty.
    std::string territory;
    bool wantsEverything = false;
    auto operator<=>(const Key &) const = default;
  };
  struct Entry {
    /// As it was read, before the loader found fault with it.
    Configuration configuration;
    /// The dialects that files have named, and those of them that the loader has been given.
    std::set<std::string> wanted, searched;
    std::optional<engine::Survey> survey;
    bool isSurveyStale = false, wantsEverything = false;
    /// The folder to which the nearest copy of each dialect is read.
    std::string place;
    TableGenCache cache;
    std::unique_ptr<Loader> loader;
    Task<> loading;
    std::shared_ptr<const Project> project;
    /// Whether it has been asked for since the last `refresh`.
    bool isWanted = false;
  };

  std::shared_ptr<Entry> entryFor(llvm::StringRef path, bool wantsEverything = false);
  std::shared_ptr<IndexLink> indexOf(const std::string &root, const Settings &settings);
  static std::shared_ptr<const Project> projectOf(Entry &entry);
  void reload(const Key &key, Entry &entry);
  Task<> finishLoading(Entry &entry);
  /// True if it found any.
  Task<bool> loadWanted(Entry &entry);
  Task<> addWanted(Entry &entry);

  Host host;
  /// The folders that have their own copy of a dialect which some file has named.
  std::set<std::string> territories;
  std::map<std::string, std::weak_ptr<IndexLink>> indexes;
  std::map<Key, std::shared_ptr<Entry>> entries;
};

} // namespace mlird::project
