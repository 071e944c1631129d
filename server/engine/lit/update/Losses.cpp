#include "engine/lit/update/Losses.h"

#include "engine/lit/update/Refit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::lit {
namespace {

/// `arith.ceildivui` may be what has become of `arith.ceildivsi`.
bool hasWordLike(StringRef line, StringRef word) {
  auto inWord = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; };
  while (!(line = line.drop_until(inWord)).empty()) {
    StringRef other = line.take_while(inWord);
    if (other.ends_with(word) || other.edit_distance(word) <= (word.size() > 8 ? 1 : 0))
      return true;
    line = line.drop_front(other.size());
  }
  return false;
}

/// A line between the matches of a directive's neighbours that is like it, and has no directive.
std::optional<StringRef> findHeir(const Text &text, const Section &section, const Plan &plan,
                                  size_t index) {
  uint32_t first = section.headerLine.value_or(0), last = text.lineOf(section.end);
  for (auto [other, fate] : llvm::enumerate(plan)) {
    if (!fate.range || fate.kind == Fate::Moves)
      continue;
    if (other < index)
      first = std::max(first, text.lineOf(fate.range->end));
    else
      last = std::min(last, text.lineOf(fate.range->begin));
  }
  StringRef word = leadingWord(section.checks[index].directive);
  for (uint32_t line = first; !word.empty() && line <= last; ++line) {
    Range range = text.lineRange(line);
    bool isTaken = llvm::any_of(plan, [&](const Fate &fate) {
      return fate.range && fate.range->begin <= range.end && range.begin < fate.range->end;
    });
    if (!isTaken && range.begin < section.end && line != section.headerLine &&
        hasWordLike(text.view(range), word))
      return text.view(range).trim();
  }
  return std::nullopt;
}

} // namespace

std::optional<Loss> findDoubtfulLoss(const CheckedOutput &output, const Section &section,
                                     const Plan &plan) {
  size_t gone = llvm::count_if(plan, [](const Fate &fate) { return fate.kind == Fate::Goes; });
  bool matchesNothing = llvm::none_of(plan, [](const Fate &fate) { return bool(fate.range); });
  for (auto [index, check, fate] : llvm::enumerate(section.checks, plan)) {
    if (fate.kind != Fate::Goes)
      continue;
    if (gone > std::max<size_t>(2, plan.size() / 2) || matchesNothing)
      return Loss{check.line,
                  "most of what this function's directives check is gone; write them anew"};
    if (isOnlyValues(check.directive))
      return Loss{check.line,
                  "these values are no longer in the output, and no line is clearly theirs"};
    if (std::optional<StringRef> heir = findHeir(output.text, section, plan, index))
      return Loss{check.line, llvm::formatv("this no longer matches; only you can judge whether it "
                                            "should now check '{0}'",
                                            heir->take_front(100))};
  }
  return std::nullopt;
}

} // namespace mlird::engine::lit
