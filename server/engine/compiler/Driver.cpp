#include "engine/compiler/Driver.h"

#include "engine/api/Pipeline.h"
#include "engine/api/Tools.h"
#include "platform/Socket.h"
#include "problem/Wording.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <cstring>

namespace mlird::engine::compiler {
namespace {

constexpr size_t maxHelpBytes = 2000;
/// Their process listens before it imports anything.
constexpr std::chrono::seconds bindingsPatience(5);

Flags joined(Flags first, const Flags &second) {
  llvm::append_range(first, second);
  return first;
}

} // namespace

const Problem &Run::reason() const {
  return failure ? *failure : *llvm::find_if(problems, std::mem_fn(&Problem::isError));
}

Driver::Driver(Compiler given, const Setup &setup, std::string folder)
    : compiler(std::move(given)), loading(compiler.isPython() ? Flags() : flagsToLoad(setup)),
      socket(compiler.socket.empty() ? "" : std::move(folder) + "/" + compiler.socket) {
  // Naming the functions on a crash's stack from debug information would take a second each time.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
}

void Driver::startAhead(const Flags &flags) {
  if (socket.empty())
    waiting.emplace_back(flags,
                         std::make_unique<platform::Program>(joined(commandOf(compiler), flags)));
}

void Driver::serveBindings() const {
  platform::runProgram(joined(commandOf(compiler), {"--serve=" + socket}), "");
}

platform::Finished Driver::askBindings(const Flags &flags, StringRef input) const {
  platform::Socket connection = platform::Socket::connectTo(socket, bindingsPatience);
  if (connection.fd() < 0)
    return {.status = 1, .obstacle = "Python has ended, or does not start"};
  connection.send(llvm::join(flags, StringRef("\0", 1)));
  connection.send(input);
  // The status, which is negative for a signal; then the output, and the errors.
  std::vector<std::string> replies;
  while (replies.size() < 3) {
    if (std::optional<std::string> reply = connection.takeMessage())
      replies.push_back(std::move(*reply));
    else if (!connection.read())
      return {.status = 1, .obstacle = "Python has ended while it loaded the bindings"};
  }
  int status = 1;
  llvm::to_integer(replies[0], status);
  return {status < 0 ? 1 : status, status < 0 ? strsignal(-status) : "", "", std::move(replies[1]),
          std::move(replies[2])};
}

platform::Finished Driver::finish(const Flags &flags, StringRef input) {
  if (!socket.empty())
    return askBindings(flags, input);
  auto ready = llvm::find_if(waiting, [&](const auto &each) { return each.first == flags; });
  if (ready == waiting.end())
    return platform::runProgram(joined(commandOf(compiler), flags), input);
  std::unique_ptr<platform::Program> program = std::move(ready->second);
  waiting.erase(ready);
  return program->finish(input);
}

Run Driver::runOnce(const Flags &flags, StringRef input, const Text *origin) {
  platform::Finished finished = finish(flags, input);
  // No program does that to itself.
  for (int retries = 2; retries > 0 && finished.signal == strsignal(SIGKILL); --retries)
    finished = finish(flags, input);
  Run result{finished.status == 0, std::move(finished.output)};
  StringRef said = finished.errors;
  if (auto banner = result.succeeded ? std::nullopt : findPhrase(said, Phrase::CrashBanner)) {
    result.stack = readStack(said);
    said = said.take_front(banner->front().data() - said.data());
  }
  result.hasCrashed = !finished.signal.empty();
  // A shell gives these two for a program that it may not start, or cannot find.
  result.hasStarted = finished.obstacle.empty() && finished.status != 126 && finished.status != 127;
  if (!said.empty())
    result.problems = origin ? readComplaints(said, {*origin, /*isInput=*/false})
                             : readComplaints(said, {Text(input)});
  if (result.succeeded ||
      (!result.hasCrashed && llvm::any_of(result.problems, std::mem_fn(&Problem::isError))))
    return result;
  std::string what = !finished.obstacle.empty() ? "cannot be started: " + finished.obstacle
                     : result.hasCrashed ? "crashes (" + finished.signal + ")"
                                         : "fails with status " + std::to_string(finished.status);
  result.failure = {nowhere, Code::ToolFailure, compiler.name + " " + what,
                    said.take_back(maxHelpBytes).trim().str()};
  return result;
}

Run Driver::run(const Flags &flags, StringRef input, const Text *origin) {
  Run plain = runOnce(flags, input, origin);
  auto isLacking = [](const Problem &problem) {
    return says(problem.fullMessage(), Phrase::LacksPlugin);
  };
  if (loading.empty() || plain.succeeded ||
      !(plain.failure ? isLacking(*plain.failure) : llvm::any_of(plain.problems, isLacking)))
    return plain;
  Run extended = runOnce(joined(loading, flags), input, origin);
  return extended.failure ? plain : extended;
}

} // namespace mlird::engine::compiler
