#include "features/docs/DocsMarkdown.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/docs/Markdown.h"
#include "features/docs/WithoutCpp.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

constexpr size_t maxListedCases = 16;

/// Summaries are plain text but for their backticks, and `vector<4xf32>` must not vanish as a tag.
std::string escapeProse(StringRef prose) {
  std::string line = prose.str();
  std::ranges::replace(line, '\n', ' ');
  return tameMarkdown(line);
}

std::string listCases(const docs::Field &field) {
  std::vector<std::string> names;
  for (const docs::EnumCase &each : ArrayRef(field.cases).take_front(maxListedCases))
    names.push_back(inlineCode(each.name));
  if (field.cases.size() > maxListedCases)
    names.push_back("and " + std::to_string(field.cases.size() - maxListedCases) + " more");
  return llvm::join(names, ", ");
}

/// A list of dozens of types is given by its name, or else by its start.
std::string describeConstraint(const docs::Field &field) {
  constexpr size_t maxAlternatives = 8, shownAlternatives = 3;
  std::string words = withoutCpp(field.constraint);
  llvm::SmallVector<StringRef> alternatives;
  StringRef(words).split(alternatives, " or ");
  if (alternatives.size() <= maxAlternatives)
    return escapeProse(words);
  std::string start =
      escapeProse(llvm::join(ArrayRef(alternatives).take_front(shownAlternatives), " or ")) +
      " or …";
  return field.constraintName.empty() ? start
                                      : inlineCode(field.constraintName) + " (" + start + ")";
}

void listFields(std::string &out, StringRef title, ArrayRef<docs::Field> fields) {
  if (fields.empty())
    return;
  out += ("\n**" + title + "**\n").str();
  for (const docs::Field &field : fields)
    out += "- " + describeField(field) + "\n";
}

std::string describeTrait(StringRef trait) { return inlineCode(withoutNamespaces(trait)); }

std::string whatIsNotChecked(const docs::Entry &op) {
  std::string syntax = op.format.empty() || op.hasCustomSyntax ? "its syntax, and "
                       : StringRef(op.format).contains("custom<")
                           ? "what its `custom<>` reads, and "
                           : "";
  return "Checked only by the project's `optTool`: " + syntax +
         "any verifier or constraint written in C++.";
}

/// The traits that decide what transformations may do, then those transformations.
std::string behaviourOf(const docs::Entry &op) {
  std::vector<std::string> facts;
  for (StringRef trait : {"Pure", "ConstantLike", "Commutative", "Terminator", "IsolatedFromAbove"})
    if (llvm::is_contained(op.traits, trait))
      facts.push_back(inlineCode(trait));
  if (!op.file.empty())
    facts.emplace_back(op.has(docs::Folds) ? "folds" : "no folder");
  facts.emplace_back(op.has(docs::Canonicalizes) ? "canonicalizes"
                                                 : "no canonicalization patterns");
  if (!op.has(docs::Foreign))
    facts.emplace_back(op.has(docs::Inlines) ? "can be inlined" : "cannot be inlined");
  return llvm::join(facts, " · ") + (op.has(docs::Foreign) ? "\n\n" + whatIsNotChecked(op) : "");
}

} // namespace

std::string describeField(const docs::Field &field) {
  std::string out = field.name.empty() ? "" : inlineCode(field.name) + ": ";
  // TableGen's own summary of an enum only lists its numbers, after a colon.
  bool listsNumbers = !field.cases.empty() && StringRef(field.constraint).contains(':');
  out += listsNumbers ? "one of" : describeConstraint(field);
  if (!field.signlessWidths.empty() && !StringRef(field.constraint).contains("signless") &&
      StringRef(field.constraint).contains_insensitive("integer"))
    out += " (integers are signless)";
  if (!field.cases.empty())
    out += ": " + listCases(field);
  if (std::string shown = readableDefault(field.defaultValue); !shown.empty())
    out += "; default " + inlineCode(shown);
  else if (field.optional)
    out += "; optional";
  return out;
}

std::string describeCase(const WrittenCase &written) {
  std::string name = inlineCode(written.chosen->name);
  return (written.meaning.empty() ? "" : "**" + name + "**: " + written.meaning + "\n\n") + name +
         " = " + std::to_string(written.chosen->value) + ", a case of " +
         describeField(*written.field) + "\n";
}

std::string describeEntry(const docs::Entry &entry) {
  StringRef name = entry.key;
  bool isDialect = name.consume_back(".");
  std::string out = "**" + inlineCode(name) + (isDialect ? " dialect**" : "**");
  if (!entry.summary.empty())
    out += ": " + escapeProse(entry.summary);
  out += "\n";
  if (!entry.example.empty())
    out += codeBlock(entry.example);
  // Not marked as MLIR: its `(...)?` and `type(x)` are a grammar, and do not parse.
  if (!entry.usage().empty())
    out += "\nSyntax:\n" + codeBlock(docs::syntaxLineOf(entry).text, "text");
  if (entry.has(docs::IsOp))
    out += behaviourOf(entry) + "\n";

  // The first paragraph says what it is for. The rest can be pages long, and goes last.
  bool isProjects = llvm::sys::path::is_absolute(entry.file);
  std::string description = isProjects ? tameMarkdown(entry.description) : entry.description;
  auto [lead, rest] = StringRef(description).split("\n\n");
  if (lead.contains("```") || lead.ends_with(":"))
    std::tie(lead, rest) = std::pair(StringRef(), StringRef(description));
  if (!lead.empty())
    out += "\n" + lead.str() + "\n";
  listFields(out, "Operands", entry.operands);
  if (!isDialect)
    listFields(out, entry.has(docs::IsOp) ? "Attributes" : "Parameters", entry.attributes);
  listFields(out, "Results", entry.results);
  listFields(out, "Regions", entry.regions);
  listFields(out, "Successors", entry.successors);
  if (!entry.rules.empty())
    out += "\n**Requires** that " + escapeProse(withoutCpp(llvm::join(entry.rules, "; "))) + "\n";
  if (!entry.traits.empty())
    out += "\n**Traits**: " + llvm::join(llvm::map_range(entry.traits, describeTrait), ", ") + "\n";
  if (!rest.empty())
    out += "\n---\n\n" + rest.str() + "\n";
  return out;
}

} // namespace mlird::features
