#include "features/preview/Passes.h"

namespace mlird::features {
namespace {

constexpr std::chrono::seconds timeLimit(10);

Passes passesIn(const docs::Index &docs) {
  Passes found;
  for (StringRef key : docs.keys("-"))
    found.passes.emplace_back(key.drop_front(), docs.find(key)->summary);
  return found;
}

} // namespace

std::unique_ptr<Job> listPasses(const Document &document, std::function<void(Passes)> done) {
  const std::string &tool = document.settings().optTool;
  if (tool.empty()) {
    done(passesIn(document.docs()));
    return nullptr;
  }
  auto conclude = [tool, done = std::move(done)](Job::Result result) {
    const auto *described = replyIn<engine::Described>(result);
    if (described && described->error.empty())
      done(passesIn(docs::Index().extendedBy(described->docs)));
    else
      done(
          {.error = described ? described->error : tool + " " + describeEnding(result, timeLimit)});
  };
  return std::make_unique<Job>(document.pool(), engine::Request(engine::ListPasses{tool}),
                               timeLimit, conclude);
}

} // namespace mlird::features
