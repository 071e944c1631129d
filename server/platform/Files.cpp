#include "platform/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <random>
#include <unistd.h>

namespace mlird::platform {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::extension, llvm::sys::path::parent_path;

/// A file that does not exist yet has the real path of its folder.
std::string realPathOf(StringRef path) {
  llvm::SmallString<256> real;
  if (path.empty())
    path = ".";
  if (!fs::real_path(path, real))
    return real.str().str();
  if (path == ".")
    return "";
  real = realPathOf(parent_path(path));
  llvm::sys::path::append(real, llvm::sys::path::filename(path));
  llvm::sys::path::remove_dots(real, /*remove_dot_dot=*/true);
  return real.str().str();
}

/// Writes a draft beside the file, and renames it if `mayReplace` agrees. LLVM's `TempFile` would
/// take a `%` in the folder's name for a place to fill with a random digit.
llvm::Error replace(const std::string &path, StringRef text,
                    llvm::function_ref<llvm::Error()> mayReplace) {
  llvm::SmallString<256> draft = parent_path(path);
  llvm::sys::path::append(draft, "." + randomName());
  fs::file_status old;
  bool exists = !fs::status(path, old);
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew, fs::OF_None,
                                                   exists ? fs::owner_read | fs::owner_write
                                                          : fs::all_read | fs::all_write))
    return llvm::errorCodeToError(error);
  llvm::scope_exit removeDraft([&] { (void)fs::remove(draft); });

  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  out << text;
  std::error_code error;
  if (exists) {
    // Only root may give a file away; anyone else becomes its owner.
    (void)fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
    error = fs::setPermissions(descriptor, old.permissions());
  }
  out.close();
  if (out.has_error())
    error = out.error();
  out.clear_error();
  if (error)
    return llvm::errorCodeToError(error);
  if (llvm::Error refusal = mayReplace())
    return refusal;
  return llvm::errorCodeToError(fs::rename(draft, path));
}

bool holds(const std::string &path, std::optional<StringRef> text) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
                                          /*IsVolatile=*/true);
  return file ? text == (*file)->getBuffer() : !text && !fs::exists(path);
}

} // namespace

llvm::Error writeOwnFile(StringRef path, StringRef text) {
  return replace(path.str(), text, [] { return llvm::Error::success(); });
}

llvm::Error saveUserFile(const FileChange &change) {
  std::string real = realPathOf(change.path);
  if (fs::is_symlink_file(change.path)) {
    if (!fs::exists(change.path))
      return llvm::createStringError("it is a link that leads nowhere, so it is not written");
    if (!isInside(real, change.folder) || extension(real) != extension(change.path))
      return llvm::createStringError("it is a link to " + real + ", so it is not written");
  }
  if (std::error_code error = fs::access(real, fs::AccessMode::Write); error && change.before)
    return llvm::errorCodeToError(error);
  return replace(real, change.after, [&]() -> llvm::Error {
    if (!holds(real, change.before))
      return llvm::createStringError("it has changed meanwhile, so it is not written");
    return llvm::Error::success();
  });
}

bool isInside(StringRef path, StringRef folder) {
  return (realPathOf(path) + "/").starts_with(StringRef(realPathOf(folder)).rtrim('/').str() + "/");
}

std::optional<uint32_t> ownerOf(StringRef path) {
  fs::file_status status;
  return fs::status(path, status) ? std::nullopt : std::optional(status.getUser());
}

uint32_t currentUser() { return geteuid(); }

std::string randomName() {
  std::random_device random;
  return "mlird-" + llvm::utohexstr(uint64_t{random()} << 32 | random(), /*LowerCase=*/true);
}

void occupyStandardDescriptors() {
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}

} // namespace mlird::platform
