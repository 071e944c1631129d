#pragma once

#include <chrono>
#include <string>
#include <variant>

namespace mlird::worker {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// Why a worker gave no reply.
struct Failure {
  enum Kind : uint8_t {
    Died,
    TimedOut,
    /// The machine has no process, descriptor or memory left for it. The input is not to blame.
    Shortage,
  };
  Kind kind = Died;
  /// To follow the name of the work, as in "the test timed out: it did not finish in 5 s".
  std::string what = "crashes, or runs out of memory";

  static Failure timedOut(milliseconds limit) {
    return {TimedOut, "timed out: it did not finish in " +
                          (limit.count() % 1000 == 0 ? std::to_string(limit.count() / 1000) + " s"
                                                     : std::to_string(limit.count()) + " ms")};
  }
  static Failure shortage(const std::string &limit) {
    return {Shortage, "is stopped by a limit of this machine: " + limit};
  }
};

/// A reply, or why there is none.
template <typename Reply>
class Result {
public:
  Result(Reply reply) : outcome(std::move(reply)) {}
  Result(Failure failure) : outcome(std::move(failure)) {}

  explicit operator bool() const { return outcome.index() == 0; }
  Reply &operator*() { return std::get<0>(outcome); }
  Reply *operator->() { return &std::get<0>(outcome); }
  const Failure &failure() const { return std::get<1>(outcome); }

private:
  std::variant<Reply, Failure> outcome;
};

} // namespace mlird::worker
