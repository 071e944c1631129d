#include "document/Snapshot.h"

#include "engine/api/Vocabulary.h"
#include "platform/Memory.h"
#include "llvm/ADT/ScopeExit.h"

namespace mlird {

Snapshot::Snapshot(std::shared_ptr<const project::Project> project, std::string path,
                   StringRef text, std::function<void()> onParsed)
    : itsProject(std::move(project)), filePath(std::move(path)) {
  // The vocabulary reads only the docs' flags, which any thread may.
  syntaxTree.emplace(Text(text), engine::vocabularyOf(schema()));
  if (!onParsed || !isLarge()) {
    parse();
    hasTree = true;
    return;
  }
  parsing = std::async(std::launch::async, [this, onParsed = std::move(onParsed)] {
    llvm::scope_exit announce([&] {
      hasTree = true;
      onParsed();
    });
    parse();
  });
}

void Snapshot::parse() {
  constexpr size_t treeBytesPerLine = 250;
  platform::AllocationBurst burst(treeBytesPerLine * text().lineCount());
  syntaxTree->parse();
}

} // namespace mlird
