#include "engine/lit/Placement.h"

namespace mlird::engine::lit {

std::vector<uint32_t> placesForFunction(ArrayRef<const Counterpart *> counterparts,
                                        const Lines &lines, const std::set<uint32_t> &removed,
                                        uint32_t functionLine) {
  uint32_t lowest = 0, highest = lines.size(), firstOwn = lines.size();
  for (const Counterpart *counterpart : counterparts) {
    for (const auto &[line, match] : counterpart->matches) {
      bool endsBelow = counterpart->output.text.lineOf(match.range.end) > counterpart->lastLine;
      if (removed.contains(line))
        firstOwn = counterpart->own.contains(line) ? std::min(firstOwn, line) : firstOwn;
      else if (!match.fails() && counterpart->isAfter(match))
        highest = std::min(highest, line);
      else if (!match.fails() && !endsBelow)
        lowest = std::max(lowest, line + 1);
    }
  }
  // `expected-remark @below` must stay right above its line.
  uint32_t above = functionLine;
  while (above > 0 && StringRef(lines[above - 1]).contains("expected-"))
    --above;
  std::vector<uint32_t> places;
  for (uint32_t place : {above, firstOwn, lowest, highest})
    if (place < lines.size() || place == lowest)
      if (!llvm::is_contained(places, place))
        places.push_back(place);
  std::ranges::stable_partition(
      places, [&](uint32_t place) { return lowest <= place && place <= highest; });
  return places;
}

uint32_t placeForAlias(const Counterpart &counterpart, const Lines &lines,
                       const std::set<uint32_t> &removed, uint32_t aliasLine, uint32_t limit) {
  const Text &text = counterpart.tree.text();
  uint32_t chunkLine =
      text.lineOf(counterpart.tree.chunkAt(text.lineRange(aliasLine).begin).root.begin());
  std::optional<uint32_t> besideAlias, firstNot;
  for (const auto &[line, match] : counterpart.matches) {
    if (removed.contains(line) || match.fails())
      continue;
    if (line >= limit)
      break;
    uint32_t matched = counterpart.output.lineOf(match);
    bool isDag = counterpart.output.directiveIn(lines[line])->kind == CheckKind::Dag;
    if (match.outcome == Match::Absent) {
      // Below a `-NOT`, the alias would end the stretch that it looks at.
      if (!firstNot && matched >= chunkLine)
        firstNot = line;
    } else if (matched > aliasLine &&
               !(isDag && text.view(text.lineRange(matched)).find_first_of("#!") == 0)) {
      return besideAlias.value_or(firstNot.value_or(line));
    } else {
      firstNot.reset();
      besideAlias = matched >= chunkLine ? std::optional(line + 1) : std::nullopt;
    }
  }
  return besideAlias.value_or(firstNot.value_or(limit));
}

} // namespace mlird::engine::lit
