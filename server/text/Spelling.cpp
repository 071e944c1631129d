#include "text/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird {
namespace {

/// In halves of an edit, so that two swapped letters can count as less than one.
std::optional<unsigned> slipCost(StringRef word, StringRef candidate) {
  if (word.size() == candidate.size()) {
    size_t at = std::ranges::mismatch(word, candidate).in1 - word.begin();
    if (at + 1 < word.size() && word[at] == candidate[at + 1] && word[at + 1] == candidate[at] &&
        word.substr(at + 2) == candidate.substr(at + 2))
      return 1;
  }
  unsigned allowed = word.size() > 7 ? 2 : 1;
  unsigned distance =
      word.edit_distance_insensitive(candidate, /*AllowReplacements=*/true, allowed);
  return distance <= allowed ? std::optional(2 * distance) : std::nullopt;
}

bool startsPart(StringRef word, size_t at) { return at == 0 || !llvm::isAlnum(word[at - 1]); }

} // namespace

std::vector<StringRef> similarWords(StringRef word, ArrayRef<StringRef> candidates) {
  std::vector<std::pair<unsigned, StringRef>> ranked;
  for (StringRef candidate : candidates)
    if (std::optional<unsigned> cost = candidate == word ? std::nullopt : slipCost(word, candidate))
      ranked.emplace_back(*cost, candidate);
  llvm::stable_sort(ranked, llvm::less_first());
  std::vector<StringRef> best;
  for (auto [cost, candidate] : ranked)
    if (best.size() < 3 && !llvm::is_contained(best, candidate))
      best.push_back(candidate);
  return best;
}

std::optional<int> fuzzyScore(StringRef pattern, StringRef word) {
  if (pattern.empty())
    return 0;
  int brevity = -static_cast<int>(word.size());
  for (size_t at = word.find_insensitive(pattern); at != StringRef::npos;
       at = word.find_insensitive(pattern, at + 1))
    if (startsPart(word, at))
      return brevity + (at == 0 || word[at - 1] == '.' ? 400 : 300);
  if (word.contains_insensitive(pattern))
    return brevity + 200;
  int score = 0;
  size_t next = 0;
  for (char letter : pattern) {
    size_t at = word.find_insensitive(letter, next);
    // A later part that starts with the letter is a better guess than the middle of this one.
    for (size_t later = at; at != next && later != StringRef::npos;
         later = word.find_insensitive(letter, later + 1)) {
      if (startsPart(word, later)) {
        at = later;
        break;
      }
    }
    if (at == StringRef::npos)
      return std::nullopt;
    score += at == next || startsPart(word, at) ? 5 : -15;
    next = at + 1;
  }
  return score > 0 ? score + brevity : scatteredScore;
}

} // namespace mlird
