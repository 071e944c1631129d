#include "syntax/lit/Expected.h"

#include "syntax/lit/PassFlags.h"
#include "llvm/Support/Regex.h"

namespace mlird::syntax {

bool Expected::matches(StringRef message) const {
  if (!isRegex)
    return message.contains(text);
  std::string pattern;
  for (StringRef rest = text; !rest.empty();) {
    auto [literal, after] = rest.split("{{");
    auto [regex, next] = after.split("}}");
    pattern += llvm::Regex::escape(literal) + (regex.empty() ? "" : "(" + regex.str() + ")");
    rest = next;
  }
  return llvm::Regex(pattern).match(message);
}

static ArrayRef<Range> directivesIn(const Tree &tree, Range range) {
  return {llvm::lower_bound(tree.runDirectives(), Range{range.begin, 0}),
          llvm::lower_bound(tree.runDirectives(), Range{range.end, 0})};
}

bool hasExpected(const Tree &tree, Range range) {
  return llvm::any_of(directivesIn(tree, range), [&](Range comment) {
    return tree.text().view(comment).contains("expected-");
  });
}

std::vector<Expected> findExpected(const Tree &tree, Range range) {
  static const llvm::Regex form("expected-(error|note|remark|warning)(-re)? "
                                "*(@([+-][0-9]+|above|below|unknown))? *\\{\\{(.*)\\}\\}$");
  const Text &text = tree.text();
  std::vector<Expected> found;
  std::vector<std::string> directions;
  for (Range comment : directivesIn(tree, range)) {
    StringRef written = text.view(comment).rtrim();
    llvm::SmallVector<StringRef, 6> parts;
    if (!written.contains("expected-") || !form.match(written, &parts))
      continue;
    auto rangeOf = [&](StringRef part) {
      Offset begin = comment.begin + (part.data() - written.data());
      return Range{begin, static_cast<Offset>(begin + part.size())};
    };
    found.push_back({rangeOf(parts[0]), rangeOf(parts[5]), parts[1].str(), parts[5].str(),
                     !parts[2].empty(), text.lineOf(comment.begin)});
    directions.push_back(parts[4].str());
  }

  // `@above` and `@below` mean the nearest line that has no expectation itself.
  std::vector<uint32_t> lines;
  for (const Expected &expected : found)
    lines.push_back(*expected.line);
  for (auto [expected, direction] : llvm::zip(found, directions)) {
    int step = direction == "below" ? 1 : direction == "above" ? -1 : 0, distance = 0;
    while (step != 0 && llvm::binary_search(lines, *expected.line))
      *expected.line += step;
    if (direction == "unknown")
      expected.line.reset();
    else if (!StringRef(direction).ltrim('+').getAsInteger(10, distance))
      *expected.line += distance;
  }
  return found;
}

bool mayVerifyDiagnostics(const Tree &tree) {
  std::vector<RunLine> lines = findRunLines(tree);
  return lines.empty() || llvm::any_of(lines, [](const RunLine &line) {
           return line.mayHaveFlag("verify-diagnostics");
         });
}

bool expectsOnlyFromVerifier(const Tree &tree, StringRef judge) {
  std::vector<RunLine> lines = findRunLines(tree);
  bool verifies = lines.empty();
  for (const RunLine &line : lines) {
    for (const Command &command : line.commands) {
      if (!command.hasFlag("verify-diagnostics"))
        continue;
      // A project's tool has verifiers of its own, even for attributes on upstream's ops.
      if (!(command.tool().starts_with(judge) || judge.starts_with(command.tool())) ||
          line.isOpaque || !readPassFlags(line.commands).pipeline.empty())
        return false;
      verifies = true;
    }
  }
  return verifies;
}

bool wantsNotesExpected(const Tree &tree) {
  for (const RunLine &line : findRunLines(tree))
    for (const Command &command : line.commands)
      if (command.hasFlag("verify-diagnostics") && !command.negated &&
          !llvm::is_contained(command.valuesOf("verify-diagnostics"), "only-expected"))
        return true;
  return false;
}

} // namespace mlird::syntax
