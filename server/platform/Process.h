#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <memory>
#include <string>

namespace mlird::platform {

struct Finished {
  int status = 0;
  /// The signal that ended it, or the reason why it did not start; else empty.
  std::string signal, obstacle;
  std::string output, errors;
};

/// A program that has started, with no shell and no file on disk, and waits for its input. For a
/// worker, whose end is also that of the program.
class Program {
public:
  explicit Program(llvm::ArrayRef<std::string> command);
  /// Ends it, if it has not finished.
  ~Program();

  /// Gives it all of its input, and waits for it. Only once.
  Finished finish(llvm::StringRef input);

private:
  struct State;
  std::unique_ptr<State> state;
};

inline Finished runProgram(llvm::ArrayRef<std::string> command, llvm::StringRef input) {
  return Program(command).finish(input);
}

/// Runs `question` in a copy of this process, which must have one thread. False if the copy dies.
bool holdsInCopy(llvm::function_ref<bool()> question);

/// What `work` prints on standard output and error, up to `maxBytes`. Both stay redirected.
std::string captureOutput(size_t maxBytes, llvm::function_ref<void()> work);

/// Lets every other process go first.
void runInBackground();

/// From now on Ctrl-C does not end this process. The result tells whether it has been pressed.
std::function<bool()> catchInterrupt();

/// Sends standard error nowhere from now on.
void discardErrors();

/// The executable or shared library that this code is in.
std::string ownFile();
/// The `share/mlird` beside the `bin` or `lib` that holds it.
std::string sharedFolder();

/// Loads a shared library for good, with all its symbols. The loader's complaint, or empty.
std::string loadLibrary(const std::string &path);

} // namespace mlird::platform
