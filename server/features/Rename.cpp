#include "features/Rename.h"

#include "features/lit/CheckVariables.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

bool isValid(const Ref &ref, StringRef name) {
  static const llvm::Regex suffix("^([0-9]+|[A-Za-z$._-][A-Za-z0-9$._-]*)$"),
      symbol("^[^\"\\\\\r\n]+$");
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
  range.end -= snapshot.text().view(range).ends_with("\"");
  range.begin = range.end - (occurrence.ref->str().size() - 1);
  return range;
}

llvm::Expected<std::vector<Edit>> rename(const Snapshot &snapshot, Offset offset,
                                         StringRef newName) {
  if (!findCheckReferences(snapshot, offset).empty())
    return renameCheckVariable(snapshot, offset, newName);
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
  syntax::Name name = snapshot.tree().names().find(full);
  if (Occurrence clash = name && name != definition.ref->name
                             ? findClash(definition, occurrences, name)
                             : Occurrence())
    return llvm::createStringError("'" + full + "' is already taken, on line " +
                                   llvm::Twine(snapshot.text().lineOf(clash.range().begin) + 1));
  std::vector<Edit> edits;
  for (Occurrence occurrence : occurrences)
    edits.push_back({occurrence.range(), spell(snapshot.text(), occurrence, newName)});
  return edits;
}

} // namespace mlird::features
