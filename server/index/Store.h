#pragma once

#include "index/Ignore.h"
#include "index/Messages.h"
#include "index/Words.h"
#include "platform/FolderWatch.h"

namespace mlird::index {

struct File {
  bool has(StringRef word) const { return has(hashOf(word)); }
  bool has(Word word) const { return std::ranges::binary_search(words, word); }

  std::string path;
  Language language = Language::Mlir;
  uint64_t size = 0, time = 0;
  std::vector<Word> words;
};

/// The words of each file under a root. They are kept on disk too, so that a later start reads only
/// the files that have changed.
class Store {
public:
  explicit Store(Open workspace) : workspace(std::move(workspace)) {}

  /// Reads what has changed. True if anything may have.
  bool refresh();

  /// By path.
  const std::vector<File> &files() const { return all; }
  /// Those of a language that have a word.
  std::vector<const File *> with(StringRef word, Language language) const;
  bool holds(StringRef path) const { return path.starts_with(workspace.root + "/"); }

private:
  void walk(const std::string &folder, IgnoreRules &ignored, std::vector<File> &found);
  std::string cachePath() const;
  void load();
  void save() const;

  Open workspace;
  std::vector<File> all;
  IgnoreRules excluded;
  size_t visited = 0;
  /// Nothing until the first walk.
  std::optional<platform::FolderWatch> watch;
};

/// A file's text without a byte order mark, which editors do not count; empty if it is not there.
std::string readText(const std::string &path);

} // namespace mlird::index
