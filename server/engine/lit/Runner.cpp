#include "engine/lit/Runner.h"

#include "engine/api/IrFiles.h"
#include "engine/api/Tools.h"
#include "engine/lit/CheckedOutput.h"
#include "engine/lit/Failures.h"
#include "platform/Files.h"
#include "platform/Process.h"
#include "syntax/Firrtl.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <nlohmann/json.hpp>

namespace mlird::engine::lit {
namespace {

namespace fs = llvm::sys::fs;
using nlohmann::json;

constexpr size_t maxOutputBytes = 4 << 20;

std::optional<std::string> contentsOf(const llvm::Twine &file) {
  auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  return buffer ? std::optional((*buffer)->getBuffer().str()) : std::nullopt;
}

/// Ours, and the folder of the installed LLVM, whose tools Debian puts on PATH only with a number.
std::vector<std::string> fallbackFolders() {
  std::vector<std::string> folders{platform::sharedFolder() + "/lit/bin"};
  llvm::SmallString<256> real;
  if (std::string opt = findOnPath("mlir-opt"); !opt.empty() && !fs::real_path(opt, real))
    folders.push_back(llvm::sys::path::parent_path(real).str());
  return folders;
}

/// The user's comes first, since a project's configuration may import what only that one has.
llvm::ErrorOr<std::string> findPython() {
  if (auto own = llvm::sys::findProgramByName("python3"))
    return own;
  return llvm::sys::findProgramByName("python3", {platform::sharedFolder() + "/python/bin"});
}

llvm::Expected<json> askDriver(const RunTest &request, const std::string &path, StringRef text) {
  llvm::ErrorOr<std::string> python = findPython();
  if (!python)
    return llvm::createStringError("lit needs python3, which is not on PATH");
  if (std::error_code error = fs::create_directories(request.scratchFolder, true, fs::owner_all))
    return llvm::createFileError(request.scratchFolder, error);
  std::string unsaved = contentsOf(path) == text ? "" : request.scratchFolder + "/unsaved";
  if (!unsaved.empty())
    if (llvm::Error error = platform::writeOwnFile(unsaved, text))
      return error;

  json asked{{"path", path},
             {"scratch", request.scratchFolder},
             {"unsaved", unsaved},
             {"named", request.isNamed},
             {"line", request.line ? *request.line + 1 : 0},
             {"survey", request.surveys},
             {"root", request.root},
             {"owners", request.owners},
             {"builds", request.builds},
             {"tool_folders", request.settings.toolFolders},
             {"fallback_folders", fallbackFolders()},
             {"opt_tool", request.optTool},
             {"substitutions", request.settings.substitutions},
             {"features", request.settings.features},
             {"filecheck_options", request.settings.fileCheckOptions}};
  platform::Finished driver =
      platform::runProgram({*python, "-B", platform::sharedFolder() + "/lit/run_test.py"},
                           asked.dump(-1, ' ', true, json::error_handler_t::replace));
  if (llvm::ErrorOr<fs::space_info> space = fs::disk_space(request.scratchFolder);
      space && space->available == 0)
    return llvm::createStringError(
        "the temporary folder is full; make room there, or set TMPDIR to another");
  if (std::optional<std::string> answer = contentsOf(request.scratchFolder + "/result.json"))
    return json::parse(*answer);
  return llvm::createStringError("lit stops: " + driver.obstacle + driver.signal +
                                 StringRef("\n" + driver.errors).rtrim().rsplit('\n').second);
}

void addSurvey(const json &answer, StringRef text, TestResult &result) {
  result.isExpectedToFail = answer.at("expectedToFail");
  for (uint32_t line : answer.at("failedLines"))
    result.failedLines.push_back(line - 1);
  for (const json &recorded : answer.at("uses")) {
    FileCheckUse &use =
        result.uses.emplace_back(recorded.at("line").get<uint32_t>() - 1,
                                 recorded.at("arguments").get<std::vector<std::string>>());
    if (!llvm::is_contained(result.failedLines, use.line))
      use.input = contentsOf(recorded.at("input").get<std::string>());
    use.passes = use.input && CheckedOutput(use).passes(linesOf(text));
  }
}

void addVerdict(StringRef code, const std::string &path, const Text &text, TestResult &result) {
  if (code == "PASS" || code == "FLAKYPASS" || code == "XFAIL") {
    result.status = TestResult::Passed;
    result.message = code == "XFAIL" ? "it fails, as XFAIL expects" : "";
    return;
  }
  bool hasRun = code == "FAIL" || code == "TIMEOUT";
  result.status = code == "UNSUPPORTED" ? TestResult::Skipped : TestResult::Failed;
  result.message = code == "XPASS" ? "it passes, though XFAIL expects it to fail"
                                   : StringRef(result.output).trim().split('\n').first;
  if (result.status == TestResult::Skipped)
    return result.output.clear();
  result.failures =
      hasRun ? readFailures(result.output, path, text)
             : std::vector<Problem>{{text.lineRange(0), Code::TestFailure, result.message}};
  result.message = result.failures.front().message;
}

} // namespace

TestResult runTest(const RunTest &request) {
  std::string path =
      request.path.empty() ? request.scratchFolder + "/new/untitled.mlir" : request.path;
  // An editor hides a byte order mark, and saves it again.
  bool hasMark = contentsOf(path).value_or("").starts_with(byteOrderMark);
  std::string text = hasMark && !request.text.starts_with(byteOrderMark)
                         ? byteOrderMark.str() + request.text
                         : request.text;
  llvm::Expected<json> answer = askDriver(request, path, text);
  if (!answer)
    return {TestResult::Refused, llvm::toString(answer.takeError())};

  std::string code = answer->at("code");
  TestResult result{code == "EXCLUDED" ? TestResult::Excluded : TestResult::Refused,
                    answer->value("reason", ""), answer->value("output", "")};
  if (code == "REFUSED" || code == "EXCLUDED")
    return result;
  addVerdict(code, path, Text(request.text), result);
  if (hasMark && result.status == TestResult::Failed)
    result.failures.front().help.insert(
        0, "The file starts with a byte order mark, which MLIR's tools cannot read.\n");
  if (request.surveys)
    addSurvey(*answer, request.text, result);
  if (result.output.size() > maxOutputBytes)
    result.output.replace(maxOutputBytes / 2, result.output.size() - maxOutputBytes,
                          "\n(Output past 4 MiB is left out here.)\n");
  return result;
}

FoundTests findTests(const FindTests &request) {
  FoundTests found;
  for (const std::string &path : expandPaths(request.paths, /*withBytecode=*/false))
    if (auto file = llvm::MemoryBuffer::getFile(path, false, /*RequiresNullTerminator=*/false))
      if (StringRef text = (*file)->getBuffer();
          text.contains("RUN:") && !syntax::isFirrtl(path, text))
        found.tests.push_back({path, static_cast<uint32_t>(countLines(text.split("RUN:").first))});
  return found;
}

} // namespace mlird::engine::lit
