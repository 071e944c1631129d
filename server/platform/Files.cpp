#include "platform/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <unistd.h>

namespace mlird::platform {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

llvm::Error replaceFile(StringRef path, StringRef text) {
  if (!fs::exists(path))
    return llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
      out << text;
      return llvm::Error::success();
    });
  llvm::SmallString<256> real;
  fs::file_status status;
  for (std::error_code error : {fs::real_path(path, real), fs::status(path, status),
                                fs::access(path, fs::AccessMode::Write)})
    if (error)
      return llvm::errorCodeToError(error);
  llvm::Expected<fs::TempFile> temporary =
      fs::TempFile::create(real + ".%%%%%%.tmp", fs::owner_read | fs::owner_write);
  if (!temporary)
    return temporary.takeError();
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  out << text;
  // Only root may give a file away; anyone else becomes its owner.
  (void)fs::changeFileOwnership(temporary->FD, status.getUser(), status.getGroup());
  std::error_code error =
      out.has_error() ? out.error() : fs::setPermissions(temporary->FD, status.permissions());
  out.clear_error();
  return error ? llvm::joinErrors(llvm::errorCodeToError(error), temporary->discard())
               : temporary->keep(real);
}

void occupyStandardDescriptors() {
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}

} // namespace mlird::platform
