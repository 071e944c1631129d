#include "features/lit/WriteChecks.h"

#include "engine/api/Vocabulary.h"
#include "features/lit/OwnDirectives.h"
#include "features/preview/Preview.h"
#include "features/preview/Scope.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

/// The rest of a longer line is a constant that nobody wants to read.
constexpr size_t maxPatternBytes = 600;

std::optional<syntax::RunLine> findCheckedRun(const Snapshot &snapshot) {
  for (const syntax::RunLine &line : syntax::findRunLines(snapshot.tree())) {
    auto printsPlainly = [](const syntax::Command &command) {
      return command.isOpt() && command.piped && !command.negated &&
             llvm::none_of(command.words,
                           [](StringRef word) { return word.contains("mlir-print-"); });
    };
    if (line.commands.size() > 1 && line.commands.back().isFileCheck() &&
        llvm::all_of(ArrayRef(line.commands).drop_back(), printsPlainly))
      return line;
  }
  return std::nullopt;
}

/// Keeps FileCheck from reading brackets and braces as its own.
std::string escape(StringRef literal) {
  std::string out;
  for (auto [index, c] : llvm::enumerate(literal)) {
    bool doubles = (c == '[' || c == '{') && index + 1 < literal.size() && literal[index + 1] == c;
    out += doubles ? std::string("{{\\") + c + "}}" : std::string(1, c);
  }
  return out;
}

/// The pattern for a stretch of one line of the output, with a variable for each value.
std::string patternOf(const syntax::Tree &output, Range range) {
  std::string pattern;
  for (const Token &token : syntax::tokenize(output.text(), range)) {
    Occurrence name = token.is(TokenKind::Value, TokenKind::Hash, TokenKind::Bang)
                          ? syntax::occurrenceAt(output, token.begin + 1)
                          : Occurrence();
    Occurrence definition =
        name && name.range() == token.range() ? syntax::resolve(name) : Occurrence();
    if (token.end() - range.begin > maxPatternBytes)
      return pattern + escape(output.text().view({range.begin, token.begin}));
    if (!definition)
      continue;
    pattern += escape(output.text().view({range.begin, token.begin + 1}));
    range.begin = token.end();
    std::string variable =
        (llvm::isDigit(token.text[1]) ? "V" : "") + token.text.drop_front().upper();
    std::ranges::replace_if(variable, [](char c) { return !llvm::isAlnum(c); }, '_');
    // An alias's number depends on the rest of the file.
    pattern += !token.is(TokenKind::Value)
                   ? "{{[a-zA-Z0-9_]+}}"
                   : "[[" + variable + (definition == name ? ":[^ ,:]+]]" : "]]");
  }
  std::vector<Token> tail = syntax::tokenize(output.text(), range);
  return pattern +
         escape(output.text().view({range.begin, tail.empty() ? range.begin : tail.back().end()}));
}

std::vector<std::string> directivesFor(const syntax::Tree &output, const Item &function,
                                       StringRef prefix) {
  const Text &text = output.text();
  uint32_t first = text.lineOf(function.begin());
  Offset nameEnd = function.rangeOf(*function.symbol()).end;
  nameEnd += text.pageFrom(nameEnd).starts_with("(");
  std::vector<std::string> lines{
      (prefix + "-LABEL: " + escape(text.view({function.nameRange().begin, nameEnd}))).str()};
  if (std::string rest = patternOf(output, {nameEnd, text.lineRange(first).end});
      !StringRef(rest).trim().empty())
    lines.push_back((prefix + "-SAME:    " + StringRef(rest).ltrim()).str());
  bool adjacent = true;
  for (uint32_t line = first + 1; line <= text.lineOf(function.range().end); ++line) {
    Range range = text.lineRange(line);
    range.begin +=
        std::min(text.indentAt(range.begin).size(), text.indentAt(function.begin()).size());
    std::string pattern = patternOf(output, range);
    if (!pattern.empty())
      lines.push_back((prefix + (adjacent ? "-NEXT:  " : ":       ") + pattern).str());
    adjacent = !pattern.empty();
  }
  return lines;
}

/// A use outside `directives` of a variable that they define; or null.
const syntax::CheckVariable *findSharedVariable(const syntax::Checks &checks,
                                                ArrayRef<syntax::CheckDirective> directives) {
  auto isAmong = [&](const syntax::CheckVariable &variable) {
    return llvm::any_of(directives, [&](const syntax::CheckDirective &each) {
      return each.comment.covers(variable.range);
    });
  };
  for (auto [index, variable] : llvm::enumerate(checks.variables))
    if (std::optional<size_t> definition = checks.definitionOf(index);
        definition && isAmong(checks.variables[*definition]) && !isAmong(variable))
      return &variable;
  return nullptr;
}

} // namespace

const Item *functionToCheck(const Snapshot &snapshot, Range range) {
  const Item *function = scopeOf(snapshot, range).focus;
  return function && function->symbol() && !function->traits().symbolTable &&
                 findCheckedRun(snapshot)
             ? function
             : nullptr;
}

Task<llvm::Expected<std::vector<Edit>>> writeChecks(const Revision &revision, Range range) {
  const Snapshot &snapshot = revision.snapshot();
  const Item *function = functionToCheck(snapshot, range);
  if (!function)
    co_return llvm::createStringError("there is no function here that a RUN line checks");
  syntax::RunLine run = *findCheckedRun(snapshot);
  PreviewRequest request{.kind = TransformKind::Pipeline,
                         .range = range,
                         .pipeline = run.pipeline(),
                         .wholeChunk = true,
                         .keepNames = false};
  Preview preview = co_await runPreview(revision, request);
  if (!preview.error.empty())
    co_return llvm::createStringError(preview.error);
  syntax::Tree output(preview.after.text, engine::vocabularyOf(snapshot.docs()));
  const Item *result = nullptr;
  output.walk([&](const Item &item) {
    if (!result && item.symbol() && item.symbol()->str() == function->symbol()->str() &&
        !item.traits().symbolTable)
      result = &item;
    return !result;
  });
  if (!result)
    co_return llvm::createStringError("the passes remove or rename this function");

  const Text &text = snapshot.text();
  std::string prefix = syntax::prefixesOf(run.commands.back()).front();
  Offset lineStart = text.lineAround(function->begin()).begin;
  Edit insertion{{lineStart, lineStart}};
  for (const std::string &line : directivesFor(output, *result, prefix))
    insertion.text += (text.indentAt(lineStart) + "// " + line + text.lineBreak()).str();

  syntax::Checks checks(snapshot.tree());
  std::vector<syntax::CheckDirective> old = findOwnDirectives(text, checks, *function, prefix);
  if (const syntax::CheckVariable *shared = findSharedVariable(checks, old))
    co_return llvm::createStringError(
        "line " + llvm::Twine(text.lineOf(shared->range.begin) + 1) + " uses [[" + shared->name +
        "]], which this function's checks define; move that definition above their label");
  std::vector<Edit> edits{insertion};
  for (const syntax::CheckDirective &each : old) {
    uint32_t line = text.lineOf(each.comment.begin);
    bool alone =
        text.lineRange(line).begin + text.indentAt(each.comment.begin).size() == each.comment.begin;
    edits.push_back(
        {alone ? Range{text.lineRange(line).begin, text.lineRange(line + 1).begin} : each.comment,
         ""});
  }
  co_return edits;
}

} // namespace mlird::features
