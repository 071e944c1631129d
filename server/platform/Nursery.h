#pragma once

#include "platform/Socket.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace mlird::platform {

/// A small single-threaded process that forks children on request, in about a millisecond each.
/// It dies with the process that made it, and its children die with it. They have no standard
/// input, and their standard output goes to standard error.
class Nursery {
public:
  struct Program {
    /// Runs once in the nursery, so that every child has its results.
    std::function<void()> prepare;
    /// Runs in each child.
    std::function<void(Socket &)> serve;
    /// Runs in the nursery in place of a child that cannot be made, with the reason.
    std::function<void(Socket &, llvm::StringRef)> refuse;
    /// Runs in the nursery when its maker has ended, however that was.
    std::function<void()> cleanUp;
  };

  explicit Nursery(Program program) : program(std::move(program)) { start(); }
  ~Nursery() { stop(); }

  /// A connection to a new child, known from now on as `id`.
  llvm::Expected<Socket> spawn(uint64_t id);
  void kill(uint64_t id);

private:
  void start();
  void stop();

  Program program;
  Socket control;
  int pid = -1;
  /// Why the nursery itself could not be started, or empty.
  std::string obstacle;
};

} // namespace mlird::platform
