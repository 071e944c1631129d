// The two requests of upstream's server, for bytecode.

#include "features/Conversion.h"
#include "lsp/Workspace.h"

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

void convert(Workspace &workspace, const features::Project &project, engine::Convert request,
             Reply &reply) {
  Workspace::Pending &pending = workspace.keepPending(reply);
  auto done = [&pending, toBytecode = request.toBytecode](engine::Converted result) {
    if (result.error.empty())
      pending.reply.succeed(
          {{"output", toBytecode ? llvm::encodeBase64(result.output) : result.output}});
    else
      pending.reply.fail({requestFailed, "this cannot be converted: " + result.error});
  };
  pending.job =
      features::startConversion(workspace.toolkit.pool, project, std::move(request), done);
}

} // namespace

void addBytecode(Workspace &workspace) {
  workspace.connection.onSlowRequest(
      "mlir/convertFromBytecode", [&workspace](const json &params, Reply &reply) {
        std::string path = pathInUri(params.at("uri"));
        engine::Convert request{readBytecode(path), path};
        convert(workspace, *workspace.loadProject(path), std::move(request), reply);
      });
  workspace.connection.onSlowRequest("mlir/convertToBytecode", [&workspace](const json &params,
                                                                            Reply &reply) {
    const OpenDocument &open = workspace.find(params.at("uri"));
    const features::Document &document = *open.document;
    if (document.tree().chunks().size() > 1)
      throw RequestError{requestFailed, "bytecode cannot hold several chunks: remove `// -----`"};
    std::string text = document.text().str();
    if (text.starts_with(byteOrderMark))
      text.erase(0, byteOrderMark.size());
    convert(workspace, document.project(),
            {.input = std::move(text), .name = pathInUri(open.uri), .toBytecode = true}, reply);
  });
}

} // namespace mlird::lsp
