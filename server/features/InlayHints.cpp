#include "features/InlayHints.h"

#include "formats/FormatMatch.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

constexpr size_t maxLabelBytes = 60;

std::string shortened(std::string label) {
  return label.size() > maxLabelBytes ? label.substr(0, maxLabelBytes) + "…" : label;
}

/// Whether a type stands whole among an op's tokens, and not just as a part of another.
bool showsType(const Snapshot &snapshot, const Item &op, StringRef type) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  std::string wanted = syntax::withoutSpaces(type.str());
  int angles = 0;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    angles += token.is(TokenKind::Less) - token.is(TokenKind::Greater);
    if (angles > 0 || token.begin < op.nameRange().end)
      continue;
    // The user's alias says what the type would.
    if (token.is(TokenKind::Bang) && !token.text.contains('.'))
      return true;
    StringRef rest = wanted;
    for (const Token &part : ArrayRef(tokens).drop_front(index))
      if (!rest.consume_front(part.text) || rest.empty())
        break;
    if (rest.empty())
      return true;
  }
  // A huge constant's type is past the tokens that were read.
  return op.regions.empty() && !tokens.empty() && tokens.back().end() < op.range().end;
}

void addValueHints(const Snapshot &snapshot, ArrayRef<Occurrence> results,
                   ArrayRef<engine::ValueFacts> known, InlayHintOptions options,
                   std::vector<InlayHint> &hints) {
  for (auto [result, facts] : llvm::zip(results, known)) {
    Offset end = result.range().end;
    syntax::Lexer lexer(snapshot.text(), {end, result.item->range().end});
    if (lexer.next().is(TokenKind::Colon))
      end = lexer.next().end();
    auto isShown = [&](StringRef type) {
      return type == "?" || showsType(snapshot, *result.item, type);
    };
    if (options.types && !llvm::all_of(facts.types, isShown))
      hints.push_back({end, InlayHint::Type, shortened(": " + llvm::join(facts.types, ", "))});
    if (!facts.constant.empty())
      hints.push_back(
          {result.item->range().end, InlayHint::Constant, shortened("= " + facts.constant)});
    else if (!facts.range.empty())
      hints.push_back({result.item->range().end, InlayHint::Constant, "within " + facts.range});
  }
}

void addAttributeNames(const Snapshot &snapshot, const Item &op, std::vector<InlayHint> &hints) {
  const schema::Definition *entry = snapshot.definitionOf(op);
  if (!entry || entry->attributes.empty() || llvm::is_contained(entry->traits, "ConstantLike"))
    return;
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  if (llvm::none_of(tokens, [](const Token &token) { return token.is(TokenKind::Number); }))
    return;
  formats::FormatMatch match(snapshot.schema(), *entry, op, tokens);
  llvm::erase_if(match.spans, [](const formats::FormatMatch::Span &span) {
    return !span.bare || !span.field || span.field->spelling != schema::Spelling::Number;
  });
  // `and_mask`, `or_mask` and `xor_mask` differ only before the underscore.
  auto tailOf = [](const schema::Field &field) { return StringRef(field.name).rsplit('_').second; };
  for (const formats::FormatMatch::Span &span : match.spans) {
    StringRef name = span.field->name, tail = tailOf(*span.field);
    if (!tail.empty() && entry->attributes.size() > 1 &&
        llvm::all_of(entry->attributes,
                     [&](const schema::Field &other) { return tailOf(other) == tail; }))
      name = name.rsplit('_').first;
    hints.push_back({span.range.begin, InlayHint::AttributeName, (name + ":").str()});
  }
}

} // namespace

Task<std::vector<InlayHint>> inlayHints(const Revision &revision, Range range,
                                        InlayHintOptions options) {
  const Snapshot &snapshot = revision.snapshot();
  std::vector<InlayHint> hints;
  std::vector<Occurrence> results;
  snapshot.tree().walk(range, [&](Item &item) {
    if (item.name && (options.types || options.constants || options.ranges))
      for (const Ref &result : item.results())
        results.push_back({&item, &result});
    if (options.attributeNames)
      addAttributeNames(snapshot, item, hints);
    return true;
  });
  engine::Inspect request{.constants = options.constants, .ranges = options.ranges};
  for (Occurrence result : results)
    request.offsets.push_back(result.range().begin);
  addValueHints(snapshot, results, co_await revision.inspect(request), options, hints);
  llvm::erase_if(hints, [&](const InlayHint &hint) { return !range.touches(hint.offset); });
  std::ranges::stable_sort(hints, {}, &InlayHint::offset);
  co_return hints;
}

} // namespace mlird::features
