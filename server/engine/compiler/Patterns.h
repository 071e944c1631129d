#pragma once

#include "engine/compiler/Driver.h"
#include <map>

namespace mlird::engine::compiler {

/// A pattern that a pass tries, and the place of the op that it is tried on.
struct Try {
  std::string pattern, op;
  std::optional<Offset> origin;
  /// The op as the log prints it.
  std::string printed;
};

/// Asks a compiler what one pass does with `input`, which has its locations in `origin`.
class PatternSearch {
public:
  PatternSearch(Driver &driver, const Flags &pass, StringRef input, const Text &origin);

  /// The numbers of the tries that apply, in order; or as many as it finds in the time.
  std::vector<size_t> findApplied(std::chrono::seconds time);
  /// With locations. The pass goes on folding once its patterns have stopped.
  const std::string &resultAfter(size_t countOfTries);

  std::vector<Try> tries;
  bool isCutShort = false;

private:
  Run run(Flags flags);
  void search(size_t begin, size_t end, std::vector<size_t> &applied);

  Driver &driver;
  const Flags &pass;
  StringRef input;
  const Text &origin;
  std::chrono::steady_clock::time_point deadline;
  std::map<size_t, std::string> results;
};

Remark remarkOn(const Try &applied);

} // namespace mlird::engine::compiler
