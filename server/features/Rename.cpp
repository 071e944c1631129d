#include "features/Rename.h"

#include "features/lit/CheckVariables.h"
#include "syntax/OpText.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

bool isValid(const Ref &ref, StringRef name) {
  static const llvm::Regex suffix("^([0-9]+|[A-Za-z$._-][A-Za-z0-9$._-]*)$"),
      symbol("^([^\"\\\\\r\n]|\\\\([\"\\\\nt]|[0-9A-Fa-f]{2}))+$");
  if (ref.isSymbol())
    return symbol.match(name);
  // A dot would make an alias a dialect's name.
  return suffix.match(name) && !(ref.kind == RefKind::AliasDefinition && name.contains('.'));
}

/// Another value of that name which would be redefined, or would capture or lose a use.
Occurrence findValueClash(Occurrence definition, syntax::Name name) {
  if (Occurrence earlier = syntax::findEarlierValue(name, *definition.item))
    return earlier;
  bool isArgument =
      definition.item->kind == ItemKind::Op && definition.ref->kind != RefKind::Result;
  Offset firstUse = syntax::findOccurrences(definition).front().range().begin;
  Occurrence clash;
  (isArgument ? definition.item : definition.item->parent())->walk([&](Item &item) {
    for (const Ref &ref : item.refs) {
      Occurrence other = ref.name == name ? syntax::resolve({&item, &ref}) : Occurrence();
      if (ref.name != name ||
          (isArgument && other.item == definition.item && other.ref->kind == RefKind::Result))
        continue;
      // The names of a region are forgotten at its end.
      bool isForgotten =
          other && (other.ref->kind != RefKind::Result && other.item->kind == ItemKind::Op
                        ? other.item->range().end
                        : other.item->region()->range().end) < firstUse;
      if (!isForgotten && (&item != definition.item->parent() || other))
        clash = other ? other : Occurrence{&item, &ref};
    }
    return !clash;
  });
  return clash;
}

Occurrence findClash(Occurrence definition, ArrayRef<Occurrence> occurrences, syntax::Name name) {
  if (definition.ref->isValue())
    return findValueClash(definition, name);
  if (Occurrence sibling = syntax::findIn(*definition.item->region(), name);
      sibling || !definition.ref->isSymbol())
    return sibling;
  for (Occurrence use : occurrences)
    if (Occurrence nearer =
            use.ref->kind == RefKind::Symbol ? syntax::findSymbol(name, *use.item) : Occurrence())
      if (nearer.item->isInside(*definition.item->region()))
        return nearer;
  return {};
}

bool isInUnknownOp(const Item &item) {
  for (const Item *each = &item; each->parent(); each = each->parent())
    if (each->kind == ItemKind::Op && (!each->traits().known || each->traits().foreign))
      return true;
  return false;
}

/// Whether a name that the scopes give another definition, or none, may yet be `definition`.
bool mayBeSame(Occurrence definition, Occurrence written) {
  Occurrence other = syntax::resolve(written);
  if (other == definition)
    return false;
  // In `acme.set %x = %y {`, %x was taken for a new argument although an %x is in sight.
  if (definition.ref->isValue())
    return other && other.ref->kind == RefKind::Argument && other.item->kind == ItemKind::Op &&
           !other.item->traits().known && !other.item->symbol() &&
           syntax::findEarlierValue(other.ref->name, *other.item) == definition;
  if (!other || other.ref->mayDefine)
    return isInUnknownOp(*written.item) || isInUnknownOp(*definition.item);
  // A private op can tie a symbol to one of the same name in a table inside or around its own.
  return (other.item->isInside(*definition.item->region()) && isInUnknownOp(*definition.item)) ||
         (definition.item->isInside(*other.item->region()) && isInUnknownOp(*other.item));
}

std::vector<Occurrence> findUnsure(Occurrence definition) {
  std::vector<Occurrence> found;
  if (!definition.ref->isValue() && !definition.ref->isSymbol())
    return found;
  const Item &scope = definition.ref->isSymbol() ? *syntax::chunkRegionOf(*definition.item).owner
                                                 : *definition.item->parent();
  scope.walk([&](Item &item) {
    for (const Ref &ref : item.refs)
      if (ref.name == definition.ref->name && mayBeSame(definition, {&item, &ref}))
        found.push_back({&item, &ref});
    return true;
  });
  return found;
}

/// A private op around a symbol may name it with a string, as in `acme.circuit "Top" {`.
std::vector<Range> findStringsNaming(const Text &text, Occurrence definition) {
  std::vector<Range> found;
  const Item *outer = definition.ref->isSymbol() ? definition.item->parent() : nullptr;
  for (; outer && outer->name; outer = outer->parent())
    if (!outer->generic && (!outer->traits().known || outer->traits().foreign))
      for (const Token &token : ownTokens(text, *outer))
        if (token.is(TokenKind::String) &&
            token.text.drop_front().drop_back() == definition.ref->str().drop_front())
          found.push_back(token.range());
  return found;
}

std::string spell(const Text &text, Occurrence occurrence, StringRef name) {
  static const llvm::Regex bareSymbol("^[A-Za-z_][A-Za-z0-9_$.]*$");
  std::string quoted = ("\"" + name + "\"").str();
  if (text.view(occurrence.range()).starts_with("\""))
    return quoted;
  return occurrence.ref->str().front() +
         (occurrence.ref->isSymbol() && !bareSymbol.match(name) ? quoted : name.str());
}

} // namespace

std::optional<Range> prepareRename(const Snapshot &snapshot, Offset offset) {
  for (Reference variable : findCheckReferences(snapshot, offset))
    if (variable.range.touches(offset))
      return variable.range;
  Occurrence occurrence = syntax::occurrenceAt(snapshot.tree(), offset);
  if (!syntax::resolve(occurrence))
    return std::nullopt;
  Range range = occurrence.range();
  StringRef written = snapshot.text().view(range);
  return Range{range.begin + 1 + written.starts_with("@\""), range.end - written.ends_with("\"")};
}

llvm::Expected<Renaming> rename(const Snapshot &snapshot, Offset offset, StringRef newName) {
  if (!findCheckReferences(snapshot, offset).empty()) {
    llvm::Expected<std::vector<Edit>> edits = renameCheckVariable(snapshot, offset, newName);
    if (!edits)
      return edits.takeError();
    return Renaming{*edits};
  }
  Occurrence definition = syntax::resolve(syntax::occurrenceAt(snapshot.tree(), offset));
  if (!definition)
    return llvm::createStringError(
        "there is no value, block, symbol or alias here that has a definition");
  StringRef sigil = definition.ref->str().take_front();
  newName.consume_front(sigil);
  if (newName.size() > 1 && newName.starts_with("\"") && newName.ends_with("\""))
    newName = newName.drop_front().drop_back();
  std::string full = (sigil + newName).str();
  if (!isValid(*definition.ref, newName))
    return llvm::createStringError(llvm::Twine("'") + full + "' is not a valid name");

  std::vector<Occurrence> occurrences = syntax::findOccurrences(definition);
  std::vector<Occurrence> unsure = findUnsure(definition), definitions{definition};
  llvm::copy_if(unsure, std::back_inserter(definitions),
                [](Occurrence each) { return syntax::resolve(each) == each; });
  syntax::Name name = snapshot.tree().names().find(syntax::unescape(full));
  for (Occurrence each : definitions)
    if (Occurrence clash = name && name != each.ref->name
                               ? findClash(each, syntax::findOccurrences(each), name)
                               : Occurrence())
      return llvm::createStringError("'" + full + "' is already taken, on line " +
                                     llvm::Twine(snapshot.text().lineOf(clash.range().begin) + 1));
  Renaming renaming;
  for (Occurrence each : occurrences)
    renaming.edits.push_back({each.range(), spell(snapshot.text(), each, newName)});
  for (Occurrence each : unsure)
    renaming.unsure.push_back({each.range(), spell(snapshot.text(), each, newName)});
  for (Range string : findStringsNaming(snapshot.text(), definition))
    renaming.unsure.push_back({string, ("\"" + newName + "\"").str()});
  return renaming;
}

} // namespace mlird::features
