#include "formats/Guesses.h"

namespace mlird::formats {
namespace {

constexpr size_t maxAttempts = 400;

template <typename Map>
void keepCommon(Map &first, const Map &second) {
  std::erase_if(first, [&](const auto &entry) {
    auto other = second.find(entry.first);
    return other == second.end() || other->second != entry.second;
  });
}

} // namespace

size_t Guesses::next() {
  if (used == numbers.size())
    numbers.push_back(0);
  return numbers[used++];
}

bool Guesses::endHere() {
  --used;
  return false;
}

bool Guesses::advance() {
  numbers.resize(std::exchange(used, 0));
  if (numbers.empty() || ++attempts > maxAttempts)
    return false;
  ++numbers.back();
  return true;
}

Layout intersect(Layout first, const Layout &second) {
  keepCommon(first.operands, second.operands);
  keepCommon(first.types, second.types);
  keepCommon(first.attributes, second.attributes);
  std::erase_if(first.dictionaries, [&](const Part &each) {
    return std::ranges::count(second.dictionaries, each) == 0;
  });
  if (first.symbol != second.symbol)
    first.symbol.reset();
  if (first.allResults != second.allResults)
    first.allResults.reset();
  return first;
}

} // namespace mlird::formats
