#include "platform/Guard.h"
#include "platform/Invariant.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <memory>
#include <pthread.h>
#include <sys/time.h>
#include <unistd.h>
#include <utility>

namespace mlird::platform {
namespace {

constexpr int ticksPerSecond = 4;

sigjmp_buf escape;
volatile sig_atomic_t guarding = 0, ticksLeft = 0;
std::string fatalMessage;
std::array<void *, 32> frames;
/// Negative until the stack has been read.
volatile sig_atomic_t frameCount = -1;
bool installed = false, outOfMemory = false, isOwnBug = false;

void onSignal(int signal) {
  if (signal == SIGVTALRM) {
    ticksLeft = ticksLeft - 1;
    if (!guarding || ticksLeft > 0)
      return;
  } else if (signal == SIGALRM && !guarding) {
    return;
  } else if (!guarding) {
    std::signal(signal, SIG_DFL);
    raise(signal);
  }
  // Reading a damaged stack may crash too, and then comes here again.
  if (frameCount < 0) {
    frameCount = 0;
    frameCount = backtrace(frames.data(), frames.size());
  }
  siglongjmp(escape, signal);
}

void install() {
  static std::array<char, 1 << 16> signalStack;
  stack_t stack{.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
  sigaltstack(&stack, nullptr);
  // Its first call loads a library, which is not safe in a handler.
  backtrace(frames.data(), 1);

  // SA_NODEFER leaves the mask alone, so that a guard needs no system call to save it.
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGVTALRM, SIGALRM})
    sigaction(signal, &action, nullptr);

  // Processor time, so that a busy or suspended machine is not taken for a hang.
  timeval tick{.tv_usec = 1'000'000 / ticksPerSecond};
  itimerval timer{tick, tick};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);

  auto onFatalError = [](void *, const char *reason, bool) {
    fatalMessage = reason;
    std::abort();
  };
  llvm::remove_bad_alloc_error_handler();
  llvm::install_fatal_error_handler(onFatalError);
  static constexpr auto onLackOfMemory = [] {
    outOfMemory = true;
    if (guarding)
      siglongjmp(escape, SIGABRT);
    throw std::bad_alloc();
  };
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { onLackOfMemory(); });
  std::set_new_handler(onLackOfMemory);
  // A child inherits the handlers and not the timer.
  pthread_atfork(nullptr, nullptr, [] { installed = false; });
  installed = true;
}

} // namespace

std::optional<Fault> runGuarded(llvm::function_ref<void()> work, std::chrono::seconds limit) {
  invariant(!guarding, "guards do not nest");
  if (!installed)
    install();
  const void *prettyStack = llvm::SavePrettyStackState();
  int signal = sigsetjmp(escape, /*savemask=*/0);
  if (signal == 0) {
    ticksLeft = limit.count() * ticksPerSecond;
    frameCount = -1;
    guarding = 1;
    work();
    guarding = 0;
    return std::nullopt;
  }
  guarding = 0;
  llvm::RestorePrettyStackState(prettyStack);
  std::string cause = std::exchange(fatalMessage, "");
  if (std::exchange(outOfMemory, false))
    return Fault{Fault::OutOfMemory, "there is not enough memory"};
  if (std::exchange(isOwnBug, false))
    return Fault{Fault::OwnBug, cause};
  return Fault{signal == SIGVTALRM || signal == SIGALRM ? Fault::Hang : Fault::Crash,
               cause.empty() ? strsignal(signal) : cause,
               std::vector(frames.begin(), frames.begin() + std::max(0, +frameCount))};
}

std::optional<Fault> runGuardedByClock(llvm::function_ref<void()> work,
                                       std::chrono::seconds limit) {
  std::optional<Fault> fault = runGuarded(
      [&] {
        alarm(2 * limit.count() + 2);
        work();
      },
      limit);
  alarm(0);
  return fault;
}

void breakInvariant(const char *statement, std::source_location place) {
  fatalMessage = ("a bug of its own: " + llvm::sys::path::filename(place.file_name()) + ":" +
                  llvm::Twine(place.line()) + " relies on this: " + statement)
                     .str();
  llvm::errs() << "mlird has " << fatalMessage << "\n";
  isOwnBug = true;
  std::abort();
}

std::vector<std::string> functionsOn(const Fault &fault) {
  std::vector<std::string> names;
  for (void *address : fault.stack) {
    Dl_info info{};
    llvm::ItaniumPartialDemangler demangler;
    if (!dladdr(address, &info) || !info.dli_sname || demangler.partialDemangle(info.dli_sname) ||
        !demangler.isFunction())
      continue;
    std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr),
                                                     std::free);
    names.emplace_back(name.get());
  }
  return names;
}

} // namespace mlird::platform
