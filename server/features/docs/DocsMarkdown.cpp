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

std::string listCases(const schema::Field &field) {
  std::vector<std::string> names;
  for (const schema::EnumCase &each : ArrayRef(field.cases).take_front(maxListedCases))
    names.push_back(inlineCode(each.name));
  if (field.cases.size() > maxListedCases)
    names.push_back("and " + std::to_string(field.cases.size() - maxListedCases) + " more");
  return llvm::join(names, ", ");
}

/// A list of dozens of types is given by its name, or else by its start.
std::string describeConstraint(const schema::Field &field) {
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

void listFields(std::string &out, StringRef title, ArrayRef<schema::Field> fields) {
  if (fields.empty())
    return;
  out += ("\n**" + title + "**\n").str();
  for (const schema::Field &field : fields)
    out += "- " + describeField(field) + "\n";
}

std::string describeTrait(StringRef trait) { return inlineCode(withoutNamespaces(trait)); }

std::string whatIsNotChecked(const schema::Definition &op) {
  std::string syntax = op.format.empty() || op.hasCustomSyntax ? "its syntax, and "
                       : StringRef(op.format).contains("custom<")
                           ? "what its `custom<>` reads, and "
                           : "";
  return "Checked only by the project's compiler: " + syntax +
         "any verifier or constraint written in C++.";
}

/// The traits that decide what transformations may do, then those transformations.
std::string behaviourOf(const schema::Definition &op) {
  std::vector<std::string> facts;
  for (StringRef trait : {"Pure", "ConstantLike", "Commutative", "Terminator", "IsolatedFromAbove"})
    if (llvm::is_contained(op.traits, trait))
      facts.push_back(inlineCode(trait));
  if (!op.file.empty())
    facts.emplace_back(op.has(schema::Folds) ? "folds" : "no folder");
  facts.emplace_back(op.has(schema::Canonicalizes) ? "canonicalizes"
                                                   : "no canonicalization patterns");
  if (!op.has(schema::Foreign))
    facts.emplace_back(op.has(schema::Inlines) ? "can be inlined" : "cannot be inlined");
  return llvm::join(facts, " · ") + (op.has(schema::Foreign) ? "\n\n" + whatIsNotChecked(op) : "");
}

/// The first paragraph of a description says what a thing is for. The rest can be pages long, and
/// goes after the `details`.
std::string describe(const schema::Documented &record, StringRef title, StringRef facts,
                     StringRef details) {
  const schema::Documentation &written = record.documentation;
  std::string out = ("**" + title + "**").str();
  if (!written.summary.empty())
    out += ": " + escapeProse(written.summary);
  out += "\n" + facts.str();
  bool isProjects = llvm::sys::path::is_absolute(record.file);
  std::string description = isProjects ? tameMarkdown(written.description) : written.description;
  auto [lead, rest] = StringRef(description).split("\n\n");
  if (lead.contains("```") || lead.ends_with(":"))
    std::tie(lead, rest) = std::pair(StringRef(), StringRef(description));
  if (!lead.empty())
    out += "\n" + lead.str() + "\n";
  out += details;
  return rest.empty() ? out : out + "\n---\n\n" + rest.str() + "\n";
}

} // namespace

std::string describeField(const schema::Field &field) {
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

std::string describeDialect(const schema::Dialect &dialect) {
  return describe(dialect, inlineCode(dialect.name) + " dialect", "", "");
}

std::string describeDefinition(const schema::Definition &entry) {
  std::string facts, out;
  if (!entry.documentation.example.empty())
    facts += codeBlock(entry.documentation.example);
  // Not marked as MLIR: its `(...)?` and `type(x)` are a grammar, and do not parse.
  if (!entry.usage().empty())
    facts += "\nSyntax:\n" + codeBlock(docs::syntaxLineOf(entry).text, "text");
  if (entry.has(schema::IsOp))
    facts += behaviourOf(entry) + "\n";

  listFields(out, "Operands", entry.operands);
  listFields(out, entry.has(schema::IsOp) ? "Attributes" : "Parameters", entry.attributes);
  listFields(out, "Results", entry.results);
  listFields(out, "Regions", entry.regions);
  listFields(out, "Successors", entry.successors);
  if (!entry.rules.empty())
    out += "\n**Requires** that " + escapeProse(withoutCpp(llvm::join(entry.rules, "; "))) + "\n";
  if (!entry.traits.empty())
    out += "\n**Traits**: " + llvm::join(llvm::map_range(entry.traits, describeTrait), ", ") + "\n";
  return describe(entry, inlineCode(entry.name), facts, out);
}

} // namespace mlird::features
