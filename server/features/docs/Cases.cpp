#include "features/docs/Cases.h"

#include "features/docs/Markdown.h"
#include "features/docs/Subject.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

/// The item of a list in a description that quotes a case, as in "- `up`: towards infinity".
std::string findBullet(const schema::Documented *entry, StringRef name) {
  std::string bare = ("`" + name + "`").str(), quoted = ("`\"" + name + "\"`").str(), found;
  for (StringRef line :
       llvm::split(entry ? StringRef(entry->documentation.description) : "", '\n')) {
    line = line.trim();
    bool isBullet = line.consume_front("- ") || line.consume_front("* ");
    if (!found.empty() && (isBullet || line.empty() || line.starts_with("```")))
      break;
    if (!found.empty() || (isBullet && (line.starts_with(bare) || line.contains(quoted))))
      found += (line + " ").str();
  }
  StringRef meaning = found;
  meaning.consume_front(bare);
  return tameMarkdown(meaning.ltrim(" :-"));
}

} // namespace

std::optional<WrittenCase> findCase(const schema::Index &schema, const schema::Documented *owner,
                                    const schema::Field &field, StringRef name) {
  const schema::Enum *definition = schema.find<schema::Enum>(field.enumName);
  const schema::EnumCase *chosen = definition ? definition->values.findCase(name) : nullptr;
  if (!chosen)
    std::tie(definition, chosen) = std::pair(nullptr, field.findCase(name));
  if (!chosen)
    return std::nullopt;
  std::string meaning = tameMarkdown(chosen->meaning);
  for (const schema::Documented *source :
       std::array<const schema::Documented *, 2>{definition, owner})
    if (meaning.empty())
      meaning = findBullet(source, name);
  return WrittenCase{&field, chosen, definition, meaning};
}

std::optional<WrittenCase> caseAt(const Snapshot &snapshot, const Item &item, const Token &token) {
  const schema::Field *field = fieldAt(snapshot, item, token);
  return field ? findCase(snapshot.schema(), snapshot.definitionOf(item), *field,
                          token.text.trim('"'))
               : std::nullopt;
}

std::optional<WrittenCase> guessCase(const Snapshot &snapshot, const Item &item,
                                     const Token &token) {
  const schema::Index &schema = snapshot.schema();
  std::vector<std::pair<const schema::Documented *, ArrayRef<schema::Field>>> owners;
  auto add = [&](const schema::Definition *definition, StringRef name) {
    if (definition)
      owners.emplace_back(definition, definition->attributes);
    if (const auto *dialect = schema.find<schema::Dialect>(name.split('.').first))
      owners.emplace_back(dialect, dialect->enums);
  };
  for (const Ref &ref : llvm::reverse(item.refs))
    if (ref.kind == RefKind::DialectName && item.rangeOf(ref).end <= token.begin)
      add(schema.find(ref.str()), ref.str().drop_front());
  add(snapshot.definitionOf(item), item.opName());
  for (auto [owner, fields] : owners)
    for (const schema::Field &field : fields)
      if (std::optional<WrittenCase> found = findCase(schema, owner, field, token.text.trim('"')))
        return found;
  return std::nullopt;
}

} // namespace mlird::features
