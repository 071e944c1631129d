#include "cli/Inputs.h"

#include "text/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {

namespace fs = llvm::sys::fs;

std::vector<std::string> expandPaths(ArrayRef<std::string> paths, bool withBytecode) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    size_t first = files.size();
    std::error_code error;
    fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
    // Reading it says what is wrong, if anything is.
    if (error || path == "-")
      files.push_back(path);
    for (; path != "-" && entry != end; entry.increment(error)) {
      if (llvm::sys::path::filename(entry->path()).starts_with("."))
        entry.no_push();
      else if (llvm::is_contained({".mlir", ".ttir", ".ttgir", withBytecode ? ".mlirbc" : ".mlir"},
                                  llvm::sys::path::extension(entry->path())) &&
               (fs::is_regular_file(entry->path()) || !fs::exists(entry->path())))
        files.push_back(entry->path());
    }
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::optional<std::string> readInput(const std::string &path) {
  uint64_t size = 0;
  bool isTooLarge = path != "-" && !fs::file_size(path, size) && size > maxTextBytes;
  auto buffer = isTooLarge ? std::make_error_code(std::errc::file_too_large)
                           : llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (isTooLarge || (buffer && (*buffer)->getBufferSize() > maxTextBytes))
    complain(path, "the file is " + tooLarge());
  else if (!buffer)
    complain(path, buffer.getError().message());
  else if (StringRef text = (*buffer)->getBuffer();
           llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    complain(path, "the file is in UTF-16; save it as UTF-8");
  else
    return text.str();
  return std::nullopt;
}

std::string absolutePath(StringRef path) {
  llvm::SmallString<256> absolute(path);
  if (path == "-" || fs::make_absolute(absolute))
    return "";
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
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
