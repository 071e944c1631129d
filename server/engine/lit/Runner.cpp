#include "engine/lit/Runner.h"

#include "engine/api/Tools.h"
#include "engine/lit/FileCheckRun.h"
#include "syntax/PlainTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mlird::engine {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::createStringError;
using syntax::Command;
using syntax::RunLine;

constexpr size_t maxShownErrorBytes = 1500;

std::string contentsOf(StringRef file) {
  auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

bool usesTemporary(const RunLine &line) {
  return llvm::any_of(line.commands, [](const Command &command) {
    return StringRef(llvm::join(command.words, " ") + command.input + command.output +
                     command.errors)
        .contains("%t");
  });
}

class Runner {
public:
  explicit Runner(const RunTest &request)
      : request(request), tree(syntax::parsePlainly(request.text)),
        folder(request.path.empty() ? request.scratchFolder
                                    : path::parent_path(request.path).str()),
        // The text may not be saved, so the tools get a copy.
        copy(request.scratchFolder + "/" +
             (request.path.empty() ? "untitled.mlir" : path::filename(request.path).str())) {}

  llvm::Error run() {
    std::vector<RunLine> lines = syntax::findRunLines(tree);
    auto chosen = llvm::find_if(lines, [&](const RunLine &line) {
      return tree.text().lineOf(line.range.begin) == request.line;
    });
    if (chosen == lines.end())
      return createStringError("no RUN line starts on line " + llvm::Twine(request.line + 1));
    if (std::error_code error = fs::create_directories(request.scratchFolder, true, fs::owner_all))
      return llvm::createFileError(request.scratchFolder, error);
    if (llvm::Error error = llvm::writeToOutput(copy, [&](llvm::raw_ostream &out) {
          out << StringRef(request.text)
                     .substr(request.text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
          return llvm::Error::success();
        }))
      return error;
    (void)fs::set_current_path(request.scratchFolder);

    for (RunLine &line : llvm::make_range(lines.begin(), chosen + 1))
      if (failures.empty() &&
          (&line == &*chosen || (usesTemporary(*chosen) && usesTemporary(line))))
        if (llvm::Error error = runLine(line))
          return error;
    return llvm::Error::success();
  }

  std::vector<Problem> failures;

private:
  llvm::Error substitute(std::string &word) const {
    std::string out;
    for (StringRef rest = word; !rest.empty();) {
      if (!rest.consume_front("%")) {
        out += rest.front();
        rest = rest.drop_front();
        continue;
      }
      StringRef name =
          rest.take_while([](char c) { return llvm::isAlnum(c) || StringRef("_{}").contains(c); });
      if (rest.starts_with("%"))
        out += '%';
      else if (name == "s")
        out += copy;
      else if (name == "p" || name == "S")
        out += folder;
      else if (name.starts_with("t") && (name.size() == 1 || !llvm::isAlpha(name[1])))
        out += copy + ".tmp";
      else
        return createStringError("the substitution '%" + name +
                                 "' is not known: mlird has %s, %t, %p and %S");
      rest = rest.drop_front();
    }
    word = out;
    return llvm::Error::success();
  }

  llvm::Error runLine(RunLine line) {
    if (!line.unsupported.empty())
      return createStringError(llvm::Twine("'") + line.unsupported +
                               "' needs a shell, which mlird does not use");
    // Nothing runs unless all of it can.
    for (Command &command : line.commands) {
      if (command.words.empty())
        return createStringError("the RUN line has an empty command");
      for (std::string *word : llvm::concat<std::string *const>(
               llvm::to_vector(llvm::make_pointer_range(command.words)),
               std::array{&command.input, &command.output, &command.errors}))
        if (llvm::Error error = substitute(*word))
          return error;
      if (!command.isFileCheck() && !findTool(command.words.front(), request.path))
        return createStringError(llvm::Twine("the tool '") + command.words.front() +
                                 "' is not on PATH, nor in a build/bin folder above the test");
    }

    std::string piped;
    for (auto [index, command] : llvm::enumerate(line.commands)) {
      if (command.input.empty())
        command.input = piped;
      if (command.output.empty())
        command.output = (request.scratchFolder + "/.output-" + llvm::Twine(index)).str();
      piped = command.piped ? command.output : "";
      if (llvm::Error error =
              command.isFileCheck() ? check(command, line.range) : execute(command, line.range))
        return error;
      if (!failures.empty())
        break;
    }
    return llvm::Error::success();
  }

  llvm::Error check(const Command &command, Range line) {
    StringRef file = checkFileOf(command);
    std::vector<StringRef> inputs = command.valuesOf("input-file");
    auto found =
        runFileCheck(command, file == copy ? tree.text() : Text(contentsOf(file)),
                     contentsOf(inputs.empty() ? StringRef(command.input) : inputs.back()), line);
    if (!found)
      return found.takeError();
    if (command.negated && found->empty())
      failures.push_back({line, Code::TestFailure, "FileCheck passes, and should not"});
    if (command.negated)
      return llvm::Error::success();
    for (Problem &failure : *found) {
      failure.range = file == copy ? failure.range : line;
      failures.push_back(std::move(failure));
    }
    return llvm::Error::success();
  }

  llvm::Error execute(const Command &command, Range line) {
    std::string errors = command.errors == "&1"   ? command.output
                         : command.errors.empty() ? request.scratchFolder + "/.errors"
                                                  : command.errors;
    // LLVM's redirection does not truncate.
    for (const std::string &file : {command.output, errors})
      if (fs::is_regular_file(file))
        (void)fs::remove(file);
    std::vector<StringRef> arguments(command.words.begin(), command.words.end());
    std::string cause;
    bool failedToStart = false;
    int status = llvm::sys::ExecuteAndWait(
        findTool(command.words.front(), request.path)->path, arguments, std::nullopt,
        {StringRef(command.input), StringRef(command.output), StringRef(errors)}, 0, 0, &cause,
        &failedToStart);
    if (failedToStart)
      return createStringError("'" + command.tool() + "' cannot be started (" + cause + ")");
    if (status >= 0 && (status != 0) == command.negated)
      return llvm::Error::success();
    std::string outcome = status < 0        ? "' crashes: " + cause
                          : command.negated ? "' succeeds, and should not"
                                            : "' fails with status " + std::to_string(status);
    std::string said = contentsOf(errors);
    for (size_t at; (at = said.find(request.scratchFolder + "/")) != std::string::npos;)
      said.erase(at, request.scratchFolder.size() + 1);
    failures.push_back({line, Code::TestFailure, "'" + command.tool().str() + outcome,
                        StringRef(said).take_front(maxShownErrorBytes).trim().str()});
    return llvm::Error::success();
  }

  const RunTest &request;
  syntax::Tree tree;
  std::string folder, copy;
};

} // namespace

TestResult runTest(const RunTest &request) {
  Runner runner(request);
  std::string obstacle = llvm::toString(runner.run());
  return {obstacle, std::move(runner.failures)};
}

} // namespace mlird::engine
