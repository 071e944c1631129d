// A compiler's log names each pattern that it tries, and not whether it applied. But a debug
// counter stops it after any number of tries, and a try has applied if stopping after it gives
// other IR than stopping before it.

#include "engine/compiler/Patterns.h"

#include "engine/api/Pipeline.h"
#include "engine/compiler/Locations.h"
#include "problem/Wording.h"
#include "syntax/PlainTree.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {
namespace {

using Clock = std::chrono::steady_clock;

/// The log has the op in parentheses after the pattern, whose C++ name may have some too.
Try readTry(StringRef logged, const Text &origin) {
  Try found{logged.str()};
  int depth = 0;
  for (size_t at = 0; at < logged.size() && found.printed.empty(); ++at) {
    depth += (logged[at] == '<') - (logged[at] == '>');
    if (StringRef rest = logged.substr(at); depth == 0 && rest.consume_front(" ("))
      found = {.pattern = logged.take_front(at).str(), .printed = rest.rsplit(')').first.str()};
  }
  syntax::Tree tree = syntax::parsePlainly(found.printed);
  if (const syntax::Item *op = tree.chunks().front()->region().first())
    std::tie(found.op, found.origin) =
        std::pair(op->opName().str(), Locations(tree, {origin, false}).originOf(*op));
  return found;
}

} // namespace

PatternSearch::PatternSearch(Driver &driver, const Flags &pass, StringRef input, const Text &origin)
    : driver(driver), pass(pass), input(input), origin(origin) {
  Run log = run({"--log-actions-to=-", "-o", "/dev/null"});
  for (StringRef line : llvm::split(log.succeeded ? StringRef(log.output) : "", '\n'))
    if (auto parts = findPhrase(line.take_front(200), Phrase::TriesPattern))
      tries.push_back(readTry(line.substr(parts->front().end() - line.begin()), origin));
}

std::vector<size_t> PatternSearch::findApplied(std::chrono::seconds time) {
  deadline = Clock::now() + time;
  std::vector<size_t> applied;
  search(0, tries.size(), applied);
  return applied;
}

Run PatternSearch::run(Flags flags) {
  llvm::append_range(flags, pass);
  llvm::append_values(flags, allowUnregistered, printLocations, "--mlir-disable-threading");
  return driver.run(flags, input, &origin);
}

const std::string &PatternSearch::resultAfter(size_t countOfTries) {
  auto [entry, isNew] = results.try_emplace(countOfTries);
  if (isNew)
    entry->second = run({"--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=" +
                         std::to_string(countOfTries)})
                        .output;
  return entry->second;
}

void PatternSearch::search(size_t begin, size_t end, std::vector<size_t> &applied) {
  if (begin == end || (isCutShort |= Clock::now() > deadline) ||
      resultAfter(begin) == resultAfter(end))
    return;
  // The tries on an op end with the first that applies, so the place to divide is between two ops.
  std::vector<size_t> borders;
  for (size_t index = begin + 1; index < end; ++index)
    if (tries[index].printed != tries[index - 1].printed)
      borders.push_back(index);
  if (borders.empty() && (end - begin == 1 || resultAfter(begin) == resultAfter(end - 1)))
    return applied.push_back(end - 1);
  size_t middle = borders.empty() ? (begin + end) / 2 : borders[borders.size() / 2];
  search(begin, middle, applied);
  search(middle, end, applied);
}

Remark remarkOn(const Try &applied) {
  return {.offset = applied.origin,
          .message = "'" + applied.op + "' is rewritten by " + describePattern(applied.pattern),
          .pattern = classOfPattern(applied.pattern)};
}

} // namespace mlird::engine::compiler
