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
  /// The last project that has loaded or, if none has, as much of the first as there is.
  std::shared_ptr<const Project> soFar(llvm::StringRef path) { return projectOf(*entryFor(path)); }
  /// Starts to load again what has changed, and forgets the projects that nobody uses.
  void refresh();
  /// The editor's folder that a file is in, or else the first.
  llvm::StringRef rootOf(llvm::StringRef path) const;

  UserSettings user;
  std::vector<std::string> roots;
  /// Set when `soFar` may have another answer, and cleared by `refresh`.
  bool hasNews = false;

private:
  /// A `.mlird.json` and a root.
  using Key = std::pair<std::string, std::string>;
  struct Entry {
    /// As it was read, before the loader found fault with it.
    Configuration configuration;
    TableGenCache cache;
    std::unique_ptr<Loader> loader;
    Task<> loading;
    std::shared_ptr<const Project> project;
    /// Whether it has been asked for since the last `refresh`.
    bool isWanted = false;
  };

  std::shared_ptr<Entry> entryFor(llvm::StringRef path);
  static std::shared_ptr<const Project> projectOf(Entry &entry);
  void reload(const Key &key, Entry &entry);
  Task<> finishLoading(Entry &entry);

  Host host;
  std::map<Key, std::shared_ptr<Entry>> entries;
};

} // namespace mlird::project
