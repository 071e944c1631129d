#include "engine/project/Survey.h"

#include "dialect/schema/Statements.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

namespace mlird::engine {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::filename, llvm::sys::path::parent_path;

/// A root may be somebody's home folder.
constexpr size_t maxEntries = 500'000;

struct File {
  std::string path;
  /// In a build folder, a file is generated or a stale copy. It serves only to be included.
  bool isBuilt = false;
  std::unique_ptr<llvm::MemoryBuffer> text;
  std::vector<schema::Statement> statements;
  std::vector<File *> includes;
  /// Those that its own includes need.
  std::vector<std::string> includeFolders;
};
using Files = llvm::SetVector<File *>;

class Surveyor {
public:
  /// `edited` is a file with the text that it has in an editor.
  explicit Surveyor(const SurveyTableGen &request, File edited = {}) : ownMlir(request.ownMlir) {
    if (!edited.path.empty())
      files.push_back(std::move(edited));
    addFilesUnder(request.root);
    if (!ownMlir.empty())
      addFilesUnder(ownMlir + "/mlir");
    std::ranges::stable_sort(files, {}, &File::path);
    files.erase(std::ranges::unique(files, {}, &File::path).begin(), files.end());
    for (File &file : files)
      byName[filename(file.path)].push_back(&file);
    for (File &file : files)
      read(file);
  }

  Survey finish() {
    // The record by which a project's files add ops to upstream's `transform` dialect.
    std::map<std::string, llvm::StringSet<>> records{{"transform", {"Transform_Dialect"}},
                                                     {Survey::passes, {"Pass", "InterfacePass"}}};
    for (const File &file : files)
      for (const schema::Statement &statement : file.statements)
        if (StringRef dialect = statement.dialectName(); !dialect.empty())
          records[dialect.str()].insert(statement.name());
    Survey survey;
    for (auto &[dialect, names] : records)
      for (File *top : coverOf(filesBuiltOn(std::move(names))))
        survey.files.push_back({dialect, top->path, includeFoldersOf(*top), homeOf(*top, dialect)});
    return survey;
  }

  Surroundings surroundingsOf(StringRef path) {
    constexpr size_t maxIncluders = 4;
    Surroundings found;
    Files chain;
    chain.insert(&*std::ranges::find(files, path, &File::path));
    for (size_t index = 0; index < chain.size(); ++index)
      for (File &file : files)
        if (chain.size() <= maxIncluders && !file.isBuilt &&
            llvm::is_contained(file.includes, chain[index]) && chain.insert(&file))
          found.includers.push_back(file.path);
    for (File *file : chain)
      for (const std::string &folder : includeFoldersOf(*file))
        if (!llvm::is_contained(found.includeFolders, folder))
          found.includeFolders.push_back(folder);
    for (const File &file : files)
      found.files.push_back(file.path);
    return found;
  }

private:
  /// A tree may hold more copies of MLIR than the one that it is built with.
  bool isAnotherMlir(StringRef folder) const {
    return !ownMlir.empty() && filename(folder) == "mlir" && parent_path(folder) != ownMlir &&
           fs::exists(folder + "/IR/OpBase.td");
  }

  void addFilesUnder(StringRef root) {
    // Of a copy of LLVM inside the project, only MLIR's dialects are of use.
    StringRef llvmCopy = parent_path(parent_path(ownMlir));
    std::error_code error;
    size_t seen = 0;
    for (fs::recursive_directory_iterator entry(root, error, /*follow_symlinks=*/false), end;
         entry != end && ++seen < maxEntries; entry.increment(error)) {
      if (StringRef name = filename(entry->path());
          name.starts_with(".") || name == "node_modules" || isAnotherMlir(entry->path()) ||
          (entry->path() == llvmCopy && StringRef(ownMlir).ends_with("/mlir/include")))
        entry.no_push();
      else if (name.ends_with(".td") && fs::is_regular_file(entry->path()))
        files.push_back({entry->path(), isInBuildFolder(entry->path(), root)});
    }
  }

  bool isInBuildFolder(StringRef path, StringRef root) const {
    if (!ownMlir.empty() && path.starts_with(ownMlir + "/"))
      return false;
    while ((path = parent_path(path)).size() > root.size())
      if (fs::exists(path + "/CMakeCache.txt"))
        return true;
    return false;
  }

  /// The file that has a dialect's record, among those that `top` includes; or empty.
  static std::string homeOf(File &top, StringRef dialect) {
    for (const File *file : closureOf(top))
      for (const schema::Statement &statement : file->statements)
        if (statement.dialectName() == dialect)
          return file->path;
    return "";
  }

  void read(File &file) {
    if (auto saved = llvm::MemoryBuffer::getFile(file.path); saved && !file.text)
      file.text = std::move(*saved);
    if (!file.text)
      return;
    file.statements = schema::splitStatements(file.text->getBuffer());
    for (const schema::Statement &statement : file.statements) {
      for (StringRef word : statement.header)
        if (!file.isBuilt)
          mentions[word].emplace_back(&file, &statement);
      StringRef name = statement.included();
      File *included = name.empty() ? nullptr : findNearest(file, name);
      if (!included)
        continue;
      file.includes.push_back(included);
      file.includeFolders.push_back(StringRef(included->path).drop_back(name.size() + 1).str());
    }
  }

  /// Of the files whose path ends in `name`, the one that shares most of its path with `from`.
  File *findNearest(const File &from, StringRef name) {
    auto nearness = [&](const File *file) {
      return StringRef(file->path).ends_with(("/" + name).str())
                 ? std::ranges::mismatch(file->path, from.path).in1 - file->path.begin()
                 : -1;
    };
    const std::vector<File *> &candidates = byName[filename(name)];
    auto nearest = std::ranges::max_element(candidates, {}, [&](const File *file) {
      return std::tuple(nearness(file) >= 0, !file->isBuilt, nearness(file));
    });
    return nearest == candidates.end() || nearness(*nearest) < 0 ? nullptr : *nearest;
  }

  /// The files with a record that is one of `names`, or is derived from them through classes.
  Files filesBuiltOn(llvm::StringSet<> names) {
    std::set<File *> found;
    auto pending = llvm::to_vector_of<StringRef>(names.keys());
    while (!pending.empty())
      for (auto [file, statement] : mentions[pending.pop_back_val()]) {
        if (!statement->isClass())
          found.insert(file);
        else if (names.insert(statement->name()).second)
          pending.push_back(statement->name());
      }
    return {found.begin(), found.end()};
  }

  static Files closureOf(File &top) {
    Files all;
    all.insert(&top);
    for (size_t index = 0; index < all.size(); ++index)
      all.insert_range(all[index]->includes);
    return all;
  }

  /// Few files that include all of `wanted`. Many parse only as a part of another in their folder.
  std::vector<File *> coverOf(Files wanted) {
    std::vector<std::pair<File *, Files>> candidates;
    for (File &file : files)
      if (llvm::any_of(wanted, [&](File *each) {
            return parent_path(each->path) == parent_path(file.path);
          }))
        candidates.emplace_back(&file, closureOf(file));
    auto merit = [&](const std::pair<File *, Files> &candidate) {
      auto covered =
          llvm::count_if(wanted, [&](File *each) { return candidate.second.count(each); });
      // One that only includes a wanted file may be what makes it parse.
      bool isIncluded = llvm::any_of(candidates, [&](const auto &other) {
        return llvm::is_contained(other.first->includes, candidate.first);
      });
      return std::tuple(covered, !isIncluded, -std::ssize(candidate.second));
    };
    std::vector<File *> tops;
    while (!wanted.empty()) {
      const auto &[top, closure] = *std::ranges::max_element(candidates, {}, merit);
      tops.push_back(top);
      wanted.set_subtract(closure);
    }
    return tops;
  }

  static std::vector<std::string> includeFoldersOf(File &top) {
    std::vector<std::string> folders;
    for (const File *file : closureOf(top))
      for (const std::string &folder : file->includeFolders)
        if (!llvm::is_contained(folders, folder))
          folders.push_back(folder);
    return folders;
  }

  std::string ownMlir;
  std::vector<File> files;
  /// The statements that have each word in their header.
  llvm::StringMap<std::vector<std::pair<File *, const schema::Statement *>>> mentions;
  llvm::StringMap<std::vector<File *>> byName;
};

} // namespace

Surroundings findSurroundings(const FindSurroundings &request) {
  return Surveyor(request.project,
                  {.path = request.path, .text = llvm::MemoryBuffer::getMemBuffer(request.text)})
      .surroundingsOf(request.path);
}

Survey survey(const SurveyTableGen &request) { return Surveyor(request).finish(); }

} // namespace mlird::engine
