#pragma once

#include "features/project/Loader.h"

namespace mlird::features {

/// Gives each file its project, and a new one when the settings or the files that they name change.
class Projects {
public:
  Projects(Toolkit &toolkit, UserSettings user) : user(std::move(user)), toolkit(toolkit) {}

  /// Waits for it; after `patience`, it gives what has been loaded so far.
  /// `path` may be empty.
  std::shared_ptr<const Project> load(llvm::StringRef path,
                                      std::optional<worker::milliseconds> patience);
  /// Never waits. Null while the file's first project is being loaded.
  std::shared_ptr<const Project> find(llvm::StringRef path);
  /// Starts to load again what has changed, and forgets the projects that nobody uses.
  void refresh();
  /// The editor's folder that a file is in, or else the first.
  llvm::StringRef rootOf(llvm::StringRef path) const;

  UserSettings user;
  std::vector<std::string> roots;
  /// Set when `find` may have another answer, and cleared by `refresh`.
  bool hasNews = false;

private:
  /// A `.mlird.json` and a root.
  using Key = std::pair<std::string, std::string>;
  struct Entry {
    /// As it was read, before the loader found fault with it.
    Configuration configuration;
    TableGenCache cache;
    std::unique_ptr<Loader> loader;
    std::shared_ptr<const Project> project;
    /// Whether it has been asked for since the last `refresh`.
    bool isWanted = false;
  };

  Entry &entryFor(llvm::StringRef path);
  void reload(const Key &key, Entry &entry);

  Toolkit &toolkit;
  std::map<Key, Entry> entries;
};

} // namespace mlird::features
