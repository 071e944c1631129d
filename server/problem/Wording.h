#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

// The one place that reads MLIR's English, for what nothing but a message tells. Each phrase has a
// test that makes the real `mlir-opt` say it.

namespace mlird {

enum class Phrase : uint8_t {
  /// An operand or a result has a type that TableGen forbids. Its parts are which, and the number.
  TypeConstraint,
  /// Any check that TableGen or a trait makes of the op's own operands, results and attributes.
  OwnConstraint,
  /// A region uses a value from outside an isolated op.
  BreaksIsolation,
  BreaksDominance,
  DuplicateSymbol,
  NoTerminator,
  /// An op's result has another type than an earlier use of its name.
  ResultConflictsWithUse,
  /// The note to that. Its part is the use's type.
  EarlierUseHasType,
  /// A use gives a value another type than it has. Its part is the use's type.
  UseConflictsWithType,
  ValueRedefined,
  /// A verifier speaks of an op's users or its neighbours.
  AboutOtherOps,
  UnknownOp,
  /// Something else stands where a type must.
  ExpectedType,
  /// A tool lacks a dialect, a pass or a flag that a plugin could give it.
  LacksPlugin,
  /// The `dialect_resources` of a file name a dialect that is not loaded.
  UnknownResourceDialect,
  /// A resource's key that ends in a number. Its parts are the key, and that ending.
  NumberedResourceKey,
  /// A named `!llvm.struct` is given a second body.
  SecondStructBody,
  /// The note in which a tool prints the whole op.
  CurrentOperation,
  /// A line of `--log-actions-to` for a pattern. Its part is what stands before the pattern's name.
  TriesPattern,
  /// TableGen has no such class or record. Its second part is the name.
  UndefinedRecord,
  /// A `let` names no field of its record. Its part is the name.
  UnknownField,
  /// These three are `mlir-tblgen`'s, about a format. The last's part is the directive that it
  /// lacks.
  UnknownFormatVariable,
  LacksAttributeDictionary,
  LacksTypeDirective,
  /// The system has refused a tool access to a file.
  PermissionDenied,
  /// What a tool prints before its stack dump. Its part is the start of that.
  CrashBanner,
};
inline constexpr size_t phraseCount = static_cast<size_t>(Phrase::CrashBanner) + 1;

/// The parts of the phrase, if the message has it. They point into the message.
std::optional<llvm::SmallVector<llvm::StringRef, 2>> findPhrase(llvm::StringRef message,
                                                                Phrase phrase);
inline bool says(llvm::StringRef message, Phrase phrase) {
  return findPhrase(message, phrase).has_value();
}

/// The start of one of our messages that MLIR's has too: we end two of them differently.
llvm::StringRef partSharedWithMlir(llvm::StringRef message);

} // namespace mlird
