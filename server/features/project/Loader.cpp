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
    addCandidate("", "", nullptr);
  for (const std::string &path : settings.dialectPlugins)
    addCandidate("dialectPlugins", path, &engine::Setup::dialectPlugins);
  for (const std::string &path : settings.passPlugins)
    addCandidate("passPlugins", path, &engine::Setup::passPlugins);
  for (const std::string &path : settings.irdl)
    addCandidate("irdl", path, &engine::Setup::irdl);
  if (!settings.tablegen.empty())
    addTableGen();
  startNext();
}

void Loader::addCandidate(const char *key, const std::string &path,
                          std::vector<std::string> engine::Setup::*list) {
  stamps.add(path);
  // With those before it, which it may need.
  auto extended = [=, this] {
    engine::Setup more = setup;
    if (list)
      (more.*list).push_back(path);
    return more;
  };
  auto conclude = [=, this](const engine::Described &described) {
    if (described.error.empty()) {
      setup = extended();
      registered = toolkit.docs.extendedBy(described.docs).entries();
    } else if (list) {
      configuration.complain(
          key, path, llvm::sys::path::filename(path).str() + " is not loaded: " + described.error);
    }
  };
  steps.push_back(
      {[=] { return std::vector<engine::Request>{extended(), engine::Describe()}; }, conclude});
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
    stamps.add(named);
    std::vector<std::string> &files = tableGenFiles[named];
    if (!fs::is_directory(named))
      files.push_back(named);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(named, error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error)) {
      if (llvm::sys::path::filename(entry->path()).starts_with("."))
        entry.no_push();
      else if (entry->path().ends_with(".td"))
        files.push_back(entry->path());
    }
    llvm::sort(files);
    for (const std::string &file : files) {
      // A new file is noticed only beside others: a project can have too many folders to poll.
      if (file != named)
        stamps.add(parent_path(file).str());
      request.path = file;
      addTableGenFile(request);
    }
  }
}

void Loader::addTableGenFile(const engine::ReadTableGen &request) {
  if (auto cached = cache.files.find(request.path); cached != cache.files.end() &&
                                                    cached->second.described.error.empty() &&
                                                    cached->second.stamps.areCurrent())
    return;
  Stamps before;
  before.add(request.path);
  auto conclude = [=, this](engine::Described described) {
    TableGenCache::File &file = cache.files[request.path];
    // While a file is being edited, its last good docs stay.
    if (!described.error.empty())
      described.docs = std::move(file.described.docs);
    file = {std::move(described), before};
    for (const std::string &included : file.described.files)
      file.stamps.add(included);
  };
  steps.push_back({[=] { return std::vector<engine::Request>{request}; }, conclude});
}

void Loader::collectTableGen() {
  for (const auto &[named, paths] : tableGenFiles) {
    std::string error = paths.empty() ? "it has no .td file" : "";
    bool hasOps = false;
    for (const std::string &path : paths) {
      const TableGenCache::File &file = cache.files[path];
      stamps.add(file.stamps);
      for (docs::Entry &entry : toolkit.docs.extendedBy(file.described.docs).entries()) {
        hasOps |= entry.has(docs::IsOp);
        documented.push_back(std::move(entry));
      }
      error = error.empty() ? file.described.error : error;
    }
    // Many files of a folder are only parts of others, and cannot be read alone.
    if (!error.empty() && (!hasOps || !fs::is_directory(named)))
      configuration.complain("tablegen", named,
                             llvm::sys::path::filename(named).str() + " cannot be read: " + error);
  }
}

void Loader::startNext() {
  job.reset();
  if (steps.empty())
    return collectTableGen();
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
