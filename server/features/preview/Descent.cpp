#include "features/preview/Descent.h"

#include "engine/api/Vocabulary.h"
#include "syntax/PlainTree.h"
#include "syntax/lit/PassFlags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

constexpr size_t maxNeighbours = 200, maxLeads = 40;
/// RUN lines stand at the top of a test.
constexpr size_t headBytes = 2048;

void addLeads(const syntax::Tree &tree, std::vector<std::string> &leads) {
  for (const syntax::RunLine &line : syntax::findRunLines(tree))
    if (std::string pipeline = syntax::readPassFlags(line.commands).pipeline;
        !pipeline.empty() && !StringRef(pipeline).contains('%') &&
        !llvm::is_contained(leads, pipeline) && leads.size() < maxLeads)
      leads.push_back(pipeline);
}

} // namespace

bool hasPrivateNames(const Snapshot &snapshot, StringRef text) {
  bool has = false;
  syntax::Tree tree(text, engine::vocabularyOf(snapshot.schema()));
  tree.walk([&](const Item &item) {
    has = has || !engine::findPrivateName(tree.text(), item, snapshot.schema()).empty();
    return !has;
  });
  return has;
}

std::vector<std::string> findLeads(const Snapshot &snapshot) {
  namespace path = llvm::sys::path;
  std::vector<std::string> leads, neighbours;
  for (const auto &[name, pipeline] : snapshot.settings().pipelines)
    leads.push_back(syntax::pipelineIn(pipeline));
  addLeads(snapshot.tree(), leads);
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(path::parent_path(snapshot.path()), error), end;
       !error && entry != end && neighbours.size() < maxNeighbours; entry.increment(error))
    if (path::extension(entry->path()) == path::extension(snapshot.path()) &&
        entry->type() == llvm::sys::fs::file_type::regular_file)
      neighbours.push_back(entry->path());
  llvm::sort(neighbours);
  for (const std::string &file : neighbours)
    if (auto test = llvm::MemoryBuffer::getFile(file, false, /*RequiresNullTerminator=*/false))
      addLeads(syntax::parsePlainly((*test)->getBuffer().take_front(headBytes).rsplit('\n').first),
               leads);
  return leads;
}

Descended::Descended(engine::Printed given) : printed(std::move(given)), text(printed.text) {
  syntax::Tree tree = syntax::parsePlainly(printed.text);
  for (const auto &chunk : tree.chunks())
    chunks.push_back(chunk->root.range());
}

std::vector<engine::Piece> Descended::pieces() const {
  std::vector<engine::Piece> all;
  for (Range chunk : chunks)
    all.push_back({text.slice(chunk)});
  return all;
}

const engine::Origin *Descended::originOf(uint32_t piece, Offset offset) const {
  uint32_t line = text.lineOf(chunks[piece].begin + offset);
  auto found = std::ranges::lower_bound(printed.origins, line, {}, &engine::Origin::line);
  return found != printed.origins.end() && found->line == line ? &*found : nullptr;
}

void Descended::trace(engine::Printed &made) const {
  for (const engine::Origin &near : std::exchange(made.origins, {}))
    if (const engine::Origin *far = originOf(near.piece, near.offset))
      made.origins.push_back({near.line, far->piece, far->offset});
}

void Descended::trace(engine::Remark &remark) const {
  const engine::Origin *origin = remark.offset ? originOf(remark.piece, *remark.offset) : nullptr;
  remark.piece = origin ? origin->piece : 0;
  remark.offset = origin ? std::optional(origin->offset) : std::nullopt;
  for (engine::Remark &note : remark.notes)
    trace(note);
}

} // namespace mlird::features
