#include "lsp/Uri.h"

#include "llvm/Support/LSP/Protocol.h"

namespace mlird {

using llvm::StringRef;

std::string pathOfUri(const std::string &uri) {
  StringRef path = uri;
  bool namesThisHost = path.consume_front_insensitive("file://localhost/");
  auto parsed = llvm::expectedToOptional(
      llvm::lsp::URIForFile::fromURI(namesThisHost ? "file:///" + path.str() : uri));
  return parsed && parsed->scheme() == "file" ? parsed->file().str() : "";
}

std::string pathInUri(const std::string &uri) {
  StringRef rest = StringRef(uri).split(':').second.split('?').first;
  return rest.starts_with("/") ? pathOfUri(("file:" + rest).str()) : "";
}

std::string uriOfPath(const std::string &path) {
  auto parsed = llvm::expectedToOptional(llvm::lsp::URIForFile::fromFile(path));
  return parsed ? parsed->uri().str() : "";
}

} // namespace mlird
