#include "features/passes/IdlePasses.h"

#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "syntax/Tree.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"

#include <list>

namespace mlird::features {
namespace {

using syntax::Item;
using Items = std::vector<const Item *>;

Items opsIn(const Items &owners) {
  Items ops;
  for (const Item *owner : owners)
    for (const auto &region : owner->regions)
      for (const Item *item = region->first(); item; item = item->next)
        if (item->kind == syntax::ItemKind::Op)
          ops.push_back(item);
  return ops;
}

/// The outermost module of each chunk, whether it is written or not.
Items modulesOf(const std::list<syntax::Tree> &trees) {
  Items modules;
  for (const syntax::Tree &tree : trees)
    for (const auto &chunk : tree.chunks()) {
      Items top = opsIn({&chunk->root});
      bool isWritten = top.size() == 1 && top.front()->opName() == "builtin.module";
      modules.push_back(isWritten ? top.front() : &chunk->root);
    }
  return modules;
}

bool isNoOp(const schema::Index &schema, StringRef name) {
  return name != "any" && !schema.has(name) &&
         (!name.contains('.') || schema.find<schema::Dialect>(name.split('.').first));
}

/// Why a step finds no op to run on, as the start of a sentence and its end; or nothing.
std::optional<std::pair<std::string, std::string>> findObstacle(const schema::Index &schema,
                                                                const engine::PipelineStep &step,
                                                                Items owners, bool isUnchanged) {
  StringRef outer = "builtin.module";
  for (StringRef anchor : step.anchors) {
    owners = opsIn(owners);
    llvm::erase_if(owners,
                   [&](const Item *op) { return anchor != "any" && op->opName() != anchor; });
    if (owners.empty() && isNoOp(schema, anchor)) {
      std::vector<StringRef> meant = similarWords(anchor, schema.opNames());
      return {{("There is no op '" + anchor + "'").str(),
               meant.empty() ? "" : (" Did you mean '" + meant.front() + "'?").str()}};
    }
    if (owners.empty() && isUnchanged)
      return {{("No '" + anchor + "' stands directly in a '" + outer + "' here").str(), ""}};
    outer = anchor;
  }
  return std::nullopt;
}

} // namespace

IdlePasses findIdlePasses(const schema::Index &schema, StringRef pipeline,
                          ArrayRef<StringRef> inputs, bool isUnchanged) {
  std::vector<engine::PipelineStep> steps = engine::splitPipeline(pipeline);
  if (llvm::none_of(steps, std::mem_fn(&engine::PipelineStep::isNested)))
    return {};
  std::list<syntax::Tree> trees;
  for (StringRef input : inputs)
    trees.emplace_back(input, engine::vocabularyOf(schema));
  Items modules = modulesOf(trees);

  std::map<std::pair<std::string, std::string>, std::vector<std::string>> passesByObstacle;
  IdlePasses idle{.areAll = true};
  for (const engine::PipelineStep &step : steps) {
    if (auto obstacle = findObstacle(schema, step, modules, isUnchanged))
      passesByObstacle[*obstacle].push_back(step.pass);
    else
      idle.areAll = false;
  }
  for (const auto &[obstacle, passes] : passesByObstacle)
    idle.notes.push_back(obstacle.first + ", so " + llvm::join(passes, ", ") + " did not run." +
                         obstacle.second);
  return idle;
}

} // namespace mlird::features
