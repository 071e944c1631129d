#pragma once

#include "engine/run/Values.h"
#include "mlir/IR/Location.h"

#include <deque>
#include <functional>

// What the instrumented program calls, and what that keeps.

namespace mlird::engine::run {

/// A place in the program that calls the runtime, which knows it by its number.
struct Site {
  enum Kind : uint8_t { Op, Value, Outcome, Check, LaneOp, Barrier } kind;
  mlir::Location location;
  /// Of a value: its name. Of a check: what it means if it fails.
  std::string text;
  mlir::Type element;
  /// Of an op: the site of the op around it.
  std::optional<unsigned> parent;
  /// Of a lane op: what each lane reads, given how many are active and the op's other operands.
  std::function<std::vector<int>(unsigned, std::array<int64_t, 2>)> sources;
};

/// What a run did at a site.
struct Trace {
  uint64_t count = 0;
  /// The first values of the first thread that had any.
  std::vector<Array> samples;
  /// The first value of each thread, in a workgroup.
  std::vector<std::optional<Array>> threads;
  unsigned sampledThread = 0;
};

struct Workgroup {
  std::array<unsigned, 3> size{1, 1, 1};
  /// 0 if the function is run by itself.
  unsigned waveSize = 0;

  unsigned threads() const { return size[0] * size[1] * size[2]; }
};

struct Execution {
  struct Stop {
    std::optional<mlir::Location> location;
    std::string message;
    /// It needs what is not simulated, or has run into a limit.
    bool isRefusal = false;
  };
  std::optional<Stop> stop;
  std::string output;
  /// By site.
  std::vector<Trace> traces;
};

/// The three functions of a harness, and what the module runs before and after `main`.
struct Entries {
  using Function = void(void **);
  Function *setUp, *call, *finish;
  std::vector<Function *> constructors, destructors;
};

/// The bytes that stand for what is undefined.
struct Junk {
  uint8_t memory = 0, poison = 0;
};

Execution execute(const Entries &entries, llvm::ArrayRef<Site> sites, Workgroup workgroup,
                  llvm::ArrayRef<Array> inputs, Junk junk, unsigned seconds);

/// The runtime's functions by name; and those of the C library that it replaces.
std::vector<std::pair<std::string, void *>> runtimeSymbols();

inline constexpr char runtimePrefix[] = "__mlird_";
/// The argument of `id`.
enum Query : uint8_t { ThreadX, ThreadY, ThreadZ, LaneId, WaveId };

} // namespace mlird::engine::run
