#include "engine/analysis/Report.h"

#include "engine/analysis/FollowOn.h"

namespace mlird::engine {
namespace {

const char *codeOf(const Finding &finding) {
  StringRef message = finding.message;
  bool unknownOp = (message.starts_with("custom op '") && message.contains("' is unknown")) ||

                   message.contains("not found for custom op");
  return unknownOp ? code::unknownOp : finding.code;
}

/// Whether an op that has no operand for it, being broken or unknown, names a definition.
bool isMentioned(const ChunkState &state, Occurrence definition) {
  Name name = definition.ref->name;
  for (const auto *index : {&state.mentions, &state.looseUsers})
    if (auto users = index->find(name); users != index->end())
      for (const Node *user : users->second)
        if (user->item.isInside(*definition.item->region()) &&
            syntax::findValue(name, user->item, findArgument) == definition)
          return true;
  return false;
}

Range foreignRange(const ChunkState &state, const Item &item, StringRef dialect) {
  if (!item.opName().starts_with((dialect + ".").str()))
    for (const Ref &ref : item.refs)
      if (state.foreignDialectOf(ref) == dialect)
        return item.rangeOf(ref);
  return item.nameRange();
}

} // namespace

void reportFindings(const ChunkState &state, std::vector<Problem> &problems) {
  const Text &text = state.tree.text();
  auto report = [&](const Finding &finding) {
    Problem &problem = problems.emplace_back(finding.place.range(text), finding.severity,
                                             codeOf(finding), finding.message, finding.help);
    problem.subject = finding.subject;
    for (const auto &[place, message] : finding.notes)
      problem.notes.push_back({place.range(text), message});
  };
  bool hasCause =
      llvm::any_of(state.foreign, [](auto &each) { return !each.second.nodes.empty(); });
  std::vector<const Finding *> withheld;
  for (const Node *node : state.withFindings) {
    for (const Finding &finding :
         llvm::concat<const Finding>(node->read().parseFindings, node->read().findings)) {
      bool isError = finding.severity == Severity::Error;
      if (!mayFollowFromAnother(state, *node, finding)) {
        report(finding);
        hasCause |= isError;
      } else if (isError && node->item.kind != ItemKind::Metadata) {
        withheld.push_back(&finding);
      }
    }
  }
  // Errors that excuse each other must not leave an invalid text looking clean.
  if (!hasCause && !withheld.empty())
    report(*std::ranges::min(withheld, {}, [&](const Finding *finding) {
      return std::pair(finding->place.range(text), StringRef(finding->message));
    }));
  for (Node *node : state.unused) {
    ArrayRef<Ref> results = node->item.results();
    if (llvm::none_of(results,
                      [&](const Ref &ref) { return isMentioned(state, {&node->item, &ref}); }))
      problems.emplace_back(
          node->item.rangeOf(results.front()).joinedWith(node->item.rangeOf(results.back())),
          Severity::Hint, code::unusedResult,
          "this result is never used, and its op has no other effect");
  }
}

void reportUnknownDialects(ChunkState &state, std::vector<Problem> &problems) {
  for (auto &[dialect, users] : state.foreign) {
    StringRef name = dialect;
    auto isReported = [&](const Problem &problem) { return problem.subject == name; };
    if (users.nodes.empty() || llvm::any_of(problems, isReported))
      continue;
    if (!users.first)
      users.first = *llvm::min_element(
          users.nodes, [](Node *a, Node *b) { return a->item.begin() < b->item.begin(); });
    Problem &problem = problems.emplace_back(foreignRange(state, users.first->item, name),
                                             Severity::Information, code::unknownDialect,
                                             ("mlird does not know the dialect '" + name +
                                              "', so its ops, types and attributes are not checked")
                                                 .str());
    problem.subject = name;
  }
}

} // namespace mlird::engine
