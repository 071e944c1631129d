#include "syntax/lit/MeantToFail.h"

#include "syntax/lit/RunLines.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

/// A condition with `&&`, `!` or a pattern is taken not to hold.
bool holds(StringRef conditions, ArrayRef<std::string> features) {
  llvm::SmallVector<StringRef> alternatives;
  llvm::SplitString(conditions, alternatives, ",|");
  return llvm::any_of(alternatives, [&](StringRef each) {
    return llvm::is_contained({"*", "true", "system-linux"}, each.trim()) ||
           llvm::is_contained(features, each.trim());
  });
}

bool isMarked(const Text &text, ArrayRef<std::string> features) {
  // lit finds a keyword anywhere in a line, also outside a comment.
  for (Offset offset = 0; offset < text.size(); offset += text.pageFrom(offset).size())
    for (StringRef keyword : {"XFAIL:", "UNSUPPORTED:"})
      for (StringRef rest = text.pageFrom(offset); !(rest = rest.split(keyword).second).empty();)
        if (holds(rest.split('\n').first, features))
          return true;
  return false;
}

} // namespace

bool isMeantToFail(const Tree &tree, ArrayRef<std::string> features) {
  bool mustFail = false, mustPass = false, hasParts = false;
  for (const RunLine &line : findRunLines(tree)) {
    bool isPipedIn = false;
    for (const Command &command : line.commands) {
      bool readsTest =
          isPipedIn || command.input == "%s" || llvm::is_contained(command.words, "%s");
      bool readsIr = command.isOpt() || command.tool().contains("-translate");
      hasParts |= readsTest && command.tool().starts_with("split-file");
      mustFail |= readsIr && command.negated && (readsTest || hasParts);
      mustPass |= readsIr && !command.negated && readsTest;
      isPipedIn = readsTest && !readsIr && command.piped;
    }
  }
  return (mustFail && !mustPass) || isMarked(tree.text(), features);
}

} // namespace mlird::syntax
