#include "features/diagnostics/Flood.h"

#include "llvm/Support/FormatVariadic.h"

#include <numeric>

namespace mlird::features {

std::vector<Problem> boundFlood(std::vector<Problem> problems, Offset focus) {
  constexpr size_t maxShown = 500;
  if (problems.size() <= maxShown)
    return problems;
  std::vector<size_t> order(problems.size());
  std::iota(order.begin(), order.end(), 0);
  auto half = order.begin() + maxShown / 2, end = order.begin() + maxShown;
  std::ranges::nth_element(
      order, half, {}, [&](size_t index) { return std::pair(problems[index].severity, index); });
  std::ranges::nth_element(half, end, order.end(), {}, [&](size_t index) {
    Offset begin = problems[index].range.begin;
    return std::tuple(problems[index].severity, std::max(begin, focus) - std::min(begin, focus),
                      index);
  });

  std::vector<Problem> shown;
  for (size_t index : llvm::make_range(order.begin(), end))
    shown.push_back(std::move(problems[index]));
  shown.push_back(
      {problems[*std::min_element(end, order.end())].range, Code::Limit,
       llvm::formatv("{0:N} more problems are not shown, from here on", problems.size() - maxShown),
       "Those near an edit come into view. `mlird check` prints all."});
  shown.back().severity = Severity::Information;
  std::ranges::stable_sort(shown, {}, &Problem::range);
  return shown;
}

} // namespace mlird::features
