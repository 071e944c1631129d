#include "features/preview/Passes.h"

namespace mlird::features {

llvm::Expected<std::vector<std::pair<std::string, std::string>>>
listPasses(const Document &document) {
  constexpr std::chrono::seconds timeLimit(5);
  std::vector<std::pair<std::string, std::string>> passes;
  const std::string &tool = document.settings().optTool;
  if (tool.empty()) {
    for (StringRef key : document.docs().keys("-"))
      passes.emplace_back(key.drop_front(), document.docs().find(key)->summary);
    return passes;
  }
  std::optional<Job::Result> result;
  Job job(document.pool(), engine::Request(engine::ListPasses{tool}), timeLimit,
          [&](Job::Result finished) { result = std::move(finished); });
  document.pool().runUntil([&] { return result.has_value(); });
  const auto *described = replyIn<engine::Described>(*result);
  if (!described || !described->error.empty())
    return llvm::createStringError(described ? described->error
                                             : tool + " " + describeEnding(*result, timeLimit));
  for (const docs::Entry &pass : document.docs().extendedBy(described->docs).entries())
    passes.emplace_back(pass.key.substr(1), pass.summary);
  return passes;
}

} // namespace mlird::features
