#include "features/Hover.h"

#include "features/Resources.h"
#include "features/docs/DocsMarkdown.h"
#include "features/docs/Markdown.h"
#include "features/docs/Subject.h"
#include "features/passes/OnRunLines.h"
#include "features/workspace/Links.h"
#include "syntax/OpText.h"
#include "syntax/lit/CheckedNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::features {
namespace {

std::string describeRole(const schema::Definition &op, const schema::Field &field, StringRef kind) {
  return (kind + " of " + inlineCode(op.name) + ", " + describeField(field) + "\n").str();
}

std::string describeValue(const Snapshot &snapshot, Occurrence occurrence,
                          engine::ValueFacts facts) {
  Occurrence definition = syntax::resolve(occurrence);
  std::string name = occurrence.ref->str().str();
  if (definition != occurrence && facts.types.size() > 1 &&
      occurrence.ref->number < facts.types.size()) {
    name += "#" + std::to_string(occurrence.ref->number);
    facts.types = {facts.types[occurrence.ref->number]};
  }
  std::string shown = facts.types.empty() ? name : name + ": " + llvm::join(facts.types, ", ");
  if (!facts.constant.empty())
    shown += " = " + facts.constant;
  std::string out = definition || !facts.types.empty() ? codeBlock(shown) : "";
  if (!facts.range.empty())
    facts.remarks.insert(facts.remarks.begin(), "Within " + facts.range + ".");
  if (!facts.remarks.empty())
    out += llvm::join(facts.remarks, " ") + "\n\n";

  const schema::Definition *op = snapshot.definitionOf(*occurrence.item);
  if (op && definition != occurrence) {
    auto named = llvm::find_if(
        op->operands, [&](const schema::Field &field) { return field.name == facts.role; });
    const schema::Field *field =
        named != op->operands.end()
            ? &*named
            : fieldByFormat(snapshot, *occurrence.item, occurrence.range().begin,
                            schema::Element::Operand);
    if (field)
      out += describeRole(*op, *field, "Operand");
  }
  if (definition && (definition.item != occurrence.item || facts.types.empty()))
    out += "\nDefined on line " +
           std::to_string(snapshot.text().lineOf(definition.range().begin) + 1) + ":\n" +
           codeBlock(headline(snapshot.text(), *definition.item));
  return out;
}

std::string describeResource(const Snapshot &snapshot, StringRef key, const Resource &resource) {
  std::string out = "Resource " + inlineCode(key) + ": ";
  if (resource.key.empty())
    return out + "this file has no data for it\n";
  return out + llvm::formatv("{0} bytes, aligned to {1}, on line {2}\n", resource.bytes,
                             resource.alignment, snapshot.text().lineOf(resource.key.begin) + 1)
                   .str();
}

/// What a project's compiler has made of an op that the engine cannot parse.
std::string describeUnderstood(const CompilerVerdict &verdict, const Item &op) {
  const engine::Understood *understood = verdict.understoodAt(op.nameRange().begin);
  std::string compiler = inlineCode(verdict.how.compiler.name);
  if (!understood)
    return op.traits().known ? "" : inlineCode(op.opName()) + " is left to " + compiler + ".\n";
  std::string out = inlineCode(understood->op) + ", as " + compiler + " reads it";
  if (understood->types.empty() && understood->attributes.empty())
    return out + ", has no results and no attributes.\n";
  out += ":\n";
  if (!understood->types.empty())
    out += "\n**Results**\n" + codeBlock(llvm::join(understood->types, "\n"));
  if (!understood->attributes.empty())
    out += "\n**Attributes**\n" + codeBlock(llvm::join(understood->attributes, "\n"));
  return out;
}

std::string describeToken(const Revision &revision, const Item &item, const Token &token,
                          Offset offset) {
  const Snapshot &snapshot = revision.snapshot();
  const schema::Definition *entry = definitionAt(snapshot, item, token);
  const schema::Dialect *dialect = dialectAt(snapshot, item, token);
  std::string described = entry     ? describeDefinition(*entry)
                          : dialect ? describeDialect(*dialect)
                                    : "";
  if (item.name && token.range() == item.nameRange()) {
    std::string out = described;
    if (const CompilerVerdict *verdict = revision.compilerVerdict();
        verdict && !verdict->failure && (!item.traits().known || item.traits().foreign))
      if (std::string read = describeUnderstood(*verdict, item); !read.empty())
        out += (out.empty() ? "" : "\n---\n\n") + read;
    if (out.empty() && item.opName().contains('.'))
      out = inlineCode(item.opName()) + " is an op of a dialect that mlird does not know.\n";
    StringRef prefix = token.text.ltrim('"').split('.').first;
    if (dialect && entry && token.text.contains('.') && offset <= token.begin + prefix.size())
      out += "\n---\n\n" + describeDialect(*dialect);
    return out;
  }
  if (!token.is(TokenKind::Word, TokenKind::Number, TokenKind::String, TokenKind::Hash,
                TokenKind::Bang))
    return "";
  if (std::optional<Resource> resource = resourceAt(snapshot, item, token))
    return describeResource(snapshot, token.text, *resource);
  std::optional<WrittenCase> written = caseAt(snapshot, item, token);
  if (!written && described.empty())
    written = guessCase(snapshot, item, token);
  if (written)
    return describeCase(*written);
  const schema::Field *field = attributeAt(snapshot, item, token);
  std::string out = field ? describeRole(*snapshot.definitionOf(item), *field, "Attribute") : "";
  return out + (field && !described.empty() ? "\n" : "") + described;
}

/// What is known of a loop's counter, which is the first argument that its text names.
Task<std::string> describeTrips(const Revision &revision, const Item &op) {
  const schema::Definition *entry = revision.snapshot().definitionOf(op);
  const Ref *counter = llvm::find_if(
      op.refs, [&](const Ref &ref) { return ref.isValue() && ref.kind != RefKind::Result; });
  if (!entry || !entry->hasTrait("LoopLikeOpInterface") || counter == op.refs.end())
    co_return "";
  engine::Inspect request{.offsets = {op.rangeOf(*counter).begin}, .remarks = true};
  std::vector<engine::ValueFacts> facts = co_await revision.inspect(request);
  co_return facts.front().remarks.empty()
      ? ""
      : inlineCode(counter->str()) + ": " + llvm::join(facts.front().remarks, " ") + "\n\n---\n\n";
}

Task<std::optional<Hover>> describeAt(const Revision &revision, Offset offset,
                                      const Addons &addons) {
  const Snapshot &snapshot = revision.snapshot();
  if (std::optional<Hover> pass = co_await hoverOverPass(revision, offset))
    co_return pass;
  if (std::optional<syntax::CheckedName> checked = syntax::checkedNameAt(snapshot.text(), offset)) {
    const schema::Definition *definition = snapshot.schema().find(checked->name);
    co_return definition ? std::optional(Hover{checked->range, describeDefinition(*definition)})
                         : std::nullopt;
  }
  const Item *item = snapshot.tree().itemAt(offset);
  if (!item)
    co_return std::nullopt;
  Hover found;
  Occurrence occurrence = syntax::occurrenceAt(snapshot.tree(), offset);
  if (!occurrence || occurrence.ref->kind == RefKind::DialectName) {
    Token token = syntax::tokenAt(snapshot.text(), offset);
    found = {token.range(), describeToken(revision, *item, token, offset)};
    if (token.range() == item->nameRange())
      found.markdown = co_await describeTrips(revision, *item) + found.markdown;
    if (token.range() == item->nameRange() || token.is(TokenKind::Number))
      for (auto describe : addons.opDescribers)
        if (std::string section = co_await describe(revision, *item); !section.empty())
          found.markdown = section + "---\n\n" + found.markdown;
  } else if (occurrence.ref->isValue()) {
    engine::Inspect request{
        .offsets = {occurrence.range().begin}, .constants = true, .remarks = true};
    auto facts = co_await revision.inspect(request);
    found = {occurrence.range(), describeValue(snapshot, occurrence, facts.front())};
  } else if (Occurrence definition = syntax::resolve(occurrence)) {
    found = {occurrence.range(), codeBlock(headline(snapshot.text(), *definition.item))};
  }
  co_return found.markdown.empty() ? std::nullopt : std::optional(found);
}

} // namespace

Task<std::optional<Hover>> hover(const Revision &revision, Offset offset, const Addons &addons) {
  const Snapshot &snapshot = revision.snapshot();
  std::optional<Hover> found = co_await describeAt(revision, offset, addons);
  std::optional<NamedSubject> named = found && !snapshot.project()->recordTimes.empty()
                                          ? subjectAt(snapshot, offset)
                                          : std::nullopt;
  // They come first, since a long description would hide them.
  std::string links;
  if (named)
    links = co_await linksOf(snapshot.project(), *named);
  if (!links.empty())
    found->markdown.insert(0, links + "\n---\n\n");
  co_return found;
}

} // namespace mlird::features
