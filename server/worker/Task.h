#pragma once

#include "llvm/Support/ErrorHandling.h"

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace mlird {

namespace detail {

template <typename T>
struct TaskResult {
  void return_value(T given) { value.emplace(std::move(given)); }
  void unhandled_exception() { failure = std::current_exception(); }
  T take() {
    if (failure)
      std::rethrow_exception(failure);
    return std::move(*value);
  }

  std::optional<T> value;
  std::exception_ptr failure;
};

template <>
struct TaskResult<void> {
  void return_void() {}
  /// Nobody may ever look at such a task again, and only a lack of memory throws in one.
  void unhandled_exception() { llvm::report_bad_alloc_error("a background task failed"); }
  void take() {}
};

} // namespace detail

/// Work that may have to wait for a worker: a C++ coroutine. It starts at once, and gives the main
/// loop back whenever it waits (see `Pool::until`). Destroying it cancels it, with all that it
/// waits for; it must not destroy itself. What it refers to must outlive it.
///
/// GCC 12 destroys a braced temporary twice if it stands inside a `co_await`, so name those first.
template <typename T = void>
class [[nodiscard]] Task {
public:
  struct promise_type : detail::TaskResult<T> {
    struct ResumeWaiter : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        return self.promise().waiter;
      }
    };
    Task get_return_object() {
      return Task(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    std::suspend_never initial_suspend() { return {}; }
    ResumeWaiter final_suspend() noexcept { return {}; }

    std::coroutine_handle<> waiter = std::noop_coroutine();
  };

  Task() = default;
  Task(Task &&other) noexcept : handle(std::exchange(other.handle, nullptr)) {}
  Task &operator=(Task other) noexcept {
    std::swap(handle, other.handle);
    return *this;
  }
  ~Task() {
    if (handle)
      handle.destroy();
  }

  bool isRunning() const { return handle && !handle.done(); }
  /// The result of a task that has finished; or it throws what the task threw.
  T take() { return handle.promise().take(); }

  bool await_ready() const { return !isRunning(); }
  void await_suspend(std::coroutine_handle<> waiter) { handle.promise().waiter = waiter; }
  T await_resume() { return take(); }

private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle(handle) {}

  std::coroutine_handle<promise_type> handle;
};

} // namespace mlird
