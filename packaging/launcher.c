// Stands in for each program of a package, and starts it with a glibc and a C++ library that are
// new enough. The system's come first, since a project's plugin may need newer ones than ours.
// It is linked statically, to run on any system. It sets no variable, which the tools that mlird
// starts would inherit.
//
// The build defines PROGRAM, a name in libexec/, and ROOT, the way from the launcher's folder to
// the top of the package.

#define _GNU_SOURCE
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The loader puts the program's folder for $ORIGIN. Written out, a colon in it would split it.
#define OUR_GLIBC "$ORIGIN/../glibc"
#define OUR_GLIBC_AND_CXX OUR_GLIBC ":$ORIGIN/../libstdc++"

static _Noreturn void fail(const char *what) {
  fprintf(stderr, PROGRAM ": cannot start: %s: %s\n", what, strerror(errno));
  exit(127);
}

static char *joined(const char *first, const char *separator, const char *second) {
  char *result = NULL;
  if (asprintf(&result, "%s%s%s", first, separator, second) < 0)
    fail(first);
  return result;
}

static char *inPackage(const char *path) {
  char *launcher = realpath("/proc/self/exe", NULL);
  char *root = launcher ? realpath(joined(dirname(launcher), "/", ROOT), NULL) : NULL;
  if (!root)
    fail("/proc/self/exe");
  return joined(root, "/", path);
}

/// Goes through our loader if there are `folders` for it, and else through the system's.
static _Noreturn void become(char *program, char *folders, int count, char **arguments) {
  if (!folders) {
    execv(program, arguments);
    fail(program);
  }
  // The option replaces the variable, by which a plugin may find its own libraries.
  const char *usersFolders = getenv("LD_LIBRARY_PATH");
  if (usersFolders && *usersFolders)
    folders = joined(folders, ":", usersFolders);
  char *loader = inPackage("glibc/mlird-ld.so");
  char *start[] = {loader, "--library-path", folders, "--argv0", arguments[0], program};
  char **command = malloc(sizeof start + count * sizeof *arguments);
  if (!command)
    fail(loader);
  memcpy(mempcpy(command, start, sizeof start), arguments + 1, count * sizeof *arguments);
  execv(loader, command);
  fail(loader);
}

/// The probe does nothing, but loads only with a glibc and a C++ library as new as ours.
static bool suffices(char *folders) {
  // A caller that ignores this signal would leave no status to wait for.
  sighandler_t callers = signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    become(inPackage("libexec/probe"), folders, 1, (char *[]){"probe", NULL});
  }
  int status = -1;
  if (child > 0)
    waitpid(child, &status, 0);
  signal(SIGCHLD, callers);
  return status == 0;
}

int main(int count, char **arguments) {
  char *program = inPackage("libexec/" PROGRAM);
  if (suffices(NULL))
    become(program, NULL, count, arguments);
  become(program, suffices(OUR_GLIBC) ? OUR_GLIBC : OUR_GLIBC_AND_CXX, count, arguments);
}
