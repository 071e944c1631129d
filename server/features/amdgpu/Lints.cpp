#include "features/amdgpu/Lints.h"

#include "dialect/amdgpu/Lint.h"
#include "features/fixes/Fix.h"
#include "features/support/FormatMatch.h"
#include "features/support/OpText.h"

namespace mlird::features {
namespace {

using enum syntax::TokenKind;

struct WrittenAttribute {
  /// With its name, if it stands in a dictionary.
  Range whole, value;
  /// What to delete in order to remove it; empty unless it stands in a dictionary.
  Range removal;
};

std::optional<WrittenAttribute> findInDictionary(ArrayRef<Token> tokens, StringRef name) {
  for (size_t first = 2; first < tokens.size(); ++first) {
    if (!tokens[first].isWord(name) || !tokens[first - 1].is(LBrace, Comma))
      continue;
    size_t end = first + 1;
    for (int depth = 0; end < tokens.size() && (depth > 0 || !tokens[end].is(Comma, RBrace)); ++end)
      depth += tokens[end].opens() - tokens[end].closes();
    if (end + 1 >= tokens.size())
      break;
    Range whole{tokens[first].begin, tokens[end - 1].end()};
    Range value{end > first + 2 ? tokens[first + 2].begin : whole.end, whole.end};
    // A number keeps its type.
    if (end > first + 3 && tokens[end - 2].is(Colon))
      value.end = tokens[end - 3].end();
    bool isOnly = tokens[first - 1].is(LBrace) && tokens[end].is(RBrace);
    Range removal = tokens[first - 1].is(Comma) ? Range{tokens[first - 1].begin, whole.end}
                    : !isOnly                   ? Range{whole.begin, tokens[end + 1].begin}
                    : tokens[first - 2].is(Less)
                        ? whole
                        : Range{tokens[first - 2].end(), tokens[end].end()};
    return WrittenAttribute{whole, value, removal};
  }
  return std::nullopt;
}

std::optional<WrittenAttribute> findAttribute(const Document &document, const Item &op,
                                              StringRef name) {
  std::vector<Token> tokens = ownTokens(document.text(), op);
  if (std::optional<WrittenAttribute> found = findInDictionary(tokens, name))
    return found;
  if (const docs::Entry *entry = document.docsOf(op); entry && !op.generic) {
    FormatMatch match(*entry, op, tokens);
    for (const FormatMatch::Span &span : match.spans)
      if (span.kind == docs::Element::Attribute && span.field && span.field->name == name)
        return WrittenAttribute{span.range, span.range};
  }
  return std::nullopt;
}

std::vector<Fix> useOperand(const Document &document, Item &op) {
  const Text &text = document.text();
  auto operand =
      llvm::find_if(llvm::reverse(op.refs), [](const Ref &ref) { return ref.isValue(); });
  auto withNumber = [&](Range name) {
    Token next = syntax::Lexer(text, {name.end, text.lineAround(name.end).end}).next();
    return next.is(Hash) && next.begin == name.end ? name.joinedWith(next.range()) : name;
  };
  std::string name = text.slice(withNumber(op.rangeOf(*operand)));
  Range removal = op.range(),
        lines = text.lineAround(removal.begin).joinedWith(text.lineAround(removal.end));
  if (StringRef(text.slice(lines)).trim().size() == removal.size())
    removal = {lines.begin, text.lineRange(text.lineOf(lines.end) + 1).begin};
  Fix fix{"Use " + name + " directly", {{removal, ""}}};
  for (const Ref &result : op.results())
    for (Occurrence use : syntax::findOccurrences({&op, &result}))
      if (use.item != &op)
        fix.edits.push_back({withNumber(use.range()), name});
  return {fix};
}

std::vector<Fix> addFlag(const Document &document, const Item &op, StringRef flag) {
  std::vector<Token> tokens = ownTokens(document.text(), op);
  // The matrix ops have their dictionary before `blgp`, or else before their types.
  auto place = llvm::find_if(
      tokens, [](const Token &token) { return token.is(LBrace, Colon) || token.isWord("blgp"); });
  if (place == tokens.end())
    return {};
  Edit edit = !place->is(LBrace) ? Edit{{place->begin, place->begin}, ("{" + flag + "} ").str()}
                                 : Edit{{place->end(), place->end()},
                                        (flag + ((place + 1)->is(RBrace) ? "" : ", ")).str()};
  return {{("Add " + flag).str(), {edit}}};
}

} // namespace

void placeLint(const Document &document, const Item &op, Problem &problem) {
  if (auto written = findAttribute(document, op, StringRef(problem.subject).split('\n').first))
    problem.range = written->whole;
}

std::vector<Fix> fixAmdgpuLint(Document &document, Item &item, const Problem &problem) {
  auto [field, fix] = StringRef(problem.subject).split('\n');
  if (problem.code == amdgpu::code::identity)
    return useOperand(document, item);
  if (!StringRef(problem.code).starts_with("amdgpu-") || fix.empty())
    return {};
  if (fix == amdgpu::Lint::addFlag)
    return addFlag(document, item, field);
  std::optional<WrittenAttribute> written = findAttribute(document, item, field);
  if (!written)
    return {};
  if (fix == amdgpu::Lint::removeAttribute)
    return {{("Remove " + field).str(), {{written->removal, ""}}}};
  return {{("Change to " + fix).str(), {{written->value, fix.str()}}}};
}

} // namespace mlird::features
