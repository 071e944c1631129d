#include "project/Projects.h"

namespace mlird::project {

using llvm::StringRef;

StringRef Projects::rootOf(StringRef path) const {
  StringRef found;
  for (const std::string &root : roots)
    if (path.starts_with(root + "/") && root.size() > found.size())
      found = root;
  return found.empty() && !roots.empty() ? roots.front() : found;
}

std::shared_ptr<Projects::Entry> Projects::entryFor(StringRef path) {
  StringRef root = rootOf(path);
  // A text that is no file belongs to the project of the editor's folder.
  Key key{findSettingsFile(path.empty() ? (root + "/untitled").str() : path.str()), root};
  std::shared_ptr<Entry> &entry = entries[key];
  if (!entry) {
    entry = std::make_shared<Entry>();
    reload(key, *entry);
  }
  entry->isWanted = true;
  return entry;
}

void Projects::reload(const Key &key, Entry &entry) {
  Configuration now = configure(key.first, key.second, user);
  for (auto check : host.settingsChecks)
    check(now);
  auto essence = [](const Configuration &each) {
    return std::tie(each.settings, each.text, each.problems, each.skipped);
  };
  if (entry.loader && entry.loader->isCurrent() && essence(now) == essence(entry.configuration))
    return;
  entry.configuration = now;
  entry.loading = {};
  entry.loader = std::make_unique<Loader>(host, std::move(now), entry.cache);
  entry.loading = finishLoading(entry);
}

Task<> Projects::finishLoading(Entry &entry) {
  co_await entry.loader->load();
  entry.project = entry.loader->project();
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
    return !entry->isWanted && entry.use_count() == 1 && entry->project.use_count() <= 1;
  });
  for (auto &[key, entry] : entries) {
    entry->isWanted = false;
    reload(key, *entry);
  }
}

} // namespace mlird::project
