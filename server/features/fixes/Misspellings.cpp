#include "features/fixes/Misspellings.h"

#include "features/docs/Subject.h"
#include "features/fixes/Fixers.h"
#include "formats/FormatMatch.h"
#include "problem/Wording.h"
#include "syntax/OpText.h"
#include "text/Spelling.h"

#include <deque>

namespace mlird::features {
namespace {

/// How far back a misspelled value is looked for.
constexpr size_t maxValues = 5000;

void addDefined(const syntax::Region &region, RefKind kind, std::vector<StringRef> &names) {
  for (const Item *each = region.first(); each; each = each->next)
    if (const Ref *name = each->firstRef(kind))
      names.push_back(name->str());
}

std::vector<StringRef> namesLike(const Snapshot &snapshot, Item &item, const Ref &ref) {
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
    names = snapshot.schema().names((ref.str().split('.').first + ".").str());
  } else {
    addDefined(syntax::chunkRegionOf(item), RefKind::AliasDefinition, names);
  }
  return names;
}

/// Those that start with the name come first: `max` is short for `maximum`, and no slip for `map`.
std::vector<StringRef> similarNames(StringRef name, ArrayRef<StringRef> candidates) {
  constexpr size_t shortestStem = 3, mostCompleted = 3;
  std::vector<StringRef> names;
  if (name.size() >= shortestStem)
    llvm::copy_if(candidates, std::back_inserter(names),
                  [&](StringRef each) { return each.starts_with(name); });
  std::ranges::stable_sort(names, {}, &StringRef::size);
  names.resize(std::min(names.size(), mostCompleted));
  for (StringRef similar : similarWords(name, candidates))
    if (!llvm::is_contained(names, similar))
      names.push_back(similar);
  return names;
}

/// Short names differ little by design, as `tpu`, `npu` and `gpu` do, and a slip seldom hits the
/// first letter.
bool mayBeSlipFrom(StringRef dialect, StringRef known) {
  return std::ranges::is_permutation(dialect, known) || dialect.size() > 4 ||
         (dialect.size() > 2 && dialect.front() == known.front());
}

/// Whether `known` has each op, type and attribute that the text writes with the prefix `dialect`.
bool hasAllNamesOf(const Snapshot &snapshot, StringRef dialect, StringRef known) {
  bool hasAll = true;
  auto judge = [&](StringRef sigil, StringRef name) {
    if (name.consume_front(dialect) && name.starts_with("."))
      hasAll &= snapshot.schema().has((sigil + known + name).str());
  };
  snapshot.tree().walk([&](const Item &item) {
    judge("", item.opName());
    for (const Ref &ref : item.refs)
      if (ref.kind == RefKind::DialectName)
        judge(ref.str().take_front(), ref.str().drop_front());
    return hasAll;
  });
  return hasAll;
}

class Respeller {
public:
  Respeller(const Snapshot &snapshot, Item &item) : snapshot(snapshot), item(item) {}

  template <typename Words>
  void offer(Range range, const Words &words, Fix::Standing standing = Fix::Standing::Likely) {
    // The quotes of a generic op's name, or of a quoted case, stay.
    if (StringRef text = snapshot.text().view(range); text.starts_with("\""))
      range = {range.begin + 1, range.end - 1};
    for (StringRef word : words)
      fixes.push_back({("Change to '" + word + "'").str(), {{range, word.str()}}, standing});
  }

  void respellRefs(const Problem &problem) {
    for (const Ref &ref : item.refs) {
      bool isBlamed = item.rangeOf(ref).touches(problem.range) ||
                      (!ref.isValue() && ref.kind != RefKind::Block);
      bool isKnown = ref.kind == RefKind::DialectName ? bool(snapshot.schema().find(ref.str()))
                                                      : bool(syntax::resolve({&item, &ref}));
      if (isBlamed && !isKnown)
        offer(item.rangeOf(ref), respellName(snapshot, {&item, &ref}));
    }
  }

  void respellWords() {
    const schema::Definition *entry = snapshot.definitionOf(item);
    std::vector<Token> tokens = ownTokens(snapshot.text(), item);
    for (auto [index, token] : llvm::enumerate(tokens)) {
      if (!token.is(TokenKind::Word, TokenKind::String) || token.begin <= item.nameRange().begin)
        continue;
      ArrayRef<Token> before = ArrayRef(tokens).take_front(index);
      std::vector<StringRef> candidates;
      std::optional<size_t> bracket = openBracket(before);
      if (entry && bracket && before[*bracket].is(TokenKind::LBrace) &&
          before.back().is(TokenKind::LBrace, TokenKind::Comma)) {
        for (const schema::Field &field : entry->attributes)
          candidates.emplace_back(field.name);
      } else if (const schema::Field *field = fieldAround(snapshot, item, before)) {
        addCases(*field, candidates);
      } else if (entry) {
        addExpected(*entry, before, candidates);
        for (const schema::Field &each : entry->attributes)
          if (entry->format.empty())
            addCases(each, candidates);
      }
      if (StringRef word = token.text.trim('"'); !llvm::is_contained(candidates, word))
        offer(token.range(), similarWords(word, candidates));
    }
  }

  std::vector<Fix> fixes;

private:
  static void addCases(const schema::Field &field, std::vector<StringRef> &words) {
    for (const schema::EnumCase &each : field.cases)
      words.emplace_back(each.name);
  }

  void addExpected(const schema::Definition &entry, ArrayRef<Token> before,
                   std::vector<StringRef> &words) {
    formats::FormatMatch &match = matches.emplace_back(snapshot.schema(), entry, item, before);
    for (const schema::Element *next : match.expected) {
      if (next->kind == schema::Element::Literal && next->text.size() > 2)
        words.emplace_back(next->text);
      if (next->kind == schema::Element::Attribute && next->field)
        addCases(*next->field, words);
    }
  }

  const Snapshot &snapshot;
  Item &item;
  std::deque<formats::FormatMatch> matches;
};

} // namespace

std::vector<StringRef> respellName(const Snapshot &snapshot, Occurrence undefined) {
  return similarWords(undefined.ref->str(), namesLike(snapshot, *undefined.item, *undefined.ref));
}

std::vector<std::string> opsNamed(const schema::Index &schema, StringRef bareName) {
  std::vector<std::string> names;
  auto add = [&](StringRef name) {
    if (schema.has(name) && !llvm::is_contained(names, name))
      names.push_back(name.str());
  };
  for (const std::string &key : {"std." + bareName.str(), std::string("std.")})
    if (const schema::Change *changed = schema.find<schema::Change>(key))
      for (const std::string &heir : changed->heirs)
        add(heir.ends_with('.') ? heir + bareName.str() : heir);
  for (StringRef name : schema.opNames())
    if (name.ends_with(bareName) && name.split('.').second == bareName)
      add(name);
  return names;
}

std::optional<MisspelledType> findMisspelledType(const Snapshot &snapshot, const Item &item,
                                                 const Problem &problem) {
  if (!says(problem.message, Phrase::ExpectedType))
    return std::nullopt;
  // MLIR points at the word, or at the end of the token before it.
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  ArrayRef<Token> rest =
      ArrayRef(tokens).drop_front(tokensBefore(tokens, problem.range.begin).size());
  for (const Token &token : rest.take_front(2)) {
    if (!token.is(TokenKind::Word) || !builtinKey(snapshot.schema(), token.text).empty() ||
        token.text == "to")
      continue;
    StringRef word = token.text;
    bool inShape = &token != tokens.data() && (&token - 1)->end() == token.begin &&
                   (&token - 1)->is(TokenKind::Number, TokenKind::Other, TokenKind::RSquare);
    if (inShape)
      word = word.ltrim("x0123456789");
    if (!word.empty())
      return MisspelledType{{static_cast<Offset>(token.end() - word.size()), token.end()},
                            similarWords(word, builtinTypeWords(snapshot.schema()))};
  }
  return std::nullopt;
}

std::vector<std::string> respellOp(const Snapshot &snapshot, const Item &op) {
  StringRef name = snapshot.text().view(op.nameRange()).trim('"');
  auto [dialect, rest] = name.split('.');
  std::vector<StringRef> candidates =
      snapshot.schema().opNames(name.contains('.') ? (dialect + ".").str() : "");
  std::vector<std::string> meant;
  if (name.contains('.')) {
    for (StringRef &candidate : candidates)
      candidate = candidate.drop_front(dialect.size() + 1);
    // What upstream removed has its own fix, and an op of a similar name does something else.
    if (!snapshot.schema().has<schema::Change>(name))
      for (StringRef similar : similarNames(rest, candidates))
        meant.push_back((dialect + "." + similar).str());
    return meant;
  }

  // The dialect of the op around it is the likeliest: `yield` in a loop, `return` in a kernel.
  std::string inner = (op.region()->dialect + ".").str();
  meant = opsNamed(snapshot.schema(), name);
  std::ranges::stable_partition(meant, [&](StringRef each) {
    return each.starts_with(inner) && snapshot.schema().find(each)->has(schema::IsTerminator);
  });
  std::vector<StringRef> bare;
  for (StringRef candidate : candidates)
    if (candidate.consume_front(inner) || candidate.consume_front("builtin."))
      bare.push_back(candidate);
  bool needsPrefix = op.parent()->name && !op.parent()->traits().isolated;
  for (StringRef similar : similarWords(name, bare))
    meant.push_back((needsPrefix ? inner : "") + similar.str());
  return meant;
}

std::vector<std::string> respellDialect(const Snapshot &snapshot, const Problem &problem) {
  StringRef written = snapshot.text().view(problem.range).trim('"');
  const std::string &unknown = std::get<payload::Dialect>(problem.payload).name;
  size_t start = written.find(unknown);
  std::vector<std::string> meant;
  if (start > 1)
    return meant;
  if (start == 0 && snapshot.schema().has<schema::Change>(unknown + "."))
    return opsNamed(snapshot.schema(), written.split('.').second);
  for (StringRef dialect : similarWords(unknown, snapshot.schema().names<schema::Dialect>())) {
    std::string name =
        (written.take_front(start) + dialect + written.drop_front(start + unknown.size())).str();
    if (snapshot.schema().find(name) && mayBeSlipFrom(unknown, dialect) &&
        hasAllNamesOf(snapshot, unknown, dialect))
      meant.push_back(name);
  }
  return meant;
}

Task<Fixes> fixDialectName(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  respeller.offer(flaw.problem.range, respellDialect(flaw.snapshot, flaw.problem),
                  Fix::Standing::OneOfSeveral);
  co_return std::move(respeller.fixes);
}

Task<Fixes> fixOpName(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  Range name = flaw.item->nameRange();
  if ((flaw.problem.code == Code::UnknownOp || flaw.problem.code == Code::UndefinedOp) &&
      flaw.problem.range == name)
    respeller.offer(name, respellOp(flaw.snapshot, *flaw.item), Fix::Standing::OneOfSeveral);
  // A bare `constant 2.0` is read as `func.constant`.
  else if (flaw.problem.code == Code::Parse && flaw.item->name)
    respeller.offer(name, opsNamed(flaw.snapshot.schema(), flaw.snapshot.text().view(name)),
                    Fix::Standing::Guess);
  co_return std::move(respeller.fixes);
}

Task<Fixes> fixTypeName(const Flaw &flaw) {
  Respeller respeller(flaw.snapshot, *flaw.item);
  if (std::optional<MisspelledType> type =
          findMisspelledType(flaw.snapshot, *flaw.item, flaw.problem))
    respeller.offer(type->range, type->meant, Fix::Standing::OneOfSeveral);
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
