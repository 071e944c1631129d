// A compiler's log names each pattern that it tries, and not whether it applied. But a debug
// counter stops it after any number of tries, and a try has applied if stopping after it gives
// other IR than stopping before it.

#include "engine/compiler/Patterns.h"

#include "engine/api/Pipeline.h"
#include "engine/compiler/Locations.h"
#include "problem/Wording.h"
#include "syntax/PlainTree.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace mlird::engine::compiler {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds maxTime(2);

struct Try {
  std::string pattern, op;
};

/// The log has the op in parentheses after the pattern, whose C++ name may have some too.
Try readTry(StringRef logged) {
  int depth = 0;
  for (size_t at = 0; at < logged.size(); ++at) {
    depth += (logged[at] == '<') - (logged[at] == '>');
    if (StringRef rest = logged.substr(at); depth == 0 && rest.consume_front(" ("))
      return {logged.take_front(at).str(), rest.rsplit(')').first.str()};
  }
  return {logged.str()};
}

class Search {
public:
  Search(Driver &driver, const Flags &pass, StringRef input, const Text &origin)
      : driver(driver), pass(pass), input(input), origin(origin) {}

  std::vector<Remark> find() {
    Run log = run({"--log-actions-to=-", printLocations, "-o", "/dev/null"});
    for (StringRef line : llvm::split(log.output, '\n'))
      if (auto parts = findPhrase(line.take_front(200), Phrase::TriesPattern))
        tries.push_back(readTry(line.substr(parts->front().end() - line.begin())));
    if (log.succeeded)
      search(0, tries.size());
    if (isCutShort)
      notes.push_back({.message = "There was no time to find the other patterns that apply."});
    return std::move(notes);
  }

private:
  Run run(Flags flags) {
    llvm::append_range(flags, pass);
    llvm::append_values(flags, allowUnregistered, "--mlir-disable-threading");
    return driver.run(flags, input, &origin);
  }

  const std::string &resultAfter(size_t count) {
    auto [entry, isNew] = results.try_emplace(count);
    if (isNew)
      entry->second = run({"--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=" +
                           std::to_string(count)})
                          .output;
    return entry->second;
  }

  void search(size_t begin, size_t end) {
    if (begin == end || (isCutShort |= Clock::now() > deadline) ||
        resultAfter(begin) == resultAfter(end))
      return;
    // The tries on an op end with the first that applies, so the place to divide is between two
    // ops.
    std::vector<size_t> borders;
    for (size_t index = begin + 1; index < end; ++index)
      if (tries[index].op != tries[index - 1].op)
        borders.push_back(index);
    if (borders.empty() && (end - begin == 1 || resultAfter(begin) == resultAfter(end - 1)))
      return note(tries[end - 1]);
    size_t middle = borders.empty() ? (begin + end) / 2 : borders[borders.size() / 2];
    search(begin, middle);
    search(middle, end);
  }

  void note(const Try &applied) {
    syntax::Tree tree = syntax::parsePlainly(applied.op);
    const syntax::Item *op = tree.chunks().front()->region().first();
    if (op)
      notes.push_back({.offset = Locations(tree, {origin, false}).originOf(*op),
                       .message = "'" + op->opName().str() + "' is rewritten by " +
                                  describePattern(applied.pattern),
                       .pattern = classOfPattern(applied.pattern)});
  }

  Driver &driver;
  const Flags &pass;
  StringRef input;
  const Text &origin;
  Clock::time_point deadline = Clock::now() + maxTime;
  bool isCutShort = false;
  std::vector<Try> tries;
  std::map<size_t, std::string> results;
  std::vector<Remark> notes;
};

} // namespace

std::vector<Remark> findAppliedPatterns(Driver &driver, const Flags &pass, StringRef input,
                                        const Text &origin) {
  return Search(driver, pass, input, origin).find();
}

} // namespace mlird::engine::compiler
