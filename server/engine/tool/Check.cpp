#include "engine/tool/Run.h"
#include "engine/tool/Tool.h"
#include "syntax/PlainTree.h"
#include "syntax/lit/RunLines.h"
#include "llvm/Support/Path.h"

namespace mlird::engine::tool {

Verdict check(const CheckWithTool &request, const Setup &setup) {
  syntax::Tree tree = syntax::parsePlainly(request.text);
  std::vector<std::string> flags;
  if (tree.chunks().size() > 1)
    flags.emplace_back("--split-input-file");
  if (llvm::any_of(syntax::findRunLines(tree), [](const syntax::RunLine &line) {
        return line.mayHaveFlag("allow-unregistered-dialect");
      }))
    flags.emplace_back("--allow-unregistered-dialect");

  std::string whole = prepare(tree, /*locations=*/true);
  Run result = run(request.tool, setup, flags, whole);
  // It reports an op at its `loc(...)`, so it is asked again without those. They may be the
  // mistake.
  if (std::string bare = result.problems.empty() ? whole : prepare(tree); bare != whole)
    if (Run again = run(request.tool, setup, flags, bare); !again.problems.empty())
      result = std::move(again);
  // An opt tool prints the IR that it accepts.
  if (result.succeeded && result.output.empty() && result.problems.empty())
    result.failure = {.code = Code::ToolFailure,
                      .message = llvm::sys::path::filename(request.tool).str() +
                                 " prints nothing, so it does not judge this file",
                      .severity = Severity::Warning};
  if (result.failure)
    return {{*result.failure}};
  return {result.problems};
}

} // namespace mlird::engine::tool
