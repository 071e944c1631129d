#include "document/Snapshot.h"

#include "engine/api/Vocabulary.h"
#include "platform/Memory.h"

namespace mlird {

Snapshot::Snapshot(std::shared_ptr<const project::Project> project, std::string path,
                   StringRef text)
    : itsProject(std::move(project)), filePath(std::move(path)) {
  constexpr size_t treeBytesPerLine = 250;
  platform::AllocationBurst burst(treeBytesPerLine * countLines(text) + text.size());
  syntaxTree.emplace(text, engine::vocabularyOf(docs()));
}

} // namespace mlird
