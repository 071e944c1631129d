#include "text/Diff.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird {
namespace {

/// Myers' search takes memory in the square of the distance, so it restarts after this many steps.
constexpr int maxDistance = 1024;
constexpr Offset contextLines = 3;

struct Point {
  int x = 0, y = 0;
};

/// Follows the shortest edit path from `start` for at most `maxDistance` steps. Adds its hunks and
/// returns where it ends.
Point advance(ArrayRef<StringRef> before, ArrayRef<StringRef> after, Point start,
              std::vector<Hunk> &hunks) {
  int width = before.size() - start.x, height = after.size() - start.y;
  // reach[d][(k + d) / 2] is the furthest x on diagonal k after d steps, or -1.
  std::vector<std::vector<int>> reach;
  auto stepOnto = [&](int d, int k) -> std::pair<int, bool> {
    int index = (k + d) / 2;
    int down = k < d ? reach[d - 1][index] : -1;
    int right = k > -d ? reach[d - 1][index - 1] : -1;
    down = down >= 0 && down - k <= height ? down : -1;
    right = right >= 0 && right < width ? right + 1 : -1;
    return {std::max(down, right), down >= right};
  };

  Point best;
  int steps = 0;
  for (;; ++steps) {
    reach.emplace_back(steps + 1, -1);
    int furthest = -1;
    for (int k = -steps; k <= steps; k += 2) {
      int x = steps == 0 ? 0 : stepOnto(steps, k).first;
      if (x < 0)
        continue;
      while (x < width && x - k < height && before[start.x + x] == after[start.y + x - k])
        ++x;
      reach[steps][(k + steps) / 2] = x;
      if (2 * x - k > furthest) {
        furthest = 2 * x - k;
        best = {x, x - k};
      }
    }
    if (furthest == width + height || steps == maxDistance)
      break;
  }

  std::vector<Hunk> backwards;
  for (int d = steps, k = best.x - best.y; d > 0; --d) {
    auto [x, down] = stepOnto(d, k);
    Offset endX = start.x + x, endY = start.y + x - k;
    backwards.push_back({{endX - !down, endX}, {endY - down, endY}});
    k += down ? 1 : -1;
  }
  for (const Hunk &step : llvm::reverse(backwards)) {
    if (!hunks.empty() && hunks.back().before.end == step.before.begin &&
        hunks.back().after.end == step.after.begin)
      hunks.back() = {hunks.back().before.joinedWith(step.before),
                      hunks.back().after.joinedWith(step.after)};
    else
      hunks.push_back(step);
  }
  return {start.x + best.x, start.y + best.y};
}

void writeLines(std::string &out, char mark, ArrayRef<StringRef> lines, Range range) {
  for (StringRef line : lines.slice(range.begin, range.size())) {
    out += mark;
    out += line;
    if (!line.ends_with("\n"))
      out += "\n\\ No newline at end of file\n";
  }
}

} // namespace

std::vector<Hunk> diff(ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  std::vector<Hunk> hunks;
  Point at;
  while (at.x < std::ssize(before) || at.y < std::ssize(after))
    at = advance(before, after, at, hunks);
  return hunks;
}

std::vector<StringRef> splitLines(StringRef text) {
  std::vector<StringRef> lines;
  while (!text.empty()) {
    lines.push_back(text.take_front(std::min(text.find('\n'), text.size() - 1) + 1));
    text = text.drop_front(lines.back().size());
  }
  return lines;
}

std::string unifiedDiff(StringRef before, StringRef after, StringRef beforeName,
                        StringRef afterName) {
  std::vector<StringRef> old = splitLines(before), now = splitLines(after);
  std::vector<Hunk> hunks = diff(old, now);
  if (hunks.empty())
    return "";
  std::string out = ("--- " + beforeName + "\n+++ " + afterName + "\n").str();
  for (ArrayRef<Hunk> rest = hunks; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].before.begin - rest[count - 1].before.end <= 2 * contextLines)
      ++count;
    ArrayRef<Hunk> group = rest.take_front(count);
    rest = rest.drop_front(count);

    Offset lead = std::min(contextLines, group.front().before.begin);
    Offset trail = std::min<Offset>(contextLines, old.size() - group.back().before.end);
    Range from{group.front().before.begin - lead, group.back().before.end + trail};
    Range to{group.front().after.begin - lead, group.back().after.end + trail};
    out += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n", from.begin + !from.empty(), from.size(),
                         to.begin + !to.empty(), to.size());
    Offset written = from.begin;
    for (const Hunk &hunk : group) {
      writeLines(out, ' ', old, {written, hunk.before.begin});
      writeLines(out, '-', old, hunk.before);
      writeLines(out, '+', now, hunk.after);
      written = hunk.before.end;
    }
    writeLines(out, ' ', old, {written, from.end});
  }
  return out;
}

} // namespace mlird
