#pragma once

#include "features/Toolkit.h"
#include "features/project/Project.h"

#include <deque>

namespace mlird::features {

/// Tells whether some files are as they were.
class Stamps {
public:
  void add(const std::string &path) { stamps.try_emplace(path, stampOf(path)); }
  void add(const Stamps &other) { stamps.insert(other.stamps.begin(), other.stamps.end()); }
  bool areCurrent() const;

private:
  using Stamp = std::array<uint64_t, 3>;
  static Stamp stampOf(const std::string &path);

  std::map<std::string, Stamp> stamps;
};

/// What each `.td` file gave, which holds until it or a file that it includes changes.
struct TableGenCache {
  struct File {
    engine::Described described;
    Stamps stamps;
  };
  std::vector<std::string> includeFolders;
  Stamps databases;
  std::map<std::string, File> files;
};

/// Makes a project of a configuration. Each plugin, IRDL file and `.td` file is first read by a
/// process of its own, so one that is broken is named and left out.
class Loader {
public:
  /// `onLoaded` is called from the pool, unless there is nothing to read. `cache` must outlive
  /// this.
  Loader(Toolkit &toolkit, Configuration configuration, TableGenCache &cache,
         std::function<void()> onLoaded);

  bool isDone() const { return !job; }
  /// With what has been read so far.
  std::shared_ptr<const Project> project() const;
  bool isCurrent() const { return stamps.areCurrent(); }

private:
  struct Step {
    std::function<std::vector<engine::Request>()> requests;
    std::function<void(engine::Described)> conclude;
  };

  void addCandidate(const char *key, const std::string &path,
                    std::vector<std::string> engine::Setup::*list);
  void addTableGen();
  void addTableGenFile(const engine::ReadTableGen &request);
  void collectTableGen();
  void startNext();

  Toolkit &toolkit;
  Configuration configuration;
  TableGenCache &cache;
  std::function<void()> onLoaded;
  Stamps stamps;
  std::deque<Step> steps;
  /// The files of each entry of `tablegen`.
  std::map<std::string, std::vector<std::string>> tableGenFiles;
  std::optional<Job> job;
  engine::Setup setup;
  std::vector<docs::Entry> registered, documented;
};

} // namespace mlird::features
