#include "cli/Commands.h"
#include "engine/api/Vocabulary.h"
#include "features/Conversion.h"
#include "features/Formatting.h"
#include "platform/Files.h"
#include "syntax/Firrtl.h"
#include "syntax/Limits.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {
namespace {

ExitStatus formatFile(const schema::Index &schema, const std::string &path,
                      const FormatOptions &options) {
  std::optional<std::string> text = readInput(path);
  if (!text)
    return BadUsage;
  if (features::isBytecode(*text)) {
    complain(path, "this is bytecode, which has no white space");
    return BadUsage;
  }
  // This is no failure, since a commit hook passes us every `.fir` file.
  if (syntax::isFirrtl(path, *text)) {
    complain(path, "this is FIRRTL, not MLIR, so it is left as it is");
    return Fine;
  }
  syntax::Tree tree(*text, engine::vocabularyOf(schema));
  bool tooDeep = false;
  tree.walk([&](const syntax::Item &item) { return !(tooDeep |= item.tooDeep); });
  if (tooDeep) {
    complain(path, syntax::tooDeep());
    return HasErrors;
  }
  ExitStatus status = Fine;
  for (const auto &chunk : tree.chunks()) {
    if (chunk->repairs.empty() || chunk->isDump)
      continue;
    complain(path, "line " + llvm::Twine(tree.text().lineOf(chunk->repairs.front().offset) + 1) +
                       ": the braces do not balance, so this chunk is left as it is");
    status = HasErrors;
  }

  std::vector<Edit> edits = features::format(tree, {0, tree.text().size()});
  if (options.checkOnly && !edits.empty()) {
    llvm::outs() << printable(displayName(path)) << ":"
                 << tree.text().lineOf(edits.front().range.begin) + 1 << ": not formatted\n";
    return HasErrors;
  }
  if (!options.checkOnly && path == "-") {
    llvm::outs() << applyEdits(*text, edits);
  } else if (!edits.empty()) {
    if (llvm::Error error = platform::saveUserFile(
            {path, *text, applyEdits(*text, edits), writableFolderOf(path, options.paths)})) {
      complain(path, llvm::toString(std::move(error)));
      return BadUsage;
    }
  }
  return status;
}

} // namespace

ExitStatus format(const schema::Index &schema, const FormatOptions &options) {
  FoundFiles found = findFiles(options.paths, /*withBytecode=*/false);
  if (!mayChange(found))
    return BadUsage;
  ExitStatus status = Fine;
  for (const std::string &path : found.files)
    status = std::max(status, formatFile(schema, path, options));
  return status;
}

} // namespace mlird::cli
