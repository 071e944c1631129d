#include "project/Builds.h"

#include "engine/api/Tools.h"
#include "syntax/lit/RunLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::project {

using llvm::StringRef;

namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::path::filename, llvm::sys::path::parent_path;

/// A root may be somebody's home folder.
constexpr size_t maxEntries = 200;

std::string cacheOf(StringRef build) { return (build + "/CMakeCache.txt").str(); }

std::string replaced(StringRef text, StringRef macro, StringRef value) {
  return llvm::join(llvm::split(text, macro), value);
}

/// A preset may inherit its `binaryDir` from any other, so each is tried with each name.
std::vector<std::string> buildsOfPresets(const std::string &top) {
  std::vector<std::string> names, patterns, builds;
  for (const char *file : {"/CMakeUserPresets.json", "/CMakePresets.json"}) {
    auto read = llvm::MemoryBuffer::getFile(top + file);
    auto parsed =
        read ? llvm::expectedToOptional(llvm::json::parse((*read)->getBuffer())) : std::nullopt;
    const llvm::json::Array *presets = parsed && parsed->getAsObject()
                                           ? parsed->getAsObject()->getArray("configurePresets")
                                           : nullptr;
    for (size_t index = 0; presets && index < std::min(presets->size(), maxEntries); ++index)
      if (const llvm::json::Object *preset = (*presets)[index].getAsObject()) {
        names.emplace_back(preset->getString("name").value_or(""));
        if (auto pattern = preset->getString("binaryDir");
            pattern && !llvm::is_contained(patterns, *pattern))
          patterns.emplace_back(*pattern);
      }
  }
  for (std::string pattern : patterns) {
    pattern = replaced(pattern, "${sourceDir}", top);
    pattern = replaced(pattern, "${sourceParentDir}", parent_path(top));
    pattern = replaced(pattern, "${sourceDirName}", filename(top));
    for (const std::string &name : names) {
      llvm::SmallString<256> build(replaced(pattern, "${presetName}", name));
      llvm::sys::path::make_absolute(top, build);
      llvm::sys::path::remove_dots(build, /*remove_dot_dot=*/true);
      if (fs::exists(cacheOf(build)) && !llvm::is_contained(builds, build))
        builds.emplace_back(build);
    }
  }
  return builds;
}

/// Bazel puts each program in the folder of its package, as in `bazel-bin/acme/tools`.
std::vector<std::string> packagesWithOptTools(const std::string &bazelBin) {
  constexpr size_t maxFolders = 500;
  std::vector<std::string> folders{bazelBin}, found;
  for (size_t index = 0; index < std::min(folders.size(), maxFolders); ++index) {
    std::error_code error;
    for (fs::directory_iterator entry(folders[index], error), end; !error && entry != end;
         entry.increment(error)) {
      StringRef name = filename(entry->path());
      if (entry->type() != fs::file_type::directory_file) {
        if (syntax::Command{{name.str()}}.isOpt() && !llvm::is_contained(found, folders[index]))
          found.push_back(folders[index]);
      } else if (name != "external" && !name.starts_with("_") && !name.contains('.')) {
        folders.push_back(entry->path());
      }
    }
  }
  return found;
}

std::vector<std::string> buildsIn(const std::string &top) {
  std::vector<std::string> builds{top + "/build", top + "/bazel-bin"};
  // One for each configuration, such as `build/cmake.linux-x86_64` or `out/build/debug`.
  for (const char *holder : {"/build", "/out/build"})
    for (const std::string &folder : foldersIn(top + holder))
      if (fs::exists(cacheOf(folder)) || fs::is_directory(folder + "/bin"))
        builds.push_back(folder);
  for (const std::string &folder : foldersIn(top))
    if (filename(folder).contains("build") && filename(folder) != "build" &&
        fs::exists(cacheOf(folder)))
      builds.push_back(folder);
  for (const std::string &build : buildsOfPresets(top))
    if (!llvm::is_contained(builds, build))
      builds.push_back(build);
  return builds;
}

/// A root may also be a part of the source, as `test/` is.
bool isSourceOf(const Root &root, StringRef source) {
  return root.holds(source) ||
         (Root{source.str()}.holds(root.folder) && fs::exists(source + "/CMakeLists.txt") &&
          findRepository((source + "/.").str()) == findRepository(root.folder + "/."));
}

/// CMake's cache has a line such as `acme_SOURCE_DIR:STATIC=/src/acme` for each project in a build.
bool namesAsSource(StringRef build, const Root &root) {
  auto cache = llvm::MemoryBuffer::getFile(cacheOf(build));
  if (!cache || !root.isOwn(cacheOf(build)))
    return false;
  return llvm::any_of(llvm::split((*cache)->getBuffer(), '\n'), [&](StringRef line) {
    StringRef key = line.split(':').first, value = line.split('=').second.rtrim();
    return (key == "CMAKE_HOME_DIRECTORY" || key.ends_with("_SOURCE_DIR")) &&
           value.starts_with("/") && isSourceOf(root, value);
  });
}

bool hasOnlyOwnFiles(const Root &root, const std::string &folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (!root.isOwn(entry->path()) && fs::can_execute(entry->path()))
      return false;
  return !error && root.isOwn(folder);
}

} // namespace

std::vector<std::string> foldersIn(StringRef parent) {
  std::vector<std::string> folders;
  std::error_code error;
  size_t seen = 0;
  for (fs::directory_iterator entry(parent, error), end;
       !error && entry != end && ++seen < maxEntries; entry.increment(error))
    if (!filename(entry->path()).starts_with(".") && entry->type() != fs::file_type::regular_file)
      folders.push_back(entry->path());
  llvm::sort(folders);
  return folders;
}

std::vector<std::string> findBuilds(const Root &root, StringRef file) {
  std::vector<std::string> found;
  for (StringRef folder = file; !(folder = parent_path(folder)).empty();)
    for (const std::string &build : buildsIn(folder.rtrim('/').str()))
      if (root.isOwn(build) && (root.holds(build) || namesAsSource(build, root)))
        found.push_back(build);
  return found;
}

std::vector<std::string> buildsNamedBy(const Settings &settings) {
  std::vector<StringRef> folders(settings.lit.toolFolders.begin(), settings.lit.toolFolders.end());
  folders.push_back(parent_path(settings.optTool));
  std::vector<std::string> builds;
  for (StringRef folder : folders)
    for (StringRef build : {folder, parent_path(folder)})
      if (!build.empty() && fs::exists(cacheOf(build)))
        builds.push_back(build.str());
  return builds;
}

std::vector<std::string> toolFoldersOf(const Root &root, llvm::ArrayRef<std::string> builds) {
  std::vector<std::string> folders;
  for (const std::string &build : builds) {
    std::vector<std::string> own{build + "/bin", build + "/tools", build};
    if (filename(build) == "bazel-bin")
      llvm::append_range(own, packagesWithOptTools(build));
    for (const std::string &folder : own)
      if (!llvm::is_contained(folders, folder) && hasOnlyOwnFiles(root, folder))
        folders.push_back(folder);
  }
  return folders;
}

std::optional<FoundTool> findTool(const Root &root, StringRef name, StringRef test) {
  if (name.contains('/'))
    return fs::can_execute(name) ? std::optional(FoundTool{name.str()}) : std::nullopt;
  for (const std::string &folder : toolFoldersOf(root, findBuilds(root, test)))
    if (std::string built = (folder + "/" + name).str(); fs::can_execute(built))
      return FoundTool{built, /*isBuilt=*/true};
  std::string installed = engine::findOnPath(name);
  return installed.empty() ? std::nullopt : std::optional(FoundTool{installed});
}

} // namespace mlird::project
