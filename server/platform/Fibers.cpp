#include "platform/Fibers.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

namespace mlird::platform {
namespace {

constexpr size_t stackBytes = 512 << 10;

} // namespace

struct Fibers::State {
  static void start() {
    State &self = *starting;
    self.body();
    self.hasEnded[self.current] = true;
  }
  /// `makecontext` cannot pass a pointer.
  static inline State *starting = nullptr;

  std::function<void()> body;
  std::vector<ucontext_t> contexts;
  std::vector<bool> hasEnded;
  ucontext_t caller{};
  char *stacks = nullptr;
  unsigned current = 0;
};

Fibers::Fibers(unsigned count, std::function<void()> body)
    : state(new State{std::move(body), std::vector<ucontext_t>(count), std::vector<bool>(count)}) {
  void *stacks = mmap(nullptr, count * stackBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stacks == MAP_FAILED)
    throw std::bad_alloc();
  char *stack = state->stacks = static_cast<char *>(stacks);
  for (ucontext_t &context : state->contexts) {
    // An overflow faults, and does not reach the next stack.
    mprotect(stack, getpagesize(), PROT_NONE);
    getcontext(&context);
    context.uc_stack = {.ss_sp = stack, .ss_size = stackBytes};
    context.uc_link = &state->caller;
    makecontext(&context, State::start, 0);
    stack += stackBytes;
  }
}

Fibers::~Fibers() { munmap(state->stacks, state->contexts.size() * stackBytes); }

bool Fibers::resume(unsigned index) {
  State::starting = state.get();
  state->current = index;
  swapcontext(&state->caller, &state->contexts[index]);
  return !state->hasEnded[index];
}

void Fibers::yield() { swapcontext(&state->contexts[state->current], &state->caller); }

} // namespace mlird::platform
