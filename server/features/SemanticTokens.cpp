#include "features/SemanticTokens.h"
#include "syntax/lit/CheckedNames.h"

namespace mlird::features {
namespace {

SemanticToken classify(Occurrence occurrence) {
  const Ref &ref = *occurrence.ref;
  SemanticToken token{occurrence.range(), SemanticToken::Value,
                      ref.kind == RefKind::BlockDefinition ||
                          ref.kind == RefKind::SymbolDefinition ||
                          ref.kind == RefKind::AliasDefinition};
  if (ref.isValue()) {
    Occurrence definition = syntax::resolve(occurrence);
    token.isDefinition = definition == occurrence;
    if (definition && definition.ref->kind != RefKind::Result)
      token.kind = SemanticToken::Argument;
  } else if (ref.isSymbol()) {
    token.kind = SemanticToken::Symbol;
  } else {
    char sigil = ref.str().front();
    token.kind = sigil == '^'   ? SemanticToken::Block
                 : sigil == '!' ? SemanticToken::Type
                                : SemanticToken::Attribute;
  }
  return token;
}

} // namespace

std::vector<SemanticToken> semanticTokens(const Snapshot &snapshot, Range range) {
  std::vector<SemanticToken> tokens;
  auto add = [&](SemanticToken token) {
    if (token.range.touches(range) && !token.range.empty())
      tokens.push_back(token);
  };
  auto addOp = [&](Range name) {
    size_t dot = snapshot.text().view(name).find('.');
    if (dot != StringRef::npos) {
      add({{name.begin, static_cast<Offset>(name.begin + dot)}, SemanticToken::Namespace});
      name.begin += dot + 1;
    }
    add({name, SemanticToken::Op});
  };
  for (Range comment : snapshot.tree().directives()) {
    if (!comment.touches(range))
      continue;
    for (const syntax::CheckedName &each : syntax::findCheckedNames(snapshot.text(), comment))
      if (snapshot.schema().flagsOf(each.name) & schema::IsOp)
        addOp(each.range);
      else if (snapshot.schema().has(each.name))
        add({each.range,
             each.name.starts_with("!") ? SemanticToken::Type : SemanticToken::Attribute});
  }
  snapshot.tree().walk(range, [&](Item &item) {
    if (item.name && !item.generic)
      addOp(item.nameRange());
    for (const Ref &ref : item.refs)
      add(classify({&item, &ref}));
    return true;
  });
  std::ranges::sort(tokens, {}, &SemanticToken::range);
  return tokens;
}

} // namespace mlird::features
