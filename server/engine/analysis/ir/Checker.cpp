#include "engine/analysis/ir/Checker.h"

namespace mlird::engine {

const std::string *CheckerReport::answerTo(const Question &question) {
  // They go with every verdict. The next ones are asked once these have answers.
  constexpr size_t maxOpenQuestions = 64;
  if (auto found = answers.find(question); found != answers.end())
    return &found->second;
  if (openQuestions.size() < maxOpenQuestions)
    openQuestions.push_back(question);
  return nullptr;
}

} // namespace mlird::engine
