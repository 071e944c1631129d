#include "engine/api/IrFiles.h"

#include "engine/api/LitFolders.h"
#include "syntax/Firrtl.h"
#include "syntax/lit/RunLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::engine {

namespace fs = llvm::sys::fs;

static std::string startOf(const std::string &path) {
  constexpr size_t leadBytes = 4096;
  uint64_t size = 0;
  auto file = fs::file_size(path, size)
                  ? std::make_error_code(std::errc::io_error)
                  : llvm::MemoryBuffer::getFileSlice(path, std::min<uint64_t>(size, leadBytes), 0);
  return file ? (*file)->getBuffer().str() : "";
}

static bool isGivenToOptTool(StringRef start) {
  for (StringRef line : llvm::split(start, '\n'))
    if (line.starts_with("//") && line.contains("RUN:"))
      for (const syntax::Command &command : syntax::parseCommands(line.split("RUN:").second))
        if (command.isOpt() && (command.input == "%s" || llvm::is_contained(command.words, "%s")))
          return true;
  return false;
}

static bool isIrFile(const std::string &path, bool withBytecode,
                     ArrayRef<std::string> litSuffixes) {
  StringRef suffix = llvm::sys::path::extension(path);
  if (!llvm::is_contained({".mlir", ".ttir", ".ttgir", ".fir", withBytecode ? ".mlirbc" : ".mlir"},
                          suffix))
    return llvm::is_contained(litSuffixes, suffix) && fs::is_regular_file(path) &&
           isGivenToOptTool(startOf(path));
  // A broken link is taken, so that reading it says what is wrong.
  if (!fs::is_regular_file(path))
    return !fs::exists(path);
  return suffix != ".fir" || !syntax::startsLikeFirrtl(startOf(path));
}

/// What is no folder, or cannot be listed, is added itself: reading it says what is wrong.
static void addFilesUnder(const std::string &path, bool withBytecode,
                          std::vector<std::string> litSuffixes, std::vector<std::string> &files) {
  llvm::append_range(litSuffixes, litSuffixesIn(path));
  std::error_code error;
  for (fs::directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    std::string name = llvm::sys::path::remove_leading_dotslash(entry->path()).str();
    if (llvm::sys::path::filename(name).starts_with("."))
      continue;
    if (fs::file_type type = entry->type() == fs::file_type::type_unknown
                                 ? fs::get_file_type(name, /*Follow=*/false)
                                 : entry->type();
        type == fs::file_type::directory_file)
      addFilesUnder(name, withBytecode, litSuffixes, files);
    else if (isIrFile(name, withBytecode, litSuffixes))
      files.push_back(name);
  }
  if (error)
    files.push_back(path);
}

std::vector<std::string> expandPaths(ArrayRef<std::string> paths, bool withBytecode) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    size_t first = files.size();
    std::vector<std::string> litSuffixes;
    llvm::SmallString<256> above;
    for (bool isFolder = fs::is_directory(path) && !fs::real_path(path, above);
         isFolder && above.size() > 1;) {
      llvm::sys::path::remove_filename(above);
      llvm::append_range(litSuffixes, litSuffixesIn(above));
    }
    if (path == "-")
      files.push_back(path);
    else
      addFilesUnder(path, withBytecode, litSuffixes, files);
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

} // namespace mlird::engine
