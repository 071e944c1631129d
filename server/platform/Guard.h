#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace mlird::platform {

struct Fault {
  enum Kind : uint8_t { Crash, Hang, OutOfMemory, OwnBug } kind;
  /// Such as "Segmentation fault".
  std::string cause;
  /// The addresses on the stack, the innermost first.
  std::vector<void *> stack;

  /// Who is to blame: "MLIR", or "mlird" for a broken `invariant`.
  std::string culprit() const { return kind == OwnBug ? "mlird" : "MLIR"; }
};

/// The functions that were running, the innermost first, as far as their libraries name them.
std::vector<std::string> functionsOn(const Fault &fault);

/// Runs `work`, and abandons it if it crashes, aborts, or computes for longer than `limit`.
/// Whatever it had allocated leaks, and what it was changing must not be used again. This names
/// the op that broke MLIR; it is the process boundary that keeps the server safe.
/// For single-threaded processes only. Calls do not nest.
std::optional<Fault> runGuarded(llvm::function_ref<void()> work,
                                std::chrono::seconds limit = std::chrono::seconds(3));

/// The same for work that may sleep or wait. That is abandoned after about twice the limit, which
/// leaves room for a busy machine.
std::optional<Fault> runGuardedByClock(llvm::function_ref<void()> work, std::chrono::seconds limit);

} // namespace mlird::platform
