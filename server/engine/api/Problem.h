#pragma once

#include "text/Range.h"

#include <vector>

namespace mlird {

/// An error is what `mlir-opt` would reject, a warning what it accepts though it is wrong, and
/// information what cannot be judged. The values are LSP's.
enum class Severity : uint8_t { Error = 1, Warning, Information, Hint };

/// The word for a severity in an `expected-` comment.
inline const char *expectedKindOf(Severity severity) {
  return severity == Severity::Error     ? "error"
         : severity == Severity::Warning ? "warning"
                                         : "remark";
}

struct Note {
  Range range;
  std::string message;
  bool operator==(const Note &) const = default;
};

struct Problem {
  Range range;
  Severity severity = Severity::Error;
  std::string code;
  std::string message;
  /// What the message leaves out, and what to do.
  std::string help;
  std::vector<Note> notes;
  /// What a fix needs to know; see the codes.
  std::string subject;
  bool operator==(const Problem &) const = default;
};

/// Users see and store these, so they never change.
namespace code {
inline constexpr char parse[] = "parse";
inline constexpr char verify[] = "verify";
/// The subject is the type that should be signless.
inline constexpr char signedInteger[] = "signed-integer";
inline constexpr char unknownOp[] = "unknown-op";
/// The subject is the dialect.
inline constexpr char unknownDialect[] = "unknown-dialect";
inline constexpr char misspelledDialect[] = "misspelled-dialect";
inline constexpr char misspelledAttribute[] = "misspelled-attribute";
inline constexpr char undefinedValue[] = "undefined-value";
inline constexpr char undefinedBlock[] = "undefined-block";
inline constexpr char redefinition[] = "redefinition";
/// The subject is the type as the use has it, a line break, and the value's type.
inline constexpr char typeMismatch[] = "type-mismatch";
inline constexpr char missingTerminator[] = "missing-terminator";
inline constexpr char unbalancedBrace[] = "unbalanced-brace";
inline constexpr char blockComment[] = "block-comment";
inline constexpr char limit[] = "limit";
inline constexpr char crash[] = "mlir-crash";
inline constexpr char hang[] = "mlir-hang";
inline constexpr char unusedResult[] = "unused-result";
inline constexpr char unmetExpectation[] = "unmet-expectation";
inline constexpr char undefinedCheckVariable[] = "undefined-check-variable";
/// The subject is the directive that was probably meant.
inline constexpr char misspelledDirective[] = "misspelled-directive";
inline constexpr char testFailure[] = "test-failure";
/// What a project's opt tool reports; and its own failure.
inline constexpr char tool[] = "tool";
inline constexpr char toolFailure[] = "tool-failure";
inline constexpr char settings[] = "settings";
// The codes of `dialect/amdgpu/Lint.h` have the lint's field, a line break, and its fix for a
// subject.
} // namespace code

} // namespace mlird
