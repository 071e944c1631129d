#include "features/preview/Reproducer.h"

#include "engine/api/Pipeline.h"
#include "syntax/lit/PassFlags.h"

namespace mlird::features {

std::string pipelineOf(const PreviewRequest &request) {
  return engine::pipelineOf(
      {.kind = request.kind, .pipeline = syntax::pipelineIn(request.pipeline)});
}

std::vector<OwnPipeline> findReproducers(const Snapshot &snapshot) {
  std::vector<OwnPipeline> found;
  for (const auto &chunk : snapshot.tree().chunks()) {
    const Item *last = chunk->region().last();
    if (!last || last->kind != ItemKind::Metadata)
      continue;
    std::vector<Token> tokens = syntax::tokenize(snapshot.text(), last->range());
    auto findWord = [&](auto from, StringRef word) {
      return std::find_if(from, tokens.end(),
                          [&](const Token &token) { return token.isWord(word); });
    };
    auto resource = findWord(tokens.begin(), "mlir_reproducer"),
         key = findWord(resource, "pipeline");
    if (tokens.end() - key > 2 && key[2].is(TokenKind::String))
      found.push_back({resource->range(), syntax::unescape(key[2].text.drop_front().drop_back())});
  }
  return found;
}

std::vector<OwnPipeline> findSchedules(const Snapshot &snapshot) {
  std::vector<OwnPipeline> found;
  if (syntax::Name entry = snapshot.tree().names().find("@__transform_main"))
    snapshot.tree().walk([&](const Item &item) {
      if (item.symbol() && item.symbol()->name == entry)
        found.push_back({item.nameRange(), "transform-interpreter"});
      return item.traits().symbolTable;
    });
  return found;
}

} // namespace mlird::features
