#pragma once

#include "engine/api/Tests.h"
#include "syntax/lit/Directive.h"
#include "llvm/FileCheck/FileCheck.h"

#include <map>

namespace mlird::engine::lit {

using syntax::CheckKind;
using syntax::Directive;

/// A test's text, each line with its line break.
using Lines = std::vector<std::string>;
Lines linesOf(StringRef text);

/// What FileCheck did with a directive.
struct Match {
  enum Outcome : uint8_t {
    Found,
    /// A `-NOT` that holds, and one that does not.
    Absent,
    Forbidden,
    Missing,
  } outcome = Missing;
  /// In `CheckedOutput::text`: where it matched, or else where it was looked for.
  Range range;
  /// How often a `-COUNT` matched.
  unsigned count = 0;
  /// The variables that it defined, and their values.
  std::vector<std::pair<std::string, std::string>> captures;

  bool fails() const { return outcome >= Forbidden; }
};
/// By the directive's line.
using Matches = std::map<uint32_t, Match>;

/// What a RUN line gives to FileCheck, against which versions of the test can be tried.
class CheckedOutput {
public:
  /// `use` must outlive it.
  explicit CheckedOutput(const FileCheckUse &use);

  /// FileCheck's own verdict.
  bool passes(const Lines &lines) const;
  /// FileCheck stops at the first failure after each label, so later directives have no match. A
  /// directive that matches only past the next anchor is missing, since that one then fails.
  Matches match(const Lines &lines) const;
  /// Goes on past each failure, as if that directive were not there.
  Matches matchAll(Lines lines) const;
  /// Takes a directive out of `lines`, and returns the lines of those that went with it.
  std::vector<uint32_t> mask(Lines &lines, uint32_t line) const;
  /// The line of a directive that FileCheck cannot read, if there is one.
  std::optional<uint32_t> findRejected(const Lines &lines) const;

  std::optional<Directive> directiveIn(StringRef line) const {
    return syntax::readDirective(line, prefixes, commentPrefixes);
  }
  /// Where a `CHECK: func @f(` must match, if only one place fits. It then does a label's job.
  std::optional<Offset> anchorOf(const Directive &directive) const;
  uint32_t lineOf(const Match &match) const { return text.lineOf(match.range.begin); }

  const FileCheckUse &use;
  std::vector<std::string> prefixes, commentPrefixes;
  llvm::FileCheckRequest options;
  /// The input with its white space as FileCheck sees it, and with the same lines.
  std::string input;
  Text text;

private:
  struct Attempt;
  Attempt run(const Lines &lines, bool isLenient) const;
};

} // namespace mlird::engine::lit
