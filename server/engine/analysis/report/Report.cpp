#include "engine/analysis/report/Report.h"

#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/report/FollowOn.h"
#include "platform/Log.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

Range foreignRange(const ChunkState &state, const Item &item, StringRef dialect) {
  if (!item.opName().starts_with((dialect + ".").str()))
    for (const Ref &ref : item.refs)
      if (foreignDialectOf(ref, *state.context) == dialect)
        return item.rangeOf(ref);
  return item.nameRange();
}

} // namespace

void reportFindings(ChunkState &state, std::vector<Problem> &problems) {
  const Text &text = state.tree.text();
  auto report = [&](const Finding &finding) {
    Problem &problem =
        problems.emplace_back(finding.place.range(text), finding.code, finding.message,
                              finding.help, finding.payload, finding.severity);
    for (const auto &[place, message] : finding.notes)
      problem.notes.push_back({place.range(text), message});
  };
  bool showsError = false;
  std::vector<const Finding *> heldErrors;
  for (const Node *node : state.withFindings) {
    for (const Finding &finding :
         llvm::concat<const Finding>(node->read().parseFindings, node->read().findings)) {
      bool isError = finding.severity == Severity::Error;
      StringRef reason = whyHeldBack(state, *node, finding);
      if (reason.empty()) {
        report(finding);
        showsError |= isError;
        continue;
      }
      if (platform::logVerbosely)
        platform::logVerbosely(llvm::formatv("line {0}: \"{1}\" is held back, since {2}",
                                             text.lineOf(node->item.begin()) + 1, finding.message,
                                             reason));
      if (isError && node->item.kind != ItemKind::Metadata)
        heldErrors.push_back(&finding);
    }
  }
  // Where nothing is unknown, errors that excuse each other must not leave the text looking valid.
  if (!showsError && !heldErrors.empty() && !state.hasUnknownDialects() && !state.chunk.isDump)
    report(*std::ranges::min(heldErrors, {}, [&](const Finding *finding) {
      return std::pair(finding->place.range(text), StringRef(finding->message));
    }));
}

void reportUnknownDialects(ChunkState &state, std::vector<Problem> &problems) {
  for (auto &[dialect, users] : state.foreign) {
    StringRef name = dialect;
    Payload subject = payload::Dialect{name.str()};
    auto isReported = [&](const Problem &problem) { return problem.payload == subject; };
    if (users.nodes.empty() || llvm::any_of(problems, isReported))
      continue;
    if (!users.first)
      users.first = *llvm::min_element(
          users.nodes, [](Node *a, Node *b) { return a->item.begin() < b->item.begin(); });
    problems.push_back({foreignRange(state, users.first->item, name), Code::UnknownDialect,
                        "mlird does not know the dialect '" + name.str() +
                            "', so its ops, types and attributes are not checked",
                        "", subject});
  }
}

} // namespace mlird::engine
