#include "cli/Inputs.h"

#include "engine/api/IrFiles.h"
#include "features/Conversion.h"
#include "index/Ignore.h"
#include "project/Configuration.h"
#include "project/Root.h"
#include "text/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {

namespace fs = llvm::sys::fs;

/// Stops past the limit, since a pipe may never end.
static llvm::Expected<std::string> readBytes(const std::string &path) {
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  llvm::scope_exit close([&] {
    if (path != "-")
      fs::closeFile(*file);
  });
  uint64_t size = 0;
  std::string bytes;
  if (!fs::file_size(path, size) && size <= maxTextBytes)
    bytes.reserve(size);
  for (std::array<char, 1 << 16> buffer; size <= maxTextBytes;) {
    llvm::Expected<size_t> count = fs::readNativeFile(*file, buffer);
    if (!count)
      return count.takeError();
    if (*count == 0)
      return bytes;
    if ((size = bytes.size() + *count) <= maxTextBytes)
      bytes.append(buffer.data(), *count);
  }
  return llvm::createStringError("the file is " + tooLarge());
}

std::optional<std::string> readInput(const std::string &path) {
  llvm::Expected<std::string> bytes = readBytes(path);
  if (!bytes)
    complain(path, llvm::toString(bytes.takeError()));
  else if (llvm::hasUTF16ByteOrderMark({bytes->data(), bytes->size()}))
    complain(path, "the file is in UTF-16; save it as UTF-8");
  else if (path.ends_with(".mlirbc") && !features::isBytecode(*bytes))
    complain(path, "the file is not MLIR bytecode");
  else
    return std::move(*bytes);
  return std::nullopt;
}

std::string absolutePath(StringRef path) {
  llvm::SmallString<256> absolute(path);
  if (path == "-" || fs::make_absolute(absolute))
    return "";
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
}

FoundFiles findFiles(ArrayRef<std::string> paths, bool withBytecode) {
  FoundFiles found{engine::expandPaths(paths, withBytecode)};
  std::map<std::string, index::IgnoreRules> bySettings;
  auto isExcluded = [&](const std::string &file) {
    std::string path = absolutePath(file), settings = project::findSettingsFile(path);
    StringRef folder = llvm::sys::path::parent_path(settings);
    auto [rules, isNew] = bySettings.try_emplace(settings);
    if (isNew) {
      project::Configuration configuration = project::configure(settings, {}, folder, {});
      for (const std::string &glob : configuration.settings.exclude)
        rules->second.add(folder, glob);
      if (configuration.isExcludeUnknown)
        found.brokenSettings = settings;
    }
    for (StringRef part = path; !settings.empty() && part.size() > folder.size();
         part = llvm::sys::path::parent_path(part))
      if (rules->second.ignores(part, /*isFolder=*/part != path))
        return true;
    return false;
  };
  llvm::StringSet<> named(llvm::from_range, paths), seen;
  llvm::erase_if(found.files, [&](const std::string &file) {
    return (!named.contains(file) && isExcluded(file)) || !seen.insert(absolutePath(file)).second;
  });
  return found;
}

bool mayChange(const FoundFiles &found) {
  if (!found.brokenSettings.empty())
    complain(found.brokenSettings, "'exclude' cannot be read, so no file is changed; "
                                   "`mlird check` shows the mistake");
  return found.brokenSettings.empty();
}

std::string writableFolderOf(const std::string &file, ArrayRef<std::string> named) {
  for (const std::string &path : named)
    if (fs::is_directory(path) && project::Root{absolutePath(path)}.holds(absolutePath(file)))
      return path;
  return project::Root::ofProject(absolutePath(file)).folder;
}

std::string printable(StringRef text) {
  std::string shown = text.str();
  std::ranges::replace_if(
      shown, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, ' ');
  return shown;
}

void complain(StringRef path, const llvm::Twine &message) {
  llvm::errs() << "mlird: " << printable(displayName(path)) << ": " << printable(message.str())
               << "\n";
}

} // namespace mlird::cli
