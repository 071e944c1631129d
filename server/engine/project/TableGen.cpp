#include "engine/project/TableGen.h"

#include "dialect/schema/Merge.h"
#include "dialect/schema/TableGenFile.h"
#include "dialect/schema/Versions.h"
#include "mlir/Tools/lsp-server-support/CompilationDatabase.h"
#include "platform/Files.h"
#include "platform/Memory.h"
#include "platform/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

constexpr size_t maxTableGenBytes = size_t{1} << 30;

std::string hashOf(StringRef bytes) { return llvm::utohexstr(llvm::xxh3_64bits(bytes), true, 16); }

/// A cache file is this, and then the encoded result. So it shows damage as well as changes.
std::string sealOf(const Described &described, StringRef encoded) {
  std::string seal = hashOf(encoded);
  llvm::sys::fs::file_status program;
  if (!llvm::sys::fs::status(platform::ownFile(), program))
    seal += std::to_string(program.getLastModificationTime().time_since_epoch().count());
  for (const std::string &path : described.files)
    if (auto file = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true))
      seal += hashOf((*file)->getBuffer());
  return hashOf(seal);
}

std::optional<Described> readCache(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  auto [seal, encoded] = (file ? (*file)->getBuffer() : "").split('\n');
  std::optional<Described> described = worker::decode<Described>(encoded);
  return described && seal == sealOf(*described, encoded) ? described : std::nullopt;
}

/// A cache that cannot be written only costs time.
void writeCache(const std::string &path, const Described &described) {
  std::string encoded = worker::encode(described);
  if (!llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)))
    llvm::consumeError(platform::writeOwnFile(path, sealOf(described, encoded) + "\n" + encoded));
}

/// Drops what upstream has in the same form.
void keepNews(schema::Records &records, const schema::Index &known) {
  records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    llvm::erase_if(list, [&](const Kind &record) {
      const Kind *ours = known.find<Kind>(record.name);
      if constexpr (std::is_same_v<Kind, schema::Definition>)
        return ours && !schema::wouldBeMisjudged(record, *ours);
      return ours != nullptr;
    });
  });
}

} // namespace

std::vector<std::string> includeFoldersFor(const ReadTableGen &request,
                                           const schema::Index &known) {
  std::vector<std::string> folders = request.includeFolders;
  mlir::lsp::CompilationDatabase database(request.databases);
  llvm::append_range(folders, database.getFileInfo(request.path).includeDirs);
  folders.push_back(known.includeFolder);
  // A project's files name each other from the top of its include folder, which is one of these.
  for (StringRef above = request.path; !(above = llvm::sys::path::parent_path(above)).empty();)
    folders.push_back(above.str());
  return folders;
}

Described readTableGen(const ReadTableGen &request, const schema::Index &known) {
  std::vector<std::string> folders = includeFoldersFor(request, known);
  llvm::SmallString<256> cache;
  if (llvm::sys::path::cache_directory(cache))
    llvm::sys::path::append(cache, "mlird", "tablegen",
                            hashOf(request.path + "\n" + llvm::join(folders, "\n")));
  auto hasUnsaved = [&](const Described &each) {
    return llvm::any_of(each.files,
                        [&](const std::string &path) { return request.unsaved.contains(path); });
  };
  if (std::optional<Described> cached = readCache(cache.str().str());
      cached && !hasUnsaved(*cached))
    return *cached;

  // A file that includes itself grows without end.
  platform::limitMemory(maxTableGenBytes);
  schema::TableGenFile read =
      schema::readTableGen({request.path, folders, /*maxLosses=*/100, request.unsaved});
  Described described{.error = read.error, .files = read.files};
  keepNews(read.records, known);
  if (!read.records.empty() || read.error.empty())
    described.schema = schema::Index::serialize(schema::merge(std::move(read.records)));
  // What is missing may appear in a file that the seal does not cover.
  if (!cache.empty() && !read.lacksFile && !hasUnsaved(described))
    writeCache(cache.str().str(), described);
  return described;
}

} // namespace mlird::engine
