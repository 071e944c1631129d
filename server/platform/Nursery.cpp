#include "platform/Nursery.h"

#include "platform/Limits.h"
#include "platform/Memory.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlird::platform {
namespace {

constexpr int controlDescriptor = 3;
constexpr rlim_t childMemoryBytes = rlim_t{16} << 30;

/// An id with a descriptor asks for a child, and one without for its end.
struct Order {
  Order() {
    message.msg_iov = &body;
    message.msg_iovlen = 1;
    message.msg_control = rights.data();
    message.msg_controllen = rights.size();
  }

  bool send(const Socket &control, int descriptor) {
    cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    if (descriptor < 0)
      message.msg_controllen = 0;
    return sendmsg(control.fd(), &message, MSG_NOSIGNAL) == sizeof id;
  }

  bool receive(const Socket &control, int &descriptor) {
    if (recvmsg(control.fd(), &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof id)
      return false;
    if (cmsghdr *header = CMSG_FIRSTHDR(&message))
      std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return true;
  }

  uint64_t id = 0;
  iovec body{&id, sizeof id};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> rights{};
  msghdr message{};
};

[[noreturn]] void runChild(const Nursery::Program &program, Socket socket, pid_t nursery) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A group of its own, so that the tools which it starts end with it.
  setpgid(0, 0);
  close(controlDescriptor);
  rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  limitMemory(childMemoryBytes);
  // The frames above are a copy of its maker's, so no exception may reach them.
  try {
    if (getppid() == nursery)
      program.serve(socket);
  } catch (const std::exception &) {
    _exit(1);
  }
  _exit(0);
}

void killFamily(pid_t child) {
  ::kill(child, SIGKILL);
  ::kill(-child, SIGKILL);
}

[[noreturn]] void runNursery(const Nursery::Program &program, int descriptor) {
  dup2(descriptor, controlDescriptor);
  closefrom(controlDescriptor + 1);
  Socket control(controlDescriptor);
  int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // It must outlive a signal to its maker's group, such as a Ctrl-C, to end the children.
  setpgid(0, 0);
  std::signal(SIGTTOU, SIG_IGN);
  program.prepare();

  // A child is reaped only after its end was asked for, so no process id here is ever stale.
  llvm::DenseMap<uint64_t, pid_t> children;
  std::vector<pid_t> dying;
  pid_t self = getpid();
  while (true) {
    llvm::erase_if(dying, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) != 0; });
    if (!dying.empty() && waitForAny(&control, std::chrono::milliseconds(2)).empty())
      continue;
    Order order;
    int received = -1;
    if (!order.receive(control, received))
      break;
    if (Socket socket(received); received >= 0) {
      pid_t child = fork();
      if (child == 0)
        runChild(program, std::move(socket), self);
      if (child > 0)
        children[order.id] = child;
      else
        program.refuse(socket, describeShortage(errno));
    } else if (pid_t child = children.lookup(order.id)) {
      killFamily(child);
      children.erase(order.id);
      dying.push_back(child);
    }
  }
  for (auto [id, child] : children)
    killFamily(child);
  if (program.cleanUp)
    program.cleanUp();
  while (wait(nullptr) > 0) {
  }
  _exit(0);
}

} // namespace

void Nursery::start() {
  auto [ours, theirs] = Socket::makePair();
  pid = ours.fd() < 0 ? -1 : fork();
  obstacle = pid < 0 ? describeShortage(errno) : "";
  if (pid == 0)
    runNursery(program, theirs.fd());
  control = std::move(ours);
}

void Nursery::stop() {
  control = Socket();
  if (pid > 0)
    waitpid(pid, nullptr, 0);
}

llvm::Expected<Socket> Nursery::spawn(uint64_t id) {
  auto [ours, theirs] = Socket::makePair();
  if (ours.fd() < 0)
    return llvm::createStringError(describeShortage(errno));
  auto ask = [&, descriptor = theirs.fd()] {
    Order order;
    order.id = id;
    return order.send(control, descriptor);
  };
  if (!ask()) {
    stop();
    start();
    if (!ask() && !obstacle.empty())
      return llvm::createStringError(obstacle);
  }
  return std::move(ours);
}

void Nursery::kill(uint64_t id) {
  Order order;
  order.id = id;
  order.send(control, -1);
}

} // namespace mlird::platform
