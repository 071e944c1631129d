#include "features/completion/Candidates.h"

#include "dialect/docs/SyntaxLine.h"
#include "features/docs/DocsMarkdown.h"
#include "features/docs/Subject.h"
#include "features/docs/WithoutCpp.h"
#include "syntax/OpText.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::features {
namespace {

/// The editor asks again as more is typed.
constexpr size_t maxItems = 100;
constexpr size_t maxValues = 200;
constexpr int fitBonus = 1000;
/// Enter takes the first item, which must not change a word that is already complete.
constexpr int exactBonus = 100 * fitBonus;

/// What stands before a dot. A name in a private dialect is no slip for one of upstream's.
StringRef chosenDialect(StringRef typed) {
  return typed.contains('.') ? typed.split('.').first : "";
}

} // namespace

void Candidates::add(Completion item, int bonus) {
  StringRef word = item.label;
  StringRef pattern = typed;
  if (!pattern.empty() && !llvm::isAlnum(pattern.front()) &&
      word.consume_front(pattern.take_front()))
    pattern = pattern.drop_front();
  else if (item.kind == Completion::Value || item.kind == Completion::Symbol ||
           item.kind == Completion::Block)
    word = word.drop_front();
  // Of thousands of long names, many have any few letters somewhere.
  if (std::optional<int> score = fuzzyScore(pattern, word); score > scatteredScore)
    ranked.push_back({std::move(item), *score + bonus});
}

void Candidates::addOps(bool withSnippets) {
  snippets = withSnippets;
  // The dialects of the ops nearby are the likeliest.
  llvm::StringSet<> nearby{region().dialect};
  const Item *item = region().itemBefore(range.begin);
  for (int count = 0; item && count < 50; item = item->previous, ++count)
    if (item->traits().known)
      nearby.insert(item->opName().split('.').first);
  StringRef dialect = chosenDialect(typed);
  // The project's `.td` files for it may be being read.
  incomplete |= !dialect.empty() && !snapshot.schema().find<schema::Dialect>(dialect);
  for (StringRef name : snapshot.schema().opNames(dialect))
    add({name.str(), Completion::Op}, nearby.contains(name.split('.').first) ? 20 : 0);
  if (dialect.empty() &&
      !snapshot.text().view({range.begin - (range.begin > 0), range.begin}).starts_with("\""))
    addShortOps();
}

/// The ops that people write without their dialect. Each is offered where that parses, and also
/// wherever it is typed in full, so that Enter leaves it alone.
void Candidates::addShortOps() {
  const Item &owner = *region().owner;
  StringRef parent = owner.name ? owner.opName() : "builtin.module";
  for (StringRef key : {"func.return", "func.call", "func.call_indirect", "builtin.module"}) {
    auto [dialect, name] = key.split('.');
    if (parent == (dialect == "func" ? "func.func" : "builtin.module") || name == typed)
      add({.label = name.str(), .kind = Completion::Op, .docsKey = key.str()}, 20);
  }
}

void Candidates::addValues(const Item *op, const schema::Field *operand) {
  std::vector<Occurrence> values;
  llvm::SmallPtrSet<syntax::Name, 32> seen;
  syntax::forEachVisibleValue(region(), op ? op->begin() : range.begin, [&](Occurrence value) {
    if (fuzzyScore(typed.ltrim('%'), value.ref->str().drop_front()) &&
        seen.insert(value.ref->name).second) {
      values.push_back(value);
    }
    incomplete |= values.size() == maxValues;
    return values.size() < maxValues;
  });

  if (std::optional<Offset> sibling =
          fits.emplace_back(TypeFit(snapshot, op, operand, range.begin), inspected.size())
              .first.sibling)
    inspected.push_back(*sibling);
  for (Occurrence value : values) {
    unsigned count = value.ref->kind == RefKind::Result
                         ? std::clamp<size_t>(value.ref->number, 1, maxValues)
                         : 1;
    for (unsigned number = 0; number < count; ++number) {
      std::string label = value.ref->str().str() + (count == 1 ? "" : "#" + std::to_string(number));
      // Nearness decides among those that fit as well, not the length of the name.
      int match = *fuzzyScore(typed.ltrim('%'), value.ref->str().drop_front()) > 200 ? 300 : 0;
      untyped.push_back({ranked.size(), inspected.size(), fits.size() - 1, number});
      ranked.push_back({{label, Completion::Value}, match});
    }
    inspected.push_back(value.range().begin);
  }
}

void Candidates::addTypeOf(Offset value) {
  typeSources.push_back(inspected.size());
  inspected.push_back(value);
}

void Candidates::addTypes(ArrayRef<engine::ValueFacts> facts) {
  for (size_t source : typeSources)
    if (const std::vector<std::string> &types = facts[source].types;
        types.size() == 1 && types[0] != "?" && !StringRef(types[0]).contains("…"))
      add({.label = types[0], .kind = Completion::Type}, 2 * fitBonus);
  for (auto &[fit, sibling] : fits)
    if (fit.sibling)
      fit.prefer(facts[sibling].types);
  for (const Untyped &value : untyped) {
    const std::vector<std::string> &types = facts[value.inspected].types;
    if (value.number >= types.size() || types[value.number] == "?")
      continue;
    ranked[value.ranked].item.detail = types[value.number];
    ranked[value.ranked].score += fitBonus * fits[value.fit].first.rate(types[value.number]);
  }
}

void Candidates::addBlocks() {
  // The entry block cannot be branched to.
  for (const Item *item = region().first(); item; item = item->next)
    if (item->kind == ItemKind::Label && item->previous && !item->nameRange().touches(range))
      add({item->refs.front().str().str(), Completion::Block, headline(snapshot.text(), *item)});
}

void Candidates::addSymbols(const syntax::Region *table) {
  for (const syntax::Region *scope = table ? table : &region(); scope;
       scope = scope->owner->region()) {
    // A large function has no symbols, and is not searched for them.
    if (table || !scope->owner->traits().known || scope->owner->traits().symbolTable)
      for (const Item *item = scope->first(); item; item = item->next)
        if (const Ref *symbol = item->symbol(); symbol && !item->rangeOf(*symbol).touches(range)) {
          StringRef written = snapshot.text().view(item->rangeOf(*symbol));
          size_t count = ranked.size();
          add({(written.starts_with("@") ? written : symbol->str()).str(), Completion::Symbol});
          if (ranked.size() > count)
            ranked.back().item.detail =
                count < maxValues ? headline(snapshot.text(), *item) : item->opName().str();
        }
    if (table || scope->owner->opName() == "builtin.module")
      return;
  }
}

void Candidates::addNamed(char sigil) {
  for (const Item *item = snapshot.tree().chunkAt(range.begin).region().first(); item;
       item = item->next)
    if (item->kind == ItemKind::Alias && item->refs.front().str().front() == sigil &&
        !item->range().touches(range))
      add({item->refs.front().str().str(), Completion::Alias,
           ranked.size() < maxValues ? headline(snapshot.text(), *item) : ""},
          fitBonus);
  Completion::Kind kind = sigil == '!' ? Completion::Type : Completion::Attribute;
  // A word with no sigil is most likely builtin, and its list should be short enough to be whole.
  StringRef start = typed.starts_with(sigil) ? chosenDialect(typed.drop_front()) : typed;
  for (StringRef key : snapshot.schema().names(sigil + start.str()))
    if (!key.drop_front().starts_with("builtin."))
      add({key.str(), kind});
  // A dialect's C++ may parse names that no record has, and Enter must not replace one of those.
  const schema::Dialect *dialect =
      typed.starts_with(sigil) ? snapshot.schema().find<schema::Dialect>(start) : nullptr;
  if (dialect && !(sigil == '!' ? dialect->listsTypes : dialect->listsAttributes)) {
    incomplete = true;
    if (snapshot.schema().names(typed).empty() && !typed.ends_with("."))
      add({typed.str(), kind});
  }
}

void Candidates::addBuiltinTypes() {
  std::vector<StringRef> words = builtinTypeWords(snapshot.schema());
  size_t usual = words.size();
  // The editor filters this list as more is typed. Without `i3` in it, Enter would turn `i3` into
  // `i32`. Marking the list incomplete does not help, since Enter may come before the new one.
  llvm::append_values(words, "i2", "i3", "i4", "i6");
  if (builtinKey(snapshot.schema(), typed) == "!builtin.integer")
    words.push_back(typed);
  for (auto [index, word] : llvm::enumerate(words))
    add({.label = word.str(),
         .kind = Completion::Type,
         .docsKey = builtinKey(snapshot.schema(), word)},
        fitBonus - (word.size() > 6 || index >= usual ? 10 : 0));
}

void Candidates::addAttributeNames(const schema::Definition &op, ArrayRef<Token> present) {
  for (const schema::Field &field : op.attributes)
    if (llvm::none_of(present, [&](const Token &token) {
          return token.text == field.name && !token.range().touches(range);
        }))
      add({field.name, Completion::AttributeName, withoutCpp(field.constraint),
           describeField(field),
           field.spelling == schema::Spelling::Unit ? "" : field.name + " = $0"});
}

void Candidates::addCases(const schema::Field &field, StringRef prefix, StringRef suffix) {
  for (const schema::EnumCase &each : field.cases) {
    std::string meaning = findCase(snapshot.schema(), nullptr, field, each.name)->chosen->meaning;
    add({(prefix + each.name + suffix).str(), Completion::EnumCase,
         meaning.empty() ? field.constraint : meaning},
        3 * fitBonus);
  }
}

Completions Candidates::finish(ArrayRef<engine::ValueFacts> facts) {
  addTypes(facts);
  for (Ranked &each : ranked)
    each.score += each.item.label == typed ? exactBonus : 0;
  llvm::stable_sort(ranked, [](const Ranked &a, const Ranked &b) { return a.score > b.score; });
  Completions result{range, {}, incomplete || ranked.size() > maxItems};
  llvm::StringSet<> labels;
  for (Ranked &each : ranked) {
    Completion &item = each.item;
    if (result.items.size() == maxItems || !labels.insert(item.label).second)
      continue;
    bool hasDocs = item.kind == Completion::Op || item.kind == Completion::Type ||
                   item.kind == Completion::Attribute;
    StringRef key = item.docsKey.empty() ? item.label : item.docsKey;
    if (const schema::Definition *entry = hasDocs ? snapshot.schema().find(key) : nullptr) {
      item.detail = entry->documentation.summary;
      item.docsKey = entry->name;
      std::string snippet = item.kind == Completion::Op && snippets ? docs::snippetOf(*entry) : "";
      // Editors always accept a snippet on Enter, so one with nothing to fill in is plain text.
      if (StringRef(snippet).contains('$'))
        item.snippet = item.label + snippet.substr(entry->name.size());
    }
    result.items.push_back(std::move(item));
  }
  return result;
}

} // namespace mlird::features
