#include "platform/Process.h"

#include "platform/Copy.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <iostream>
#include <link.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlird::platform {
namespace {

/// A program that prints without end is stopped here.
constexpr rlim_t maxOutputBytes = rlim_t{1} << 30;

class MemoryFile {
public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  void write(llvm::StringRef bytes) const {
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << bytes;
    lseek(descriptor, 0, SEEK_SET);
  }

  std::string read() const {
    auto buffer = llvm::MemoryBuffer::getOpenFile(descriptor, "", -1, false);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  const int descriptor = memfd_create("mlird", MFD_CLOEXEC | MFD_ALLOW_SEALING);
};

void setLimits() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlimit limit{};
  // A tool that is built with a sanitizer reserves more than a worker may have.
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_DATA, &limit);
  limit = {maxOutputBytes, maxOutputBytes};
  setrlimit(RLIMIT_FSIZE, &limit);
}

} // namespace

struct Program::State {
  MemoryFile out, errors, obstacle;
  int input = -1;
  pid_t child = -1;
};

Program::Program(llvm::ArrayRef<std::string> command) : state(std::make_unique<State>()) {
  std::vector<char *> arguments;
  for (const std::string &word : command)
    arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) == 0)
    state->child = fork();
  if (state->child == 0) {
    dup2(ends[0], STDIN_FILENO);
    dup2(state->out.descriptor, STDOUT_FILENO);
    dup2(state->errors.descriptor, STDERR_FILENO);
    setLimits();
    execv(arguments.front(), arguments.data());
    state->obstacle.write(std::strerror(errno));
    _exit(1);
  }
  if (state->child < 0)
    state->obstacle.write(std::strerror(errno));
  close(ends[0]);
  state->input = ends[1];
}

Program::~Program() {
  if (state->child > 0) {
    kill(state->child, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, waitpid, state->child, nullptr, 0);
  }
  close(state->input);
}

Finished Program::finish(llvm::StringRef input) {
  if (state->child < 0)
    return {.status = 1, .obstacle = state->obstacle.read()};
  // It may end without reading.
  auto *usual = std::signal(SIGPIPE, SIG_IGN);
  for (ssize_t count = 0; count >= 0 && !(input = input.drop_front(count)).empty();)
    count = llvm::sys::RetryAfterSignal(-1, ::write, state->input, input.data(), input.size());
  std::signal(SIGPIPE, usual);
  close(std::exchange(state->input, -1));
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(state->child, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 1,
          WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "", state->obstacle.read(),
          state->out.read(), state->errors.read()};
}

bool holdsInCopy(llvm::function_ref<bool()> question) {
  return Copy([&] { return question() ? "yes" : "no"; }).result() == "yes";
}

std::string captureOutput(size_t maxBytes, llvm::function_ref<void()> work) {
  MemoryFile file;
  // A write past the end then fails, and does no more.
  (void)!ftruncate(file.descriptor, static_cast<off_t>(maxBytes));
  fcntl(file.descriptor, F_ADD_SEALS, F_SEAL_GROW);
  dup2(file.descriptor, STDOUT_FILENO);
  dup2(file.descriptor, STDERR_FILENO);
  work();
  std::cout.flush().clear();
  std::fflush(stdout);
  std::string output(lseek(file.descriptor, 0, SEEK_CUR), '\0');
  (void)!pread(file.descriptor, output.data(), output.size(), 0);
  return output;
}

void runInBackground() { setpriority(PRIO_PROCESS, 0, 5); }

std::function<bool()> catchInterrupt() {
  static volatile sig_atomic_t isInterrupted = 0;
  std::signal(SIGINT, [](int) { isInterrupted = 1; });
  return [] { return isInterrupted != 0; };
}

void discardErrors() {
  int nothing = open("/dev/null", O_WRONLY);
  dup2(nothing, STDERR_FILENO);
  close(nothing);
}

std::string ownFile() {
  Dl_info info{};
  link_map *map = nullptr;
  dladdr1(reinterpret_cast<void *>(&setLimits), &info, reinterpret_cast<void **>(&map),
          RTLD_DL_LINKMAP);
  llvm::SmallString<256> path;
  (void)llvm::sys::fs::real_path(*map->l_name ? map->l_name : "/proc/self/exe", path);
  return path.str().str();
}

std::string sharedFolder() {
  using llvm::sys::path::parent_path;
  return (parent_path(parent_path(ownFile())) + "/share/mlird").str();
}

std::string loadLibrary(const std::string &path) {
  return dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL) ? "" : dlerror();
}

} // namespace mlird::platform
