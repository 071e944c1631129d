#include "platform/Confinement.h"

#include "llvm/Support/FileSystem.h"

#include <cerrno>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace mlird::platform {
namespace {

/// Debian 12's headers end before this right.
constexpr uint64_t truncateFile = 1 << 14;

/// The rights to change files that a version of Landlock knows.
uint64_t writingRights(long version) {
  return LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
         LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
         LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
         LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
         LANDLOCK_ACCESS_FS_MAKE_SYM | (version >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0) |
         (version >= 3 ? truncateFile : 0);
}

/// A path that does not exist stays denied.
void allow(long rules, const std::string &path, uint64_t rights) {
  landlock_path_beneath_attr rule{rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
  if (rule.parent_fd < 0)
    return;
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

} // namespace

bool confine(const std::string &folder, llvm::ArrayRef<std::string> programs) {
  (void)llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all);
  setenv("TMPDIR", folder.c_str(), /*replace=*/1);

  long version = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  landlock_ruleset_attr denied{writingRights(version) | LANDLOCK_ACCESS_FS_EXECUTE};
  long rules = syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0);
  if (rules < 0)
    return false;
  allow(rules, folder, writingRights(version));
  allow(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
  for (const std::string &path : programs)
    allow(rules, path, LANDLOCK_ACCESS_FS_EXECUTE);
  bool isConfined = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                    syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(static_cast<int>(rules));
  return isConfined;
}

bool isDenied(llvm::function_ref<void()> work) {
  errno = 0;
  work();
  return errno == EACCES;
}

} // namespace mlird::platform
