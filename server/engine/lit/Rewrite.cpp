#include "engine/lit/Rewrite.h"

#include "platform/Process.h"
#include "syntax/PlainTree.h"
#include "syntax/lit/Expected.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::lit {

RewrittenChecks rewriteChecks(const RewriteChecks &request, const syntax::Vocabulary &vocabulary) {
  // FileCheck prints each undefined variable of each attempt.
  platform::discardErrors();
  std::vector<CheckedOutput> outputs(request.uses.begin(), request.uses.end());
  Lines lines = linesOf(request.text);
  for (const CheckedOutput &output : outputs)
    if (std::optional<uint32_t> line = output.findRejected(lines))
      return {llvm::formatv("FileCheck cannot read the directive on line {0}", *line + 1)};
  return request.function ? writeChecks(request, outputs, vocabulary)
                          : updateChecks(request, outputs);
}

bool keepsExpectations(StringRef before, StringRef after) {
  auto targetsIn = [](StringRef text) {
    syntax::Tree tree = syntax::parsePlainly(text);
    std::vector<std::string> targets;
    for (const syntax::Expected &each : syntax::findExpected(tree, {0, tree.text().size()}))
      targets.emplace_back(
          tree.text().view(tree.text().lineRange(each.line.value_or(0))).split("//").first.rtrim());
    return targets;
  };
  return !before.contains("expected-") || targetsIn(before) == targetsIn(after);
}

std::string withoutDirective(StringRef line, const Directive &directive) {
  StringRef before = line.take_front(directive.name.data() - line.data()).rtrim("/ \t");
  return before.empty() ? "" : (before + line.substr(directive.pattern.end() - line.data())).str();
}

} // namespace mlird::engine::lit
