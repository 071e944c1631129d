#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace mlird::platform {

/// Functions that take turns on this thread, each on a stack of its own.
class Fibers {
public:
  Fibers(unsigned count, std::function<void()> body);
  ~Fibers();

  /// Runs one until it yields or ends. False if it has ended.
  bool resume(unsigned index);
  /// From inside a fiber.
  void yield();

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace mlird::platform
