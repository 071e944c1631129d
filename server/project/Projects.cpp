#include "project/Projects.h"
#include "project/Copies.h"
#include "llvm/Support/Path.h"

namespace mlird::project {

using llvm::StringRef;

StringRef Projects::rootOf(StringRef path) const {
  StringRef found;
  for (const std::string &root : roots)
    if (path.starts_with(root + "/") && root.size() > found.size())
      found = root;
  return found.empty() && !roots.empty() ? roots.front() : found;
}

std::shared_ptr<Projects::Entry> Projects::entryFor(StringRef path, bool wantsEverything) {
  StringRef root = rootOf(path);
  // A text that is no file belongs to the project of the editor's folder.
  std::string place = path.empty() ? (root + "/untitled").str() : path.str();
  Key key{findSettingsFile(place), root.str()};
  key.searchRoot = key.settings.empty() ? findRepository(place)
                                        : llvm::sys::path::parent_path(key.settings).str();
  // In the editor, a file outside any project, such as a dump, is likely about the open one.
  if (key.searchRoot.empty() && (!isCommandLine || place.starts_with(root.str() + "/")))
    key.searchRoot = root;
  for (const std::string &territory : territories)
    if (place.starts_with(territory + "/") && !wantsEverything)
      key.territory = territory;
  key.wantsEverything = wantsEverything;
  key.root = isCommandLine ? Root::ofProject(place, root)
                           : Root::inEditor(path.empty() && root.empty() ? "" : place, roots);
  std::shared_ptr<Entry> &entry = entries[key];
  if (!entry) {
    entry = std::make_shared<Entry>();
    entry->place = key.territory.empty() ? key.searchRoot : key.territory;
    entry->wantsEverything = wantsEverything;
    if (wantsEverything)
      entry->wanted = {engine::Survey::passes};
    reload(key, *entry);
  } else if (wantsEverything) {
    reload(key, *entry);
  }
  entry->isWanted = true;
  return entry;
}

std::shared_ptr<IndexLink> Projects::indexOf(const std::string &root, const Settings &settings) {
  std::shared_ptr<IndexLink> index = indexes[root].lock();
  if (root.empty() || (index && index->workspace.exclude == settings.exclude))
    return index;
  indexes[root] = index = std::make_shared<IndexLink>(
      host.pool, index::Open{root, settings.exclude}, [this, root](bool begins) {
        if (onIndexing)
          onIndexing(root, begins);
      });
  return index;
}

void Projects::reload(const Key &key, Entry &entry) {
  Configuration now = configure(key.settings, key.root, key.editorRoot, user);
  for (auto check : host.settingsChecks)
    check(now);
  auto essence = [](const Configuration &each) {
    return std::tie(each.settings, each.text, each.problems, each.skipped);
  };
  if (!std::exchange(entry.isSurveyStale, false) && entry.loader &&
      entry.loader->isCurrent(unsaved) && essence(now) == essence(entry.configuration))
    return;
  entry.configuration = now;
  entry.loading = {};
  entry.searched.clear();
  entry.survey.reset();
  // It is only searched, and a plugin may hang.
  if (key.wantsEverything)
    now.settings.dialectPlugins = now.settings.passPlugins = {};
  std::string searchRoot = now.settings.findDialects ? key.searchRoot : "";
  entry.loader = std::make_unique<Loader>(host, now, searchRoot, entry.cache,
                                          indexOf(searchRoot, now.settings), unsaved);
  entry.loading = finishLoading(entry);
}

Task<> Projects::finishLoading(Entry &entry) {
  co_await entry.loader->load();
  co_await loadWanted(entry);
  entry.project = entry.loader->project();
  hasNews = true;
}

Task<bool> Projects::loadWanted(Entry &entry) {
  bool foundAny = false;
  // More may be wanted while these are read.
  while (!entry.loader->searchRoot.empty() && entry.searched != entry.wanted) {
    if (!entry.survey) {
      engine::SurveyTableGen request{entry.loader->searchRoot, entry.loader->ownMlir};
      auto survey = co_await worker::startJob(host.pool, request, std::chrono::seconds(30));
      entry.survey = survey ? std::move(*survey) : engine::Survey();
    }
    for (const engine::Survey::File &file : entry.survey->files)
      if (entry.wantsEverything)
        entry.wanted.insert(file.dialect);
    // A folder with no `.td` file is no compiler's, and may be anything.
    bool needsStrings = entry.wanted.contains(engine::Survey::passes) &&
                        !entry.searched.contains(engine::Survey::passes) &&
                        !entry.survey->files.empty();
    Task<> strings = needsStrings ? entry.loader->loadStrings() : Task<>();
    std::vector<engine::Survey::File> files;
    for (const std::string &dialect : entry.wanted) {
      if (entry.searched.contains(dialect))
        continue;
      territories.merge(territoriesOf(*entry.survey, dialect));
      llvm::append_range(files, nearestCopy(*entry.survey, dialect, entry.place));
    }
    entry.searched = entry.wanted;
    foundAny |= needsStrings || !files.empty();
    co_await entry.loader->loadFound(files);
    co_await host.pool.until([&] { return !strings.isRunning(); });
  }
  co_return foundAny;
}

Task<> Projects::addWanted(Entry &entry) {
  if (!co_await loadWanted(entry))
    co_return;
  entry.project = entry.loader->project();
  hasNews = true;
}

bool Projects::mayFind(StringRef path, llvm::ArrayRef<std::string> dialects) {
  if (dialects.empty())
    return false;
  std::shared_ptr<Entry> entry = entryFor(path);
  return !entry->loader->searchRoot.empty() &&
         llvm::any_of(dialects,
                      [&](const std::string &dialect) { return !entry->wanted.contains(dialect); });
}

Task<std::shared_ptr<const Project>> Projects::learn(std::string path,
                                                     std::vector<std::string> dialects,
                                                     std::optional<worker::milliseconds> patience) {
  // The search may show that the file has a copy of a dialect near it, and so a project of its own.
  for (std::shared_ptr<Entry> entry; entry != entryFor(path);) {
    entry = entryFor(path);
    entry->wanted.insert(dialects.begin(), dialects.end());
    if (!entry->loading.isRunning())
      entry->loading = addWanted(*entry);
    co_await load(path, patience);
  }
  co_return soFar(path);
}

Task<std::shared_ptr<const Project>> Projects::loadEverything(std::string path) {
  std::shared_ptr<Entry> entry = entryFor(path, /*wantsEverything=*/true);
  co_await host.pool.until([&] { return !entry->loading.isRunning(); });
  co_return projectOf(*entry);
}

Task<std::shared_ptr<const Project>>
Projects::loadVariant(std::string path, std::vector<std::string> dialects, Unsaved texts) {
  std::shared_ptr<Entry> usual = entryFor(path);
  Entry variant{.configuration = usual->configuration,
                .wanted = {dialects.begin(), dialects.end()},
                .place = usual->place};
  variant.configuration.settings.optTool = variant.configuration.settings.python = "";
  variant.loader = std::make_unique<Loader>(host, variant.configuration, usual->loader->searchRoot,
                                            variant.cache, nullptr, std::move(texts));
  co_await variant.loader->load();
  co_await loadWanted(variant);
  co_return variant.loader->project();
}

void Projects::forgetSurveys() {
  for (auto &[key, entry] : entries)
    entry->isSurveyStale |= entry->survey.has_value();
  hasNews = true;
}

std::shared_ptr<const Project> Projects::projectOf(Entry &entry) {
  if (!entry.project)
    entry.project = entry.loader->project();
  return entry.project;
}

Task<std::shared_ptr<const Project>> Projects::load(std::string path,
                                                    std::optional<worker::milliseconds> patience) {
  std::shared_ptr<Entry> entry = entryFor(path);
  co_await host.pool.until([&] { return !entry->loading.isRunning(); }, patience);
  co_return projectOf(*entry);
}

void Projects::refresh() {
  hasNews = false;
  std::erase_if(entries, [](const auto &each) {
    const std::shared_ptr<Entry> &entry = each.second;
    return !entry->isWanted && !entry->wantsEverything && entry.use_count() == 1 &&
           entry->project.use_count() <= 1;
  });
  for (auto &[key, entry] : entries) {
    entry->isWanted = false;
    // That one is looked at again when it is next asked for.
    if (!entry->wantsEverything)
      reload(key, *entry);
  }
}

} // namespace mlird::project
