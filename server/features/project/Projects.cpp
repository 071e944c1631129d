#include "features/project/Projects.h"

namespace mlird::features {

using llvm::StringRef;

StringRef Projects::rootOf(StringRef path) const {
  StringRef found;
  for (const std::string &root : roots)
    if (path.starts_with(root + "/") && root.size() > found.size())
      found = root;
  return found.empty() && !roots.empty() ? roots.front() : found;
}

Projects::Entry &Projects::entryFor(StringRef path) {
  StringRef root = rootOf(path);
  // A text that is no file belongs to the project of the editor's folder.
  Key key{findSettingsFile(path.empty() ? (root + "/untitled").str() : path.str()), root};
  auto [entry, isNew] = entries.try_emplace(key);
  if (isNew)
    reload(key, entry->second);
  entry->second.isWanted = true;
  return entry->second;
}

void Projects::reload(const Key &key, Entry &entry) {
  Configuration now = configure(key.first, key.second, user);
  auto essence = [](const Configuration &each) {
    return std::tie(each.settings, each.text, each.problems, each.skipped);
  };
  if (entry.loader && entry.loader->isCurrent() && essence(now) == essence(entry.configuration))
    return;
  entry.configuration = now;
  entry.loader = std::make_unique<Loader>(toolkit, std::move(now), entry.cache, [this, &entry] {
    entry.project = entry.loader->project();
    hasNews = true;
  });
  if (entry.loader->isDone())
    entry.project = entry.loader->project();
}

std::shared_ptr<const Project> Projects::find(StringRef path) { return entryFor(path).project; }

std::shared_ptr<const Project> Projects::load(StringRef path,
                                              std::optional<worker::milliseconds> patience) {
  Entry &entry = entryFor(path);
  if (!toolkit.pool.runUntil([&] { return entry.loader->isDone(); }, patience) && !entry.project)
    entry.project = entry.loader->project();
  return entry.project;
}

void Projects::refresh() {
  hasNews = false;
  std::erase_if(entries, [](const auto &entry) {
    return !entry.second.isWanted && entry.second.project.use_count() <= 1;
  });
  for (auto &[key, entry] : entries) {
    entry.isWanted = false;
    reload(key, entry);
  }
}

} // namespace mlird::features
