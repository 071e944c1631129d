#include "index/Store.h"

#include "platform/Files.h"
#include "platform/Process.h"
#include "text/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlird::index {
namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::path::filename;

/// A root may be somebody's home folder.
constexpr size_t maxEntries = 1'000'000;
/// A larger file is generated, or holds weights.
constexpr uint64_t maxFileBytes = 16 << 20;

uint64_t timeOf(const fs::file_status &status) {
  return status.getLastModificationTime().time_since_epoch().count();
}

/// It shows damage, and a cache of another version of mlird.
uint64_t sealOf(StringRef bytes) {
  fs::file_status program;
  (void)fs::status(platform::ownFile(), program);
  return llvm::xxh3_64bits(bytes) ^ timeOf(program);
}

/// In the cache, each file is this, its path, and its words. The seal comes last.
struct Row {
  uint64_t size, time;
  uint32_t pathBytes, words;
};

template <typename T>
StringRef bytesOf(ArrayRef<T> values) {
  return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)};
}

template <typename T>
void take(StringRef &rest, llvm::MutableArrayRef<T> values) {
  llvm::copy(rest.take_front(values.size() * sizeof(T)), reinterpret_cast<char *>(values.data()));
  rest = rest.substr(values.size() * sizeof(T));
}

} // namespace

std::string readText(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  StringRef text = file ? (*file)->getBuffer() : "";
  text.consume_front(byteOrderMark);
  return text.str();
}

std::vector<const File *> Store::with(StringRef word, Language language) const {
  Word hash = hashOf(word);
  std::vector<const File *> found;
  for (const File &file : all)
    if (file.language == language && !word.empty() && file.has(hash))
      found.push_back(&file);
  return found;
}

void Store::walk(const std::string &folder, IgnoreRules &ignored, std::vector<File> &found) {
  watch->add(folder);
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end && ++visited < maxEntries; entry.increment(error))
    entries.push_back(*entry);
  auto has = [&](StringRef name) {
    return llvm::any_of(
        entries, [&](const fs::directory_entry &each) { return filename(each.path()) == name; });
  };
  bool isInner = folder != workspace.root;
  if (isInner && has("CMakeCache.txt"))
    return;
  // Of a copy of LLVM inside the project, only MLIR is of use.
  bool isLlvm = isInner && has("llvm") && has("mlir") && has("clang");
  size_t outerRules = ignored.size();
  if (has(".gitignore")) {
    std::string rules = readText(folder + "/.gitignore");
    for (StringRef line : llvm::split(rules, '\n'))
      ignored.add(folder, line);
  }
  for (const fs::directory_entry &entry : entries) {
    const std::string &path = entry.path();
    StringRef name = filename(path);
    std::optional<Language> language = languageOf(name);
    bool isFolder = (entry.type() == fs::file_type::type_unknown
                         ? fs::get_file_type(path, false)
                         : entry.type()) == fs::file_type::directory_file;
    if ((!isFolder && !language) || name.starts_with(".") || name == "node_modules" ||
        (isLlvm && name != "mlir") || ignored.ignores(path, isFolder) ||
        excluded.ignores(path, isFolder))
      continue;
    if (fs::file_status status; isFolder)
      walk(path, ignored, found);
    else if (!fs::status(path, status, /*follow=*/false) && fs::is_regular_file(status) &&
             status.getSize() <= maxFileBytes)
      found.push_back({path, *language, status.getSize(), timeOf(status)});
  }
  ignored.truncate(outerRules);
}

bool Store::refresh() {
  if (!watch) {
    watch.emplace();
    for (const std::string &glob : workspace.exclude)
      excluded.add(workspace.root, glob);
    load();
  } else if (!watch->takeChange(
                 [](StringRef name) { return name == ".gitignore" || languageOf(name); })) {
    return false;
  }
  std::vector<File> found;
  IgnoreRules ignored;
  visited = 0;
  walk(workspace.root, ignored, found);
  std::ranges::sort(found, {}, &File::path);
  std::vector<File *> unread;
  for (File &file : found) {
    auto old = std::ranges::lower_bound(all, file.path, {}, &File::path);
    if (old != all.end() &&
        std::tie(old->path, old->size, old->time) == std::tie(file.path, file.size, file.time))
      file.words = std::move(old->words);
    else
      unread.push_back(&file);
  }
  llvm::parallelForEach(
      unread, [](File *file) { file->words = wordsOf(readText(file->path), file->language); });
  bool hasChanged = !unread.empty() || found.size() != all.size();
  all = std::move(found);
  // To read a few files again costs less than to write the cache after each save.
  if (unread.size() > 20)
    save();
  return hasChanged;
}

std::string Store::cachePath() const {
  llvm::SmallString<256> path;
  if (llvm::sys::path::cache_directory(path))
    llvm::sys::path::append(path, "mlird", "index",
                            llvm::utohexstr(llvm::xxh3_64bits(workspace.root)));
  return path.str().str();
}

void Store::load() {
  auto cache = llvm::MemoryBuffer::getFile(cachePath());
  StringRef bytes = cache ? (*cache)->getBuffer() : "";
  uint64_t seal = 0;
  StringRef rest = bytes.take_front(std::max(bytes.size(), sizeof seal) - sizeof seal),
            end = bytes.substr(rest.size());
  take<uint64_t>(end, seal);
  if (seal != sealOf(rest))
    return;
  while (!rest.empty()) {
    Row row{};
    take<Row>(rest, row);
    File &file = all.emplace_back(rest.take_front(row.pathBytes).str(), Language::Mlir, row.size,
                                  row.time, std::vector<Word>(row.words));
    rest = rest.substr(row.pathBytes);
    take<Word>(rest, file.words);
  }
}

/// A cache that cannot be written only costs time.
void Store::save() const {
  std::string bytes, path = cachePath();
  for (const File &file : all) {
    bytes += bytesOf<Row>(
        Row{file.size, file.time, uint32_t(file.path.size()), uint32_t(file.words.size())});
    bytes += file.path;
    bytes += bytesOf<Word>(file.words);
  }
  bytes += bytesOf<uint64_t>(sealOf(bytes));
  if (!path.empty() && !fs::create_directories(llvm::sys::path::parent_path(path)))
    llvm::consumeError(platform::writeOwnFile(path, bytes));
}

} // namespace mlird::index
