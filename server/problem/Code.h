#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace mlird {

/// An error is what `mlir-opt` would reject, a warning what it accepts though it is wrong, and
/// information what cannot be judged. The values are LSP's.
enum class Severity : uint8_t { Error = 1, Warning, Information, Hint };

/// Each kind of problem. It has a row in Code.cpp, in the same order, and one in the docs.
enum class Code : uint8_t {
  Parse,
  Verify,
  SignedInteger,
  UnknownOp,
  UndefinedValue,
  UndefinedBlock,
  Redefinition,
  TypeMismatch,
  MissingTerminator,
  Tool,
  UnbalancedBrace,
  BlockComment,
  Crash,
  Hang,
  Limit,
  UnmetExpectation,
  UnexpectedNote,
  TestFailure,
  ToolFailure,
  Logged,
  Settings,
  MisspelledDialect,
  MisspelledAttribute,
  UndefinedCheckVariable,
  MisspelledDirective,
  DeadDirective,
  BadDirective,
  VacuousCheck,
  MisspelledPass,
  UnknownDialect,
  UndefinedOp,
  StaleCompiler,
  LossyDump,
  UnusedResult,
  OutOfBounds,
  UseAfterFree,
  DoubleFree,
  DanglingReturn,
  DivisionByZero,
  ShiftPastWidth,
  LoopStep,
  UnwrittenRead,
  BadResource,
  DivergentBarrier,
  WorkgroupMemory,
  ConsumedHandle,
  UnmatchableOp,
  RunFailure,
  TableGen,
  TableGenUnknown,
  UnreadableFormat,
  StaleExample,
  AmdgpuMaskRange,
  AmdgpuFieldRange,
  AmdgpuArgumentKind,
  AmdgpuType,
  AmdgpuNoEffect,
  AmdgpuHardwareUse,
  AmdgpuIdentity,
  AmdgpuChip,
};

struct CodeInfo {
  enum Trait : uint8_t {
    /// `mlir-opt` prints the same message, so an `expected-` comment can name it.
    SaidByMlir = 1 << 0,
    /// MLIR reports this mistake further down than we do, and in other words.
    StumblesMlir = 1 << 1,
    /// A quick fix offers to write a comment that silences it.
    OffersSilencing = 1 << 2,
    /// Editors dim the text, and do not underline it.
    Dims = 1 << 3,
    /// MLIR finds it only once the whole chunk has parsed.
    FromVerifier = 1 << 4,
    /// It matters only if the IR is ever run, which that of most lit tests is not.
    AboutRunning = 1 << 5,
  };

  Code code;
  /// Users see and store it, so it never changes.
  llvm::StringRef name;
  /// The usual one. MLIR and a project's tool choose their own.
  Severity severity;
  uint8_t traits = 0;

  bool has(Trait trait) const { return traits & trait; }
};

llvm::ArrayRef<CodeInfo> allCodes();
inline const CodeInfo &infoOf(Code code) { return allCodes()[static_cast<size_t>(code)]; }
inline std::string nameOf(Code code) { return infoOf(code).name.str(); }

/// The word for a severity in an `expected-` comment.
inline const char *expectedKindOf(Severity severity) {
  return severity == Severity::Error     ? "error"
         : severity == Severity::Warning ? "warning"
                                         : "remark";
}

} // namespace mlird
