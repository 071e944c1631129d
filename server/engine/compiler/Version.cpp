#include "engine/compiler/Version.h"

#include "engine/compiler/Aliases.h"
#include "engine/compiler/Locations.h"
#include "engine/compiler/Pairing.h"
#include "syntax/Scopes.h"
#include "text/Excerpt.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {
namespace {

using syntax::Item, syntax::ItemKind, syntax::Ref, syntax::RefKind;

constexpr size_t maxShownLineBytes = 8192;
/// Debug information nests its aliases, so that spelling one out can take gigabytes.
constexpr size_t maxShownAliasBytes = 1000, maxAliasBytes = 1 << 20;

/// Takes the locations out of printed IR, and the aliases that only they need.
class Stripper {
public:
  Stripper(const syntax::Tree &tree, const Text &origin) : locations(tree, {origin, false}) {
    std::vector<const Item *> aliases;
    tree.walk([&](const Item &item) {
      if (item.kind == ItemKind::Alias)
        aliases.push_back(&item);
      else if (item.kind == ItemKind::Op || item.kind == ItemKind::Label)
        strip(item);
      return true;
    });
    const Text &text = tree.text();
    for (const Item *alias : aliases)
      if (!needed.contains(alias))
        dropped.push_back({alias->begin(), std::min(alias->range().end + 1, text.size())});
    llvm::sort(dropped);
    Offset done = 0;
    for (Range range : dropped)
      rest.add(text, {std::exchange(done, range.end), range.begin});
    rest.add(text, {done, text.size()});
  }

  Excerpt rest;
  /// By where the op's name starts in the printed IR.
  std::vector<std::pair<Offset, Offset>> origins;

private:
  void strip(const Item &item) {
    std::vector<Locations::Mark> marks = locations.marksOf(item);
    for (const Locations::Mark &mark : marks)
      dropped.push_back(mark.range);
    for (const Ref &ref : item.refs)
      if (ref.kind == RefKind::Alias && llvm::none_of(marks, [&](const Locations::Mark &mark) {
            return mark.range.covers(item.rangeOf(ref));
          }))
        need(item, ref);
    if (std::optional<Offset> origin =
            item.kind == ItemKind::Op ? locations.originOf(item) : std::nullopt)
      origins.emplace_back(item.nameRange().begin, *origin);
  }

  void need(const Item &user, const Ref &name) {
    const Item *alias = syntax::findIn(syntax::chunkRegionOf(user), name.name).item;
    if (alias && needed.insert(alias).second)
      for (const Ref &inner : alias->refs)
        if (inner.kind == RefKind::Alias || inner.kind == RefKind::LocationAlias)
          need(*alias, inner);
  }

  Locations locations;
  std::vector<Range> dropped;
  llvm::DenseSet<const Item *> needed;
};

} // namespace

Version::Version(StringRef text, const syntax::Vocabulary &vocabulary) : tree(text, vocabulary) {
  tree.walk([&](const Item &item) {
    if (item.kind == ItemKind::Op)
      ops.push_back(&item);
    return true;
  });
}

std::unique_ptr<Version> Version::ofUser(StringRef text, const syntax::Vocabulary &vocabulary) {
  auto version = std::make_unique<Version>(text, vocabulary);
  for (const Item *op : version->ops)
    version->origins[op] = op->nameRange().begin;
  return version;
}

std::unique_ptr<Version> Version::ofCompiler(StringRef printed, const Version &user,
                                             const Version &before, bool keepsNames) {
  const syntax::Vocabulary &vocabulary = user.tree.names().vocabulary;
  syntax::Tree located(printed, vocabulary);
  Stripper stripper(located, user.tree.text());
  auto plain = std::make_unique<Version>(stripper.rest.str(), vocabulary);
  for (auto [name, place] : stripper.origins) {
    // A pass may give an op the location of an argument, which then stands for its owner.
    const Item *op = plain->tree.itemAt(stripper.rest.fromSource(name) + 1),
               *origin = user.tree.itemAt(place + 1);
    if (origin && origin->kind == ItemKind::Label)
      origin = origin->parent();
    if (op && origin && origin->kind == ItemKind::Op)
      plain->origins[op] = origin->nameRange().begin;
  }

  syntax::Counterparts counterparts = pairByOrigins(before, *plain);
  // MLIR erases the location of a constant that it moves.
  for (const Item *op : plain->ops)
    if (auto old = before.origins.find(counterparts.lookup(op)); old != before.origins.end())
      plain->origins.try_emplace(op, old->second);
  if (!keepsNames)
    return plain;
  std::vector<Edit> renames = syntax::matchValueNames(plain->tree, before.tree, counterparts);
  llvm::append_range(renames, matchBlockNames(*plain, counterparts));
  auto named = std::make_unique<Version>(applyEdits(stripper.rest.str(), renames), vocabulary);
  for (auto [from, to] : llvm::zip(plain->ops, named->ops))
    if (auto origin = plain->origins.find(from); origin != plain->origins.end())
      named->origins[to] = origin->second;
  return named;
}

Printed Version::print(const Version &user, std::optional<Offset> focus, bool elides) const {
  const Text &text = tree.text();
  auto shown = llvm::find_if(ops, [&](const Item *op) {
    auto origin = origins.find(op);
    return origin != origins.end() && origin->second == focus && !op->regions.empty();
  });
  Range range{0, text.size()};
  std::string whole;
  StringRef indent;
  if (shown == ops.end()) {
    whole = text.str();
  } else {
    range = (*shown)->range();
    indent = text.indentAt(range.begin);
    Aliases aliases(tree, elides ? maxShownAliasBytes : maxAliasBytes);
    aliases.useNamesOf(user.tree);
    whole = aliases.spellOut(**shown, range);
  }

  Printed printed;
  for (StringRef line : llvm::split(StringRef(whole).rtrim(), '\n')) {
    line.consume_front(indent);
    printed.text += elides && line.size() > maxShownLineBytes
                        ? line.take_front(maxShownLineBytes / 8).str() + " ...\n"
                        : line.str() + "\n";
  }
  for (const Item *op : ops) {
    if (!range.covers(op->range()))
      continue;
    ++printed.ops;
    if (auto origin = origins.find(op); origin != origins.end())
      printed.origins.push_back(
          {.line = text.lineOf(op->begin()) - text.lineOf(range.begin), .offset = origin->second});
  }
  return printed;
}

} // namespace mlird::engine::compiler
