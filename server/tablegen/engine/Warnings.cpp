#include "tablegen/engine/Warnings.h"

#include "dialect/schema/Format.h"
#include "dialect/schema/Merge.h"
#include "engine/analysis/Analysis.h"
#include "syntax/OpText.h"

namespace mlird::tablegen {
namespace {

using schema::Element;

/// The literal that an element starts with whenever it is printed; or empty.
StringRef firstLiteral(const Element &element) {
  const Element &first = element.kind == Element::Optional && !element.children.empty()
                             ? element.children.front()
                             : element;
  return first.kind == Element::Literal ? StringRef(first.text) : "";
}

/// A parser enters an optional group if its first literal is next. That is wrong where the group
/// was not printed, and what follows it starts with the same literal.
std::optional<Problem> findUnreadable(const Syntax &syntax, const Statement &record,
                                      const schema::Definition &definition) {
  std::vector<Element> format = schema::parseFormat(definition);
  ArrayRef<CodeToken> written = syntax.valueOf(record, "assemblyFormat");
  for (auto [index, group] : llvm::enumerate(format)) {
    StringRef literal =
        group.kind == Element::Optional && group.otherwise.empty() && !group.isImplied
            ? firstLiteral(group)
            : "";
    if (literal.empty() || index + 1 == format.size() ||
        firstLiteral(format[index + 1]) != literal || written.empty())
      continue;
    const Element &next = format[index + 1];
    auto hasKeyword = [](const Element &each) {
      return each.children.size() > 1 && each.children[1].kind == Element::Literal;
    };
    // Otherwise the text may be read as the first group's, and still mean the same.
    if (next.kind == Element::Optional && !hasKeyword(next) && !hasKeyword(group))
      continue;
    StringRef place = written.front().split('\n').first;
    if (size_t at = written.front().find(("(`" + literal + "`").str()); at != StringRef::npos)
      place = written.front().substr(at, literal.size() + 3);
    return Problem{
        syntax.rangeOf(place), Code::UnreadableFormat,
        "what this format prints without this group cannot be read back",
        "The parser takes the '" + literal.str() +
            "' that follows for the start of the group. Start the two with different words."};
  }
  return std::nullopt;
}

/// The insides of the blocks of MLIR in a description, unless they leave something out.
std::vector<StringRef> examplesIn(StringRef description) {
  std::vector<StringRef> examples;
  for (StringRef rest = description; !(rest = rest.split("```mlir").second).empty();)
    if (StringRef block = rest.split("```").first;
        !block.contains("...") && !block.contains("::=") && !block.contains("…"))
      examples.push_back(block);
  return examples;
}

/// An example's values have no definitions, so only the text of the op itself can be judged.
void addStale(const Syntax &syntax, StringRef example, StringRef op, engine::Analysis &analysis,
              std::vector<Problem> &problems) {
  analysis.open(example);
  for (const Problem &problem : analysis.verdict().problems) {
    const syntax::Item *item = analysis.tree().itemAt(problem.range.begin);
    if (problem.code != Code::Parse || !item || item->opName() != op || item->generic ||
        (item->next && item->next->doubtful))
      continue;
    Offset start = syntax.rangeOf(example).begin;
    problems.push_back({{start + problem.range.begin, start + problem.range.end},
                        Code::StaleExample,
                        "this example does not parse: " + problem.message});
    return;
  }
}

} // namespace

std::vector<Problem> findWarnings(const Syntax &syntax, StringRef path, schema::Records records,
                                  const engine::Environment &environment) {
  std::vector<Problem> problems;
  std::vector<std::pair<std::string, StringRef>> examples;
  for (const schema::Definition &definition : records.definitions) {
    const Statement *record = definition.file == path ? syntax.find(definition.record) : nullptr;
    if (!record)
      continue;
    if (std::optional<Problem> problem = findUnreadable(syntax, *record, definition))
      problems.push_back(std::move(*problem));
    // MLIR's own parser would judge an op of upstream's, and not this record.
    if (definition.has(schema::IsOp) && !definition.format.empty() &&
        !environment.schema.has(definition.name))
      for (const CodeToken &token : syntax.valueOf(*record, "description"))
        for (StringRef example : examplesIn(token))
          examples.emplace_back(definition.name, example);
  }
  if (examples.empty())
    return problems;
  records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    llvm::erase_if(list, [&](const Kind &each) { return environment.schema.has<Kind>(each.name); });
  });
  schema::Index extended = environment.schema.extendedBy(
      schema::Index::serialize(schema::matchWithRegistered(schema::merge(std::move(records)), {})));
  engine::Environment withRecords{environment.registry, extended, environment.addons,
                                  environment.scratchFolder};
  engine::Analysis analysis(withRecords);
  for (const auto &[op, example] : examples)
    addStale(syntax, example, op, analysis, problems);
  return problems;
}

} // namespace mlird::tablegen
