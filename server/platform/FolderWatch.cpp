#include "platform/FolderWatch.h"

#include <array>
#include <cerrno>
#include <sys/inotify.h>
#include <unistd.h>

namespace mlird::platform {

FolderWatch::FolderWatch() : descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderWatch::~FolderWatch() { close(descriptor); }

void FolderWatch::add(const std::string &folder) {
  constexpr uint32_t changes = IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE;
  isBlind |= inotify_add_watch(descriptor, folder.c_str(), changes) < 0 && errno != EACCES;
}

bool FolderWatch::takeChange(llvm::function_ref<bool(llvm::StringRef)> matters) {
  bool hasChanged = isBlind;
  alignas(inotify_event) std::array<char, 1 << 16> buffer;
  for (ssize_t size; (size = read(descriptor, buffer.data(), buffer.size())) > 0;)
    for (ssize_t at = 0; at < size;) {
      const auto *event = reinterpret_cast<const inotify_event *>(&buffer[at]);
      hasChanged |= event->len == 0 || (event->mask & IN_ISDIR) || matters(event->name);
      at += static_cast<ssize_t>(sizeof *event + event->len);
    }
  return hasChanged;
}

} // namespace mlird::platform
