#include "engine/lit/CheckedOutput.h"

#include "syntax/lit/Checks.h"
#include "text/Diff.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine::lit {
namespace {

using llvm::FileCheckDiag;

llvm::FileCheckRequest readOptions(ArrayRef<std::string> arguments) {
  llvm::FileCheckRequest request;
  const llvm::StringMap<bool *> switches{
      {"strict-whitespace", &request.NoCanonicalizeWhiteSpace},
      {"allow-empty", &request.AllowEmptyInput},
      {"allow-unused-prefixes", &request.AllowUnusedPrefixes},
      {"match-full-lines", &request.MatchFullLines},
      {"ignore-case", &request.IgnoreCase},
      {"enable-var-scope", &request.EnableVarScope},
      {"allow-deprecated-dag-overlap", &request.AllowDeprecatedDagOverlap}};
  for (size_t index = 0; index < arguments.size(); ++index) {
    StringRef word = arguments[index];
    auto [flag, value] = word.ltrim('-').split('=');
    StringRef given =
        word.contains('=') || index + 1 == arguments.size() ? value : arguments[index + 1];
    if (word.consume_front("-D"))
      request.GlobalDefines.push_back(word);
    else if (bool *option = word.starts_with("-") ? switches.lookup(flag) : nullptr)
      *option = value != "false" && value != "0";
    else if (flag == "implicit-check-not")
      request.ImplicitCheckNot.push_back(given);
    else if (flag == "comment-prefixes")
      llvm::append_range(request.CommentPrefixes, llvm::split(given, ','));
  }
  return request;
}

std::string canonical(const llvm::FileCheckRequest &options, StringRef text) {
  llvm::SmallString<0> storage;
  return llvm::FileCheck(options)
      .CanonicalizeFile(*llvm::MemoryBuffer::getMemBufferCopy(text), storage)
      .str();
}

void record(const FileCheckDiag &said, const Text &output, Match &match) {
  Range range{output.offsetOf({said.InputStartLine - 1, said.InputStartCol - 1}, Encoding::Utf8),
              output.offsetOf({said.InputEndLine - 1, said.InputEndCol - 1}, Encoding::Utf8)};
  if (StringRef note = said.Note; !note.empty()) {
    if (note.consume_front("captured var "))
      match.captures.emplace_back(note.trim('"'), output.slice(range));
    if (said.MatchTy != FileCheckDiag::MatchNoneForInvalidPattern)
      return;
  }
  switch (said.MatchTy) {
  case FileCheckDiag::MatchFoundAndExpected:
    match.outcome = Match::Found;
    match.range =
        match.count++ > 0 && said.CheckTy.getCount() > 1 ? match.range.joinedWith(range) : range;
    return;
  case FileCheckDiag::MatchFoundButDiscarded:
  case FileCheckDiag::MatchFuzzy:
    return;
  case FileCheckDiag::MatchNoneAndExcluded:
    match.outcome = Match::Absent;
    break;
  case FileCheckDiag::MatchFoundButExcluded:
    match.outcome = Match::Forbidden;
    break;
  default:
    match.outcome = Match::Missing;
  }
  match.range = range;
}

} // namespace

Lines linesOf(StringRef text) {
  std::vector<StringRef> lines = splitLines(text);
  return {lines.begin(), lines.end()};
}

CheckedOutput::CheckedOutput(const FileCheckUse &use)
    : use(use), prefixes(syntax::prefixesOf({use.arguments})),
      commentPrefixes(syntax::commentPrefixesOf({use.arguments})),
      options(readOptions(use.arguments)), input(canonical(options, use.input.value_or(""))),
      text(input) {}

struct CheckedOutput::Attempt {
  bool passes = false;
  Matches matches;
  std::optional<uint32_t> rejected;
};

CheckedOutput::Attempt CheckedOutput::run(const Lines &lines, bool isLenient) const {
  Attempt attempt;
  for (auto [number, line] : llvm::enumerate(lines))
    // The library ends the process on some of these.
    if (std::optional<Directive> directive = directiveIn(line))
      for (const syntax::PatternPart &part : syntax::splitPattern(*directive))
        if (part.kind == syntax::PatternPart::Unclosed)
          return {.rejected = number};

  llvm::FileCheckRequest request = options;
  request.CheckPrefixes.assign(prefixes.begin(), prefixes.end());
  request.Verbose = request.VerboseVerbose = isLenient;
  request.AllowUnusedPrefixes |= isLenient;
  if (isLenient)
    request.ImplicitCheckNot.clear();
  llvm::SourceMgr sources;
  int complainedOf = 0;
  sources.setDiagHandler([](const llvm::SMDiagnostic &said,
                            void *line) { *static_cast<int *>(line) = said.getLineNo(); },
                         &complainedOf);
  std::string checks = canonical(options, llvm::join(lines, ""));
  for (StringRef buffer : {StringRef(checks), StringRef(input)})
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(buffer), {});

  llvm::FileCheck fileCheck(request);
  if (!fileCheck.ValidateCheckPrefixes() || fileCheck.readCheckFile(sources, checks))
    return {.rejected = complainedOf > 0 ? std::optional(complainedOf - 1) : std::nullopt};
  std::vector<FileCheckDiag> all;
  attempt.passes = fileCheck.checkInput(sources, input, isLenient ? &all : nullptr) &&
                   (!input.empty() || options.AllowEmptyInput);
  for (const FileCheckDiag &said : all)
    if (said.CheckTy != llvm::Check::CheckEOF)
      record(said, text, attempt.matches[sources.FindLineNumber(said.CheckLoc) - 1]);
  return attempt;
}

bool CheckedOutput::passes(const Lines &lines) const { return run(lines, false).passes; }

std::optional<Offset> CheckedOutput::anchorOf(const Directive &directive) const {
  if (directive.kind != CheckKind::Plain || !directive.pattern.contains('@'))
    return std::nullopt;
  StringRef start = syntax::splitPattern(directive).front().written.trim();
  if (!start.contains('@') || start.ends_with('@'))
    return std::nullopt;
  std::string wanted = canonical(options, start);
  size_t at = input.find(wanted);
  return at == std::string::npos || input.find(wanted, at + 1) != std::string::npos
             ? std::nullopt
             : std::optional<Offset>(at);
}

Matches CheckedOutput::match(const Lines &lines) const {
  Matches matches = run(lines, true).matches, kept;
  std::map<uint32_t, Offset> anchors;
  for (auto [number, line] : llvm::enumerate(lines))
    if (std::optional<Directive> directive = directiveIn(line))
      if (std::optional<Offset> at = anchorOf(*directive))
        anchors[number] = *at;
  Offset after = 0;
  bool hasStrayed = false;
  for (auto &[line, each] : matches) {
    std::optional<Directive> directive = directiveIn(lines[line]);
    CheckKind kind = directive ? directive->kind : CheckKind::Plain;
    if ((hasStrayed &= kind != CheckKind::Label))
      continue;
    auto anchor = anchors.upper_bound(line);
    if (kind != CheckKind::Label && anchor != anchors.end() && anchor->second >= after) {
      hasStrayed = each.outcome == Match::Found && each.range.end > anchor->second;
      if (hasStrayed)
        each = {Match::Missing, {after, anchor->second}};
      else if (each.outcome == Match::Missing)
        each.range = {std::min(each.range.begin, anchor->second),
                      std::min(each.range.end, anchor->second)};
    }
    if (each.outcome == Match::Found && kind != CheckKind::Dag)
      after = each.range.end;
    kept[line] = std::move(each);
  }
  return kept;
}

std::optional<uint32_t> CheckedOutput::findRejected(const Lines &lines) const {
  return run(lines, true).rejected;
}

std::vector<uint32_t> CheckedOutput::mask(Lines &lines, uint32_t line) const {
  CheckKind kind = directiveIn(lines[line])->kind;
  std::vector<uint32_t> followers;
  lines[line] = "\n";
  while (kind != CheckKind::Not && kind != CheckKind::Dag && ++line < lines.size()) {
    std::optional<Directive> next = directiveIn(lines[line]);
    if (!next)
      continue;
    // Without their label, its directives would match in any function.
    if (kind == CheckKind::Label ? next->kind != CheckKind::Label
                                 : next->kind == CheckKind::Empty) {
      lines[line] = "\n";
      followers.push_back(line);
      continue;
    }
    if (next->isChained())
      lines[line].replace(next->name.data() - lines[line].data(), next->name.size(),
                          next->prefix.str());
    break;
  }
  return followers;
}

Matches CheckedOutput::matchAll(Lines lines) const {
  Matches failed;
  for (;;) {
    Matches matches = match(lines);
    size_t before = failed.size();
    for (const auto &[line, each] : matches)
      if (each.fails() && directiveIn(lines[line])) {
        failed[line] = each;
        for (uint32_t follower : mask(lines, line))
          failed[follower] = {};
      }
    if (failed.size() == before) {
      failed.merge(matches);
      return failed;
    }
  }
}

} // namespace mlird::engine::lit
