#pragma once

#include "engine/lit/CheckedOutput.h"
#include "llvm/Support/Regex.h"

namespace mlird::engine::lit {

/// The values of FileCheck's variables at some directive, the latest definition last.
class Variables {
public:
  void define(StringRef name, StringRef value);
  const std::string *valueOf(StringRef name) const;
  /// The name of the latest variable that has this value; or empty.
  StringRef holderOf(StringRef value) const;

  std::vector<std::pair<std::string, std::string>> all;
};

struct PatternMatch {
  Range range;
  /// What each part of the pattern has matched, in the order of `splitPattern`.
  std::vector<Range> parts;
  std::vector<std::pair<std::string, std::string>> captures;
};

/// Matches one directive as FileCheck would, at any place. FileCheck's own library only runs whole
/// files, which is too slow for a search; it has the last word on the result.
class Matcher {
public:
  Matcher(const Directive &directive, const Variables &variables,
          const llvm::FileCheckRequest &options);

  /// The first match in a stretch of one line.
  std::optional<PatternMatch> findIn(const CheckedOutput &output, Range range) const;
  bool matches(StringRef line) const { return isValid && regex.match(line); }

private:
  llvm::Regex regex;
  /// False if it uses a variable that has no value.
  bool isValid = true;
  bool spansLines = false;
  /// A text that each match holds, by which most lines are ruled out quickly.
  std::string required;
  /// For each part: its group in the expression or 0, and the variable that it defines.
  std::vector<std::pair<unsigned, std::string>> groups;
};

/// The same directive with another pattern, which must outlive it.
inline Directive withPattern(Directive directive, StringRef pattern) {
  directive.pattern = pattern;
  return directive;
}

} // namespace mlird::engine::lit
