#include "project/FindCompilers.h"

#include "project/Builds.h"
#include "syntax/lit/RunLines.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace mlird::project {
namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::path::filename, llvm::sys::path::parent_path;

std::vector<std::string> entriesOf(const llvm::Twine &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

KnownCompiler withFiles(KnownCompiler compiler, std::vector<std::string> files) {
  for (const std::string &file : files)
    compiler.builtAt = std::max(compiler.builtAt, timeOf(file));
  compiler.files = std::move(files);
  return compiler;
}

KnownCompiler toolAt(const std::string &path) {
  std::vector<std::string> files{path};
  // In a build of shared libraries, a change of a pass leaves the tool as it is.
  if (StringRef build = parent_path(parent_path(path)); fs::exists(build + "/CMakeCache.txt"))
    llvm::copy_if(entriesOf(build + "/lib"), std::back_inserter(files),
                  [](StringRef file) { return file.ends_with(".so"); });
  return withFiles({{filename(path).str(), path}}, std::move(files));
}

/// TableGen makes a file such as `_stablehlo_ops_gen.py` for each dialect.
std::set<std::string> dialectsIn(const std::string &package) {
  std::set<std::string> dialects;
  for (const std::string &path : entriesOf(package + "/dialects"))
    if (StringRef name = filename(path);
        name.consume_front("_") && name.consume_back("_ops_gen.py"))
      dialects.insert(name.str());
  return dialects;
}

} // namespace

uint64_t timeOf(const std::string &path) {
  fs::file_status status;
  return fs::status(path, status) ? 0 : status.getLastModificationTime().time_since_epoch().count();
}

std::vector<KnownCompiler> findOptTools(const Configuration &configuration, StringRef searchRoot) {
  const std::string &named = configuration.settings.optTool;
  if (named.empty())
    return {};
  const Root &root = configuration.root;
  std::vector<std::string> folders{parent_path(named).str()};
  if (!searchRoot.empty())
    llvm::append_range(folders, toolFoldersOf(root, findBuilds(root, (searchRoot + "/.").str())));
  std::vector<KnownCompiler> tools{toolAt(named)};
  llvm::StringSet<> seen{filename(named)};
  for (const std::string &folder : folders)
    for (const std::string &path : entriesOf(folder))
      if (syntax::Command{{path}}.isOpt() && fs::is_regular_file(path) && fs::can_execute(path) &&
          root.isOwn(path) && seen.insert(filename(path)).second)
        tools.push_back(toolAt(path));
  return tools;
}

std::vector<KnownCompiler> findBindings(const std::string &python, ArrayRef<std::string> folders) {
  static unsigned sockets = 0;
  std::vector<KnownCompiler> found;
  for (const std::string &folder : folders)
    for (const std::string &top : entriesOf(folder))
      // As `torch_mlir`, `jaxlib.mlir` and `iree.compiler` have them.
      for (std::string inner : {"", "mlir", "compiler"}) {
        std::string path = top + (inner.empty() ? "" : "/" + inner), name = filename(top).str();
        if (fs::exists(path + "/ir.py") && fs::exists(path + "/passmanager.py"))
          found.push_back(withFiles({{name, python, name + (inner.empty() ? "" : "." + inner),
                                      "python-" + std::to_string(++sockets)},
                                     dialectsIn(path)},
                                    {path + "/ir.py", path + "/_mlir_libs"}));
      }
  return found;
}

std::vector<KnownCompiler> findLikelyBindings(const Configuration &configuration) {
  const Root &root = configuration.root;
  std::vector<std::string> interpreters{configuration.settings.selectedPython};
  for (const char *name : {"/.venv", "/venv", "/.conda", "/env", "/.env"})
    if (!root.folder.empty())
      interpreters.push_back(root.folder + name + "/bin/python");
  for (const char *variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (std::optional<std::string> prefix = llvm::sys::Process::GetEnv(variable))
      interpreters.push_back(*prefix + "/bin/python");
  std::vector<KnownCompiler> found;
  for (const std::string &python : interpreters) {
    StringRef prefix = parent_path(parent_path(python));
    if (!fs::can_execute(python) || !root.isOwn(python) || !root.isOwn(prefix))
      continue;
    std::vector<std::string> folders;
    for (const std::string &version : entriesOf(prefix + "/lib"))
      if (filename(version).starts_with("python3"))
        folders.push_back(version + "/site-packages");
    llvm::append_range(found, findBindings(python, folders));
  }
  return found;
}

} // namespace mlird::project
