#include "project/Loader.h"

#include "dialect/schema/Merge.h"
#include "project/BuildFolders.h"

#include "engine/api/Tools.h"
#include "project/FindCompilers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace mlird::project {
namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

constexpr std::chrono::seconds timeLimit(30);

Unsaved among(const Unsaved &unsaved, llvm::ArrayRef<std::string> files) {
  Unsaved some;
  llvm::copy_if(unsaved, std::inserter(some, some.end()),
                [&](const auto &each) { return llvm::is_contained(files, each.first); });
  return some;
}

engine::Described orError(worker::Result<engine::Described> result) {
  return result ? std::move(*result)
                : engine::Described{.error = "reading it " + result.failure().what};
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

Task<> Loader::load() {
  const Settings &settings = configuration.settings;
  setup.chip = settings.chip;
  co_await findCompilers();
  if (!searchRoot.empty())
    ownMlir = findOwnMlir(configuration, searchRoot);
  if (fs::equivalent(ownMlir, host.schema.includeFolder))
    ownMlir.clear();
  databases = prepareTableGen().databases;
  if (host.hasOwnDialects)
    co_await adopt(setup);
  co_await loadEach("dialectPlugins", settings.dialectPlugins, &engine::Setup::dialectPlugins);
  co_await loadEach("passPlugins", settings.passPlugins, &engine::Setup::passPlugins);
  co_await loadEach("irdl", settings.irdl, &engine::Setup::irdl);
  if (settings.tablegen.empty())
    co_return;
  engine::ReadTableGen request = prepareTableGen();
  for (const std::string &named : settings.tablegen) {
    std::vector<std::string> files = findTableGenFiles(named);
    for (const std::string &file : files) {
      request.path = file;
      co_await readTableGen(request);
    }
    collectTableGen(named, files);
  }
}

Task<> Loader::findCompilers() {
  compilers.all = findOptTools(configuration, searchRoot);
  if (std::string python = configuration.settings.python; !python.empty()) {
    engine::TryCommand request{.compiler = {llvm::sys::path::filename(python).str(), python},
                               .arguments = {"-B", engine::pythonOptScript(), "--paths"},
                               .isTrusted = true};
    worker::Result<engine::Tried> tried = co_await worker::startJob(host.pool, request, timeLimit);
    std::vector<std::string> folders;
    for (StringRef folder : llvm::split(tried ? StringRef(tried->output).trim() : "", '\n'))
      // A package may be installed later.
      stamps.add(folders.emplace_back(folder));
    std::vector<KnownCompiler> bindings = findBindings(python, folders);
    if (bindings.empty())
      configuration.complain("python", python,
                             !tried ? python + " " + tried.failure().what
                             : tried->ending != engine::Tried::Succeeded
                                 ? tried->reason
                                 : python + " has no package with MLIR's bindings, such as jaxlib");
    llvm::append_range(compilers.all, bindings);
  }
  for (const KnownCompiler &compiler : compilers.all)
    for (const std::string &file : compiler.files)
      stamps.add(file);
}

Task<> Loader::loadEach(const char *key, const std::vector<std::string> &paths,
                        std::vector<std::string> engine::Setup::*list) {
  for (const std::string &path : paths) {
    stamps.add(path);
    // With those before it, which it may need.
    engine::Setup candidate = setup;
    (candidate.*list).push_back(path);
    if (std::string error = co_await adopt(candidate); !error.empty())
      configuration.complain(key, path,
                             llvm::sys::path::filename(path).str() + " is not loaded: " + error);
  }
}

Task<std::string> Loader::adopt(engine::Setup candidate) {
  auto job =
      worker::startJob(host.pool, engine::Describe(), timeLimit, worker::encodeRequest(candidate));
  engine::Described described = orError(co_await job);
  if (described.error.empty()) {
    setup = std::move(candidate);
    registered = host.schema.extendedBy(described.schema).records();
  }
  co_return described.error;
}

engine::ReadTableGen Loader::prepareTableGen() {
  engine::ReadTableGen request{.includeFolders = configuration.settings.tablegenIncludeDirs};
  if (!ownMlir.empty() && !llvm::is_contained(request.includeFolders, ownMlir))
    request.includeFolders.push_back(ownMlir);
  if (cache.includeFolders != request.includeFolders || !cache.databases.areCurrent())
    cache = {request.includeFolders};
  for (const std::string &path : databasePaths(configuration, searchRoot)) {
    cache.databases.add(path);
    if (fs::exists(path))
      request.databases.push_back(path);
  }
  stamps.add(cache.databases);
  return request;
}

std::vector<std::string> Loader::findTableGenFiles(const std::string &named) {
  stamps.add(named);
  if (!fs::is_directory(named))
    return {named};
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(named, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    if (llvm::sys::path::filename(entry->path()).starts_with("."))
      entry.no_push();
    else if (entry->path().ends_with(".td"))
      files.push_back(entry->path());
  }
  llvm::sort(files);
  // A new file is noticed only beside others: a project can have too many folders to poll.
  for (const std::string &file : files)
    stamps.add(parent_path(file).str());
  return files;
}

Task<> Loader::readTableGen(engine::ReadTableGen request) {
  if (auto cached = cache.files.find(request.path);
      cached != cache.files.end() && cached->second.described.error.empty() &&
      cached->second.stamps.areCurrent() &&
      cached->second.unsaved == among(unsaved, cached->second.described.files))
    co_return;
  request.unsaved = unsaved;
  Stamps before;
  before.add(request.path);
  engine::Described described = orError(co_await worker::startJob(host.pool, request, timeLimit));
  TableGenCache::File &file = cache.files[request.path];
  // While a file is being edited, its last good docs stay.
  if (!described.error.empty() && !file.described.schema.empty() &&
      (unsaved.empty() || described.schema.empty()))
    described.schema = std::move(file.described.schema);
  file = {std::move(described), before};
  file.unsaved = among(unsaved, file.described.files);
  for (const std::string &included : file.described.files)
    file.stamps.add(included);
}

bool Loader::collect(const std::string &path) {
  const TableGenCache::File &file = cache.files[path];
  stamps.add(file.stamps);
  collected.insert(path);
  recordTimes[path] = timeOf(path);
  for (const std::string &included : file.described.files)
    recordTimes[included] = timeOf(included);
  schema::Records records = host.schema.extendedBy(file.described.schema).records();
  bool hasOps = llvm::any_of(records.definitions,
                             [](const schema::Definition &each) { return each.has(schema::IsOp); });
  llvm::append_range(ofWorkspace.passes, std::exchange(records.passes, {}));
  declared.append(std::move(records));
  return hasOps;
}

void Loader::noteUnread(const std::string &error) {
  if (std::string notice = "cannot read all of the .td files: " + error;
      !error.empty() && !llvm::is_contained(configuration.unread, notice))
    configuration.unread.push_back(notice);
}

void Loader::collectTableGen(const std::string &named, llvm::ArrayRef<std::string> paths) {
  std::vector<std::string> errors;
  bool hasOps = false;
  for (const std::string &path : paths) {
    hasOps |= collect(path);
    // Many files of a folder are only parts of others, and cannot be read alone.
    bool isPart = llvm::any_of(paths, [&](const std::string &other) {
      return other != path && llvm::is_contained(cache.files[other].described.files, path);
    });
    if (const std::string &error = cache.files[path].described.error; !error.empty() && !isPart)
      errors.push_back(error);
  }
  if (paths.empty() || (!hasOps && !errors.empty()))
    configuration.complain("tablegen", named,
                           llvm::sys::path::filename(named).str() + " cannot be read: " +
                               (paths.empty() ? "it has no .td file" : errors.front()));
  else
    llvm::for_each(errors, std::bind_front(&Loader::noteUnread, this));
}

Task<> Loader::loadFound(std::vector<engine::Survey::File> files) {
  static const size_t cores = llvm::hardware_concurrency().compute_thread_count();
  engine::ReadTableGen common = prepareTableGen();
  std::set<std::string> paths;
  std::list<Task<>> reading;
  for (const engine::Survey::File &file : files) {
    if (collected.contains(file.path) || !paths.insert(file.path).second)
      continue;
    co_await host.pool.until(
        [&] { return size_t(llvm::count_if(reading, std::mem_fn(&Task<>::isRunning))) < cores; });
    engine::ReadTableGen request = common;
    request.path = file.path;
    llvm::append_range(request.includeFolders, file.includeFolders);
    reading.push_back(readTableGen(std::move(request)));
  }
  for (Task<> &each : reading)
    co_await each;
  for (const std::string &path : paths) {
    collect(path);
    noteUnread(cache.files[path].described.error);
  }
  declared = schema::merge(std::move(declared));
}

Task<> Loader::loadStrings() {
  worker::Result<index::Strings> strings = co_await index->ask(index::ListStrings());
  if (!strings)
    co_return;
  knowsWorkspace = true;
  for (index::Strings::Pass &pass : strings->passes)
    if (!host.schema.has<schema::Pass>(pass.name)) {
      stamps.add(pass.file);
      registeredPasses.push_back({{pass.name, {pass.summary}, pass.file, pass.line}});
    }
  for (std::string &word : strings->words)
    ofWorkspace.unreadable.push_back({std::move(word)});
}

std::shared_ptr<const Project> Loader::project() const {
  engine::Setup full = setup;
  if (!declared.empty() || !registered.empty())
    full.schema =
        schema::Index::serialize(schema::matchWithRegistered(schema::merge(declared), registered));
  schema::Index schema = host.schema.extendedBy(full.schema);
  auto project = std::make_shared<Project>(configuration, std::move(full), std::move(schema),
                                           ownMlir, compilers, recordTimes, index);
  // Of two with one name the first counts, and a record says more.
  schema::Records passes = ofWorkspace;
  llvm::append_range(passes.passes, registeredPasses);
  project->withPasses =
      project->schema.extendedBy(passes.empty() ? "" : schema::Index::serialize(passes));
  project->knowsWorkspace = knowsWorkspace;
  project->databases = databases;
  return project;
}

} // namespace mlird::project
