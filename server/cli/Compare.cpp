#include "cli/Commands.h"
#include "features/run/CompareFunctions.h"
#include "llvm/ADT/StringExtras.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace mlird::cli {

ExitStatus compare(Session &session, const CompareOptions &options) {
  std::shared_ptr<Document> before = session.openSettled(options.before);
  std::shared_ptr<Document> after = before ? session.openSettled(options.after) : nullptr;
  if (!after)
    return BadUsage;
  features::Comparer comparer{session.toolkit.pool, before->snapshot(), after->snapshot(),
                              options.seconds};
  std::vector<features::Compared> all = comparer.pool.run(comparer.compareByName());
  if (all.empty()) {
    complain(options.before, "it has no function with a body");
    return BadUsage;
  }
  llvm::json::Array rows;
  ExitStatus status = Fine;
  for (const auto &[function, comparison, step] : all) {
    rows.push_back(llvm::json::Object{{"function", printable(function)},
                                      {"verdict", comparison.word()},
                                      {"detail", llvm::json::isUTF8(comparison.detail)
                                                     ? comparison.detail
                                                     : llvm::json::fixUTF8(comparison.detail)}});
    bool differs = comparison.verdict == engine::Comparison::Differs;
    status = differs ? HasErrors : status;
    if (options.asJson)
      continue;
    llvm::outs() << printable(function) << ": " << comparison.word()
                 << (comparison.verdict == engine::Comparison::Unknown ? ":" : "");
    for (StringRef line : llvm::split(comparison.detail, '\n'))
      llvm::outs() << (differs ? "\n  " : " ") << printable(line);
    llvm::outs() << "\n";
  }
  if (options.asJson)
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(rows)));
  return status;
}

} // namespace mlird::cli
