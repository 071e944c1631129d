#include "engine/lit/FileCheckRun.h"

#include "syntax/lit/Checks.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine {
namespace {

constexpr llvm::StringLiteral checksName = "checks", inputName = "output";

bool takesValue(StringRef flag) {
  return llvm::is_contained(
      {"check-prefix", "check-prefixes", "comment-prefixes", "implicit-check-not", "input-file"},
      flag);
}

llvm::Error readOptions(const syntax::Command &command, llvm::FileCheckRequest &request) {
  const llvm::StringMap<bool *> switches{
      {"strict-whitespace", &request.NoCanonicalizeWhiteSpace},
      {"allow-empty", &request.AllowEmptyInput},
      {"allow-unused-prefixes", &request.AllowUnusedPrefixes},
      {"match-full-lines", &request.MatchFullLines},
      {"ignore-case", &request.IgnoreCase},
      {"enable-var-scope", &request.EnableVarScope},
      {"allow-deprecated-dag-overlap", &request.AllowDeprecatedDagOverlap}};
  for (StringRef word : command.words) {
    auto [flag, value] = word.ltrim('-').split('=');
    if (word.consume_front("-D"))
      request.GlobalDefines.push_back(word);
    else if (bool *option = word.starts_with("-") ? switches.lookup(flag) : nullptr)
      *option = value != "false" && value != "0";
    else if (word.starts_with("-") && !takesValue(flag) && !flag.starts_with("dump-input") &&
             !llvm::is_contained({"v", "vv", "color"}, flag))
      return llvm::createStringError("the FileCheck option '" + word + "' is not known");
  }
  request.ImplicitCheckNot = command.valuesOf("implicit-check-not");
  for (StringRef list : command.valuesOf("comment-prefixes"))
    llvm::append_range(request.CommentPrefixes, llvm::split(list, ','));
  return llvm::Error::success();
}

struct Collector {
  static void collect(const llvm::SMDiagnostic &diagnostic, void *context) {
    auto &self = *static_cast<Collector *>(context);
    std::string message = diagnostic.getMessage().str();
    if (diagnostic.getKind() == llvm::SourceMgr::DK_Error) {
      Range range = self.fallback;
      if (diagnostic.getFilename() == checksName && diagnostic.getLineNo() > 0) {
        range = self.checks.lineRange(diagnostic.getLineNo() - 1);
        range.begin += self.checks.indentAt(range.begin).size();
      }
      self.failures.push_back({range, Code::TestFailure, message});
    } else if (!self.failures.empty() && diagnostic.getFilename() == inputName) {
      std::string &help = self.failures.back().help;
      help += (help.empty() ? "" : "\n") + message;
      if (!StringRef(message).starts_with("with "))
        help += ": " + diagnostic.getLineContents().trim().take_front(200).str();
    }
  }

  const Text &checks;
  Range fallback;
  std::vector<Problem> failures;
};

} // namespace

StringRef checkFileOf(const syntax::Command &command) {
  for (size_t index = 1; index < command.words.size(); ++index)
    if (StringRef before = command.words[index - 1];
        !command.words[index].starts_with('-') &&
        !(before.starts_with("-") && takesValue(before.ltrim('-'))))
      return command.words[index];
  return "";
}

llvm::Expected<std::vector<Problem>>
runFileCheck(const syntax::Command &command, const Text &checks, StringRef input, Range fallback) {
  llvm::FileCheckRequest request;
  if (llvm::Error error = readOptions(command, request))
    return error;
  std::vector<std::string> prefixes = syntax::prefixesOf(command);
  if (command.hasFlag("check-prefix") || command.hasFlag("check-prefixes"))
    request.CheckPrefixes.assign(prefixes.begin(), prefixes.end());

  Collector collector{checks, fallback};
  llvm::SourceMgr sources;
  sources.setDiagHandler(Collector::collect, &collector);
  llvm::FileCheck fileCheck(request);
  std::array<llvm::SmallString<0>, 2> storage;
  auto add = [&](StringRef text, StringRef name, llvm::SmallString<0> &out) {
    StringRef canonical =
        fileCheck.CanonicalizeFile(*llvm::MemoryBuffer::getMemBufferCopy(text), out);
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(canonical, name), {});
    return canonical;
  };

  // The library writes some complaints straight to standard error.
  StringRef complaint;
  if (!fileCheck.ValidateCheckPrefixes() ||
      fileCheck.readCheckFile(sources, add(checks.str(), checksName, storage[0])))
    complaint = "FileCheck finds no directive for a prefix, or the prefix is not valid";
  else if (input.empty() && !request.AllowEmptyInput)
    complaint = "FileCheck's input is empty";
  else if (!fileCheck.checkInput(sources, add(input, inputName, storage[1])))
    complaint = "FileCheck fails";
  if (!complaint.empty() && collector.failures.empty())
    collector.failures.push_back({fallback, Code::TestFailure, complaint.str()});
  return std::move(collector.failures);
}

} // namespace mlird::engine
