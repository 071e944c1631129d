#pragma once

#include "project/Project.h"

#include <set>

namespace mlird::project {

/// What the program gives to every project.
struct Host {
  /// Upstream's.
  const schema::Index &schema;
  worker::Pool &pool;
  /// Whether the program has dialects beside upstream's built in.
  bool hasOwnDialects = false;
  /// Each complains of, and clears, settings that only another folder can judge.
  std::vector<void (*)(Configuration &)> settingsChecks;
};

/// The texts of `.td` files that are to be read in their place, by path.
using Unsaved = std::map<std::string, std::string>;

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
    /// Those of its files that were not read from disk.
    Unsaved unsaved;
  };
  std::vector<std::string> includeFolders;
  Stamps databases;
  std::map<std::string, File> files;
};

/// Makes a project of a configuration. Each plugin, IRDL file and `.td` file is first read by a
/// process of its own, so one that is broken is named and left out.
class Loader {
public:
  /// `host` and `cache` must outlive it.
  Loader(const Host &host, Configuration configuration, std::string searchRoot,
         TableGenCache &cache, std::shared_ptr<IndexLink> index, Unsaved unsaved)
      : searchRoot(std::move(searchRoot)), host(host), configuration(std::move(configuration)),
        cache(cache), index(std::move(index)), unsaved(std::move(unsaved)) {}

  Task<> load();
  /// Adds the dialects of some files that a survey has found.
  Task<> loadFound(std::vector<engine::Survey::File> files);
  /// Adds the passes that C++ registers, and the strings that may be names.
  Task<> loadStrings();
  /// With what has been read so far.
  std::shared_ptr<const Project> project() const;
  /// Whether the files that it has come to are as they were.
  bool isCurrent(const Unsaved &now) const { return unsaved == now && stamps.areCurrent(); }

  /// Where to look for `.td` files, and the project's own MLIR once that is found. Both may be
  /// empty.
  const std::string searchRoot;
  std::string ownMlir;

private:
  Task<> findCompilers();
  Task<> loadEach(const char *key, const std::vector<std::string> &paths,
                  std::vector<std::string> engine::Setup::*list);
  /// Takes on a setup if a worker can load it, and otherwise says why not.
  Task<std::string> adopt(engine::Setup candidate);
  engine::ReadTableGen prepareTableGen();
  std::vector<std::string> findTableGenFiles(const std::string &named);
  Task<> readTableGen(engine::ReadTableGen request);
  /// Takes what a file has given. True if that has ops.
  bool collect(const std::string &path);
  void noteUnread(const std::string &error);
  void collectTableGen(const std::string &named, llvm::ArrayRef<std::string> paths);

  const Host &host;
  Configuration configuration;
  TableGenCache &cache;
  std::shared_ptr<IndexLink> index;
  Unsaved unsaved;
  Stamps stamps;
  engine::Setup setup;
  schema::Records registered, declared, ofWorkspace;
  std::vector<schema::Pass> registeredPasses;
  bool knowsWorkspace = false;
  std::set<std::string> collected;
  Compilers compilers;
  std::vector<std::string> databases;
  std::map<std::string, uint64_t> recordTimes;
};

} // namespace mlird::project
