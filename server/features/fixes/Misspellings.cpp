#include "features/fixes/Misspellings.h"

#include "features/docs/FormatMatch.h"
#include "features/docs/Subject.h"
#include "features/fixes/Fixers.h"
#include "syntax/OpText.h"
#include "text/Spelling.h"

#include <deque>

namespace mlird::features {
namespace {

/// How far back a misspelled value is looked for.
constexpr size_t maxValues = 5000;

class Respeller {
public:
  Respeller(const Snapshot &snapshot, Item &item) : snapshot(snapshot), item(item) {}

  template <typename Words>
  void offer(Range range, const Words &words) {
    // The quotes of a generic op's name, or of a quoted case, stay.
    if (StringRef text = snapshot.text().view(range); text.starts_with("\""))
      range = {range.begin + 1, range.end - 1};
    for (StringRef word : words)
      fixes.push_back({("Change to '" + word + "'").str(), {{range, word.str()}}});
  }

  void respellRefs(const Problem &problem) {
    for (const Ref &ref : item.refs) {
      bool isBlamed = item.rangeOf(ref).touches(problem.range) ||
                      (!ref.isValue() && ref.kind != RefKind::Block);
      bool isKnown = ref.kind == RefKind::DialectName ? bool(snapshot.docs().find(ref.str()))
                                                      : bool(syntax::resolve({&item, &ref}));
      if (isBlamed && !isKnown)
        offer(item.rangeOf(ref), similarWords(ref.str(), namesLike(ref)));
    }
  }

  void respellWords() {
    const docs::Entry *entry = snapshot.docsOf(item);
    std::vector<Token> tokens = ownTokens(snapshot.text(), item);
    for (auto [index, token] : llvm::enumerate(tokens)) {
      if (!token.is(TokenKind::Word, TokenKind::String) || token.begin <= item.nameRange().begin)
        continue;
      ArrayRef<Token> before = ArrayRef(tokens).take_front(index);
      std::vector<StringRef> candidates;
      std::optional<size_t> bracket = openBracket(before);
      if (entry && bracket && before[*bracket].is(TokenKind::LBrace) &&
          before.back().is(TokenKind::LBrace, TokenKind::Comma)) {
        for (const docs::Field &field : entry->attributes)
          candidates.emplace_back(field.name);
      } else if (const docs::Field *field = fieldAround(snapshot, item, before)) {
        addCases(*field, candidates);
      } else if (entry && entry->format.empty()) {
        for (const docs::Field &each : entry->attributes)
          addCases(each, candidates);
      } else if (entry) {
        addExpected(*entry, before, candidates);
      }
      if (StringRef word = token.text.trim('"'); !llvm::is_contained(candidates, word))
        offer(token.range(), similarWords(word, candidates));
    }
  }

  std::vector<Fix> fixes;

private:
  static void addCases(const docs::Field &field, std::vector<StringRef> &words) {
    for (const docs::EnumCase &each : field.cases)
      words.emplace_back(each.name);
  }

  void addExpected(const docs::Entry &entry, ArrayRef<Token> before,
                   std::vector<StringRef> &words) {
    FormatMatch &match = matches.emplace_back(entry, item, before);
    for (const docs::Element *next : match.expected) {
      if (next->kind == docs::Element::Literal && next->text.size() > 2)
        words.emplace_back(next->text);
      if (next->kind == docs::Element::Attribute && next->field)
        addCases(*next->field, words);
    }
  }

  static void addDefined(const syntax::Region &region, RefKind kind,
                         std::vector<StringRef> &names) {
    for (const Item *each = region.first(); each; each = each->next)
      if (const Ref *name = each->firstRef(kind))
        names.push_back(name->str());
  }

  std::vector<StringRef> namesLike(const Ref &ref) const {
    std::vector<StringRef> names;
    if (ref.isValue()) {
      syntax::forEachVisibleValue(*item.region(), item.begin(), [&](Occurrence value) {
        names.push_back(value.ref->str());
        return names.size() < maxValues;
      });
    } else if (ref.kind == RefKind::Block) {
      addDefined(*item.region(), RefKind::BlockDefinition, names);
    } else if (ref.kind == RefKind::NestedSymbol) {
      if (Occurrence table = syntax::resolve({&item, &ref - 1});
          table && !table.item->regions.empty())
        addDefined(*table.item->regions.front(), RefKind::SymbolDefinition, names);
    } else if (ref.isSymbol()) {
      for (const Item *inner = &item; inner->region(); inner = inner->parent())
        addDefined(*inner->region(), RefKind::SymbolDefinition, names);
    } else if (ref.kind == RefKind::DialectName) {
      names = snapshot.docs().keys((ref.str().split('.').first + ".").str());
    } else {
      addDefined(syntax::chunkRegionOf(item), RefKind::AliasDefinition, names);
    }
    return names;
  }

  const Snapshot &snapshot;
  Item &item;
  std::deque<FormatMatch> matches;
};

} // namespace

std::vector<std::string> respellOp(const Snapshot &snapshot, const Item &op) {
  // It exists, but needs its prefix here.
  if (op.traits().known)
    return {op.opName().str()};
  StringRef name = op.opName();
  auto [dialect, rest] = name.split('.');
  std::vector<StringRef> candidates =
      snapshot.docs().opNames(name.contains('.') ? (dialect + ".").str() : "");
  std::vector<std::string> meant;
  if (name.contains('.')) {
    for (StringRef &candidate : candidates)
      candidate = candidate.drop_front(dialect.size() + 1);
    for (StringRef similar : similarWords(rest, candidates))
      meant.push_back((dialect + "." + similar).str());
    return meant;
  }

  std::vector<StringRef> bare;
  for (StringRef candidate : candidates) {
    auto [prefix, suffix] = candidate.split('.');
    if (prefix == op.region()->dialect || prefix == "builtin")
      bare.push_back(suffix);
    if (suffix == name && meant.size() < 3)
      meant.push_back(candidate.str());
  }
  std::vector<StringRef> similarNames = similarWords(name, bare);
  for (StringRef similar : llvm::reverse(similarNames))
    meant.insert(meant.begin(), op.parent()->traits().isolated || !op.parent()->name
                                    ? similar.str()
                                    : (op.region()->dialect + "." + similar).str());
  return meant;
}

std::vector<std::string> respellDialect(const Snapshot &snapshot, const Problem &problem) {
  StringRef written = snapshot.text().view(problem.range).trim('"');
  const std::string &unknown = std::get<payload::Dialect>(problem.payload).name;
  size_t start = written.find(unknown);
  std::vector<std::string> meant;
  if (start > 1)
    return meant;
  for (StringRef dialect : similarWords(unknown, snapshot.docs().dialectNames())) {
    std::string name =
        (written.take_front(start) + dialect + written.drop_front(start + unknown.size())).str();
    if (snapshot.docs().find(name))
      meant.push_back(name);
  }
  return meant;
}

Task<Fixes> fixDialectName(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  respeller.offer(flaw.problem.range, respellDialect(flaw.snapshot, flaw.problem));
  co_return std::move(respeller.fixes);
}

Task<Fixes> fixOpName(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  if (flaw.problem.range == flaw.item->nameRange())
    respeller.offer(flaw.problem.range, respellOp(flaw.snapshot, *flaw.item));
  co_return std::move(respeller.fixes);
}

Task<Fixes> fixOtherNames(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  if (flaw.problem.severity <= Severity::Warning) {
    respeller.respellRefs(flaw.problem);
    respeller.respellWords();
  }
  co_return std::move(respeller.fixes);
}

} // namespace mlird::features
