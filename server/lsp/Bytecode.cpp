// The two requests of upstream's server, for bytecode.

#include "features/Conversion.h"
#include "lsp/Handlers.h"

#include "text/Limits.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::lsp {
namespace {

std::string readBytecode(const std::string &path) {
  uint64_t size = 0;
  if (!llvm::sys::fs::is_regular_file(path) || llvm::sys::fs::file_size(path, size))
    throw RequestError{requestFailed, "there is no file " + path};
  if (size > maxTextBytes)
    throw RequestError{requestFailed, path + " is " + tooLarge()};
  auto file = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
  if (!file)
    throw RequestError{requestFailed, path + ": " + file.getError().message()};
  if (!features::isBytecode((*file)->getBuffer()))
    throw RequestError{requestFailed, path + " is not MLIR bytecode"};
  return (*file)->getBuffer().str();
}

/// Whoever reads the file that is being replaced may know no newer version. Negative if it has
/// none.
int bytecodeVersionOf(const std::string &path) {
  constexpr size_t magicBytes = 4;
  if (!llvm::sys::fs::is_regular_file(path))
    return -1;
  auto file = llvm::MemoryBuffer::getFileSlice(path, magicBytes + 1, 0, /*IsVolatile=*/true);
  StringRef start = file ? (*file)->getBuffer() : "";
  // A number below 128 is one byte, whose lowest bit is set.
  return features::isBytecode(start) && (start.back() & 1) ? uint8_t(start.back()) >> 1 : -1;
}

struct Converted {
  std::string output;
};
MLIRD_SENT(Converted, output)

Task<Converted> convert(Workspace &workspace, std::shared_ptr<const project::Project> project,
                        const engine::Convert &request) {
  engine::Converted result = co_await features::convert(workspace.pool(), project, request);
  if (!result.error.empty())
    throw RequestError{requestFailed, "this cannot be converted: " + result.error};
  co_return Converted{request.toBytecode ? llvm::encodeBase64(result.output) : result.output};
}

Task<Converted> fromBytecode(Workspace &workspace, const protocol::DocumentId &file) {
  std::string path = pathInUri(file.uri);
  engine::Convert request{readBytecode(path), path};
  auto project = co_await workspace.loadProject(path);
  co_return co_await convert(workspace, project, request);
}

Task<Converted> toBytecode(Workspace &workspace, const protocol::DocumentId &id) {
  View view = co_await workspace.loadedViewOf(id);
  if (view.snapshot().tree().chunks().size() > 1)
    throw RequestError{requestFailed, "bytecode cannot hold several chunks: remove `// -----`"};
  engine::Convert request{.input = view.text.str(), .file = pathInUri(id.uri), .toBytecode = true};
  request.version = bytecodeVersionOf(request.file);
  if (request.input.starts_with(byteOrderMark))
    request.input.erase(0, byteOrderMark.size());
  co_return co_await convert(workspace, view.snapshot().project(), request);
}

} // namespace

void addBytecode(Workspace &workspace) {
  workspace.connection.onRequest<protocol::DocumentId>(
      "mlir/convertFromBytecode", std::bind_front(fromBytecode, std::ref(workspace)),
      Connection::Long);
  workspace.connection.onRequest<protocol::DocumentId>(
      "mlir/convertToBytecode", std::bind_front(toBytecode, std::ref(workspace)), Connection::Long);
}

} // namespace mlird::lsp
