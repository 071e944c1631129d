#include "features/docs/Cases.h"

#include "features/docs/Markdown.h"
#include "features/docs/Subject.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

/// The item of a list in a description that quotes a case, as in "- `up`: towards infinity".
std::string findBullet(const docs::Entry *entry, StringRef name) {
  std::string bare = ("`" + name + "`").str(), quoted = ("`\"" + name + "\"`").str(), found;
  for (StringRef line : llvm::split(entry ? StringRef(entry->description) : "", '\n')) {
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

std::optional<WrittenCase> findCase(const docs::Index &docs, const docs::Entry *owner,
                                    const docs::Field &field, StringRef name) {
  const docs::Entry *definition = docs.find(field.enumKey);
  const docs::EnumCase *chosen =
      definition ? definition->attributes.front().findCase(name) : nullptr;
  if (!chosen)
    std::tie(definition, chosen) = std::pair(nullptr, field.findCase(name));
  if (!chosen)
    return std::nullopt;
  std::string meaning = tameMarkdown(chosen->meaning);
  for (const docs::Entry *source : {definition, owner})
    if (meaning.empty())
      meaning = findBullet(source, name);
  return WrittenCase{&field, chosen, definition, meaning};
}

std::optional<WrittenCase> caseAt(const Snapshot &snapshot, const Item &item, const Token &token) {
  const docs::Field *field = fieldAt(snapshot, item, token);
  return field ? findCase(snapshot.docs(), snapshot.docsOf(item), *field, token.text.trim('"'))
               : std::nullopt;
}

std::optional<WrittenCase> guessCase(const Snapshot &snapshot, const Item &item,
                                     const Token &token) {
  const docs::Index &docs = snapshot.docs();
  std::vector<const docs::Entry *> owners;
  for (const Ref &ref : llvm::reverse(item.refs))
    if (ref.kind == RefKind::DialectName && item.rangeOf(ref).end <= token.begin)
      llvm::append_values(owners, docs.find(ref.str()),
                          docs.findDialect(ref.str().drop_front().split('.').first));
  llvm::append_values(owners, snapshot.docsOf(item),
                      docs.findDialect(item.opName().split('.').first));
  for (const docs::Entry *owner : owners)
    for (const docs::Field &field : owner ? ArrayRef(owner->attributes) : ArrayRef<docs::Field>())
      if (std::optional<WrittenCase> found = findCase(docs, owner, field, token.text.trim('"')))
        return found;
  return std::nullopt;
}

} // namespace mlird::features
