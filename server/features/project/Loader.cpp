#include "features/project/Loader.h"

#include "dialect/docs/Merge.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::parent_path;

constexpr std::chrono::seconds timeLimit(30);

/// Where a build may have left `tablegen_compile_commands.yml`: in or below the project, or above
/// its tool and plugins.
std::vector<std::string> databasePaths(const Configuration &configuration) {
  std::vector<std::string> folders;
  if (StringRef project = parent_path(configuration.file); !project.empty()) {
    folders = {project.str(), project.str() + "/build"};
    std::error_code error;
    for (fs::directory_iterator entry(project, error), end; !error && entry != end;
         entry.increment(error))
      if (llvm::sys::path::filename(entry->path()).contains("build"))
        folders.push_back(entry->path());
  }
  std::vector<std::string> built = configuration.settings.dialectPlugins;
  built.push_back(configuration.settings.optTool);
  for (StringRef file : built)
    for (int up = 0; up < 2 && !(file = parent_path(file)).empty(); ++up)
      folders.push_back(file.str());
  for (std::string &folder : folders)
    folder += "/tablegen_compile_commands.yml";
  llvm::sort(folders);
  folders.erase(llvm::unique(folders), folders.end());
  return folders;
}

} // namespace

Stamps::Stamp Stamps::stampOf(const std::string &path) {
  fs::file_status status;
  if (fs::status(path, status))
    return {};
  return {static_cast<uint64_t>(status.getLastModificationTime().time_since_epoch().count()),
          status.getSize(), status.getUniqueID().getFile()};
}

bool Stamps::areCurrent() const {
  return llvm::all_of(stamps,
                      [](const auto &entry) { return stampOf(entry.first) == entry.second; });
}

Loader::Loader(Toolkit &toolkit, Configuration given, TableGenCache &cache,
               std::function<void()> onLoaded)
    : toolkit(toolkit), configuration(std::move(given)), cache(cache),
      onLoaded(std::move(onLoaded)) {
  const Settings &settings = configuration.settings;
  setup.chip = settings.chip;
  stamps.add(settings.optTool);
  if (toolkit.hasOwnDialects)
    addCandidate("", nullptr);
  for (const std::string &path : settings.dialectPlugins)
    addCandidate(path, &engine::Setup::dialectPlugins);
  for (const std::string &path : settings.passPlugins)
    addCandidate(path, &engine::Setup::passPlugins);
  for (const std::string &path : settings.irdl)
    addCandidate(path, &engine::Setup::irdl);
  if (!settings.tablegen.empty())
    addTableGen();
  startNext();
}

void Loader::addCandidate(const std::string &path, std::vector<std::string> engine::Setup::*list) {
  stamps.add(path);
  ++candidatesLeft;
  // With those before it, which it may need.
  auto requests = [=, this]() -> std::vector<engine::Request> {
    if (list)
      (setup.*list).push_back(path);
    return {setup, engine::Describe()};
  };
  steps.push_back({requests, [=, this](const engine::Described &described) {
                     --candidatesLeft;
                     if (described.error.empty()) {
                       registered = toolkit.docs.extendedBy(described.docs).entries();
                     } else if (list) {
                       (setup.*list).pop_back();
                       configuration.complain(path, llvm::sys::path::filename(path).str() +
                                                        " is not loaded: " + described.error);
                     }
                   }});
}

void Loader::addTableGen() {
  engine::ReadTableGen request{.includeFolders = configuration.settings.tablegenIncludeDirs};
  if (cache.includeFolders != request.includeFolders || !cache.databases.areCurrent())
    cache = {request.includeFolders};
  for (const std::string &path : databasePaths(configuration)) {
    cache.databases.add(path);
    if (fs::exists(path))
      request.databases.push_back(path);
  }
  stamps.add(cache.databases);
  for (const std::string &named : configuration.settings.tablegen) {
    request.path = named;
    stamps.add(named);
    if (!fs::is_directory(named))
      addTableGenFile(request, named);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(named, error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error)) {
      request.path = entry->path();
      if (entry->type() == fs::file_type::directory_file)
        stamps.add(request.path);
      else if (request.path.ends_with(".td"))
        addTableGenFile(request, named);
    }
  }
}

void Loader::addTableGenFile(const engine::ReadTableGen &request, const std::string &namedAs) {
  auto use = [this, path = request.path, namedAs] {
    const TableGenCache::File &file = cache.files[path];
    stamps.add(file.stamps);
    llvm::append_range(documented, toolkit.docs.extendedBy(file.described.docs).entries());
    // Many files of a folder are only parts of others.
    if (!file.described.error.empty() && path == namedAs)
      configuration.complain(path, llvm::sys::path::filename(path).str() +
                                       " cannot be read: " + file.described.error);
  };
  if (auto cached = cache.files.find(request.path); cached != cache.files.end() &&
                                                    cached->second.described.error.empty() &&
                                                    cached->second.stamps.areCurrent())
    return use();
  Stamps before;
  before.add(request.path);
  steps.push_back({[=] { return std::vector<engine::Request>{request}; },
                   [=, this](engine::Described described) {
                     TableGenCache::File &file =
                         cache.files[request.path] = {std::move(described), before};
                     for (const std::string &included : file.described.files)
                       file.stamps.add(included);
                     use();
                   }});
}

void Loader::startNext() {
  job.reset();
  if (steps.empty())
    return;
  job.emplace(toolkit.pool, steps.front().requests(), timeLimit, [this](Job::Result result) {
    auto *described = replyIn<engine::Described>(result);
    steps.front().conclude(
        described ? std::move(*described)
                  : engine::Described{.error = "reading it " + describeEnding(result, timeLimit)});
    steps.pop_front();
    startNext();
    if (isDone())
      onLoaded();
  });
}

std::shared_ptr<const Project> Loader::project() const {
  engine::Setup full = setup;
  if (!documented.empty() || !registered.empty())
    full.docs = docs::Index::serialize(
        docs::matchWithRegistered(docs::mergeEntries(documented), registered));
  docs::Index docs = toolkit.docs.extendedBy(full.docs);
  return std::make_shared<Project>(configuration, std::move(full), std::move(docs));
}

} // namespace mlird::features
