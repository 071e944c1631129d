#include "engine/api/Vocabulary.h"

#include "formats/CertainLayout.h"

namespace mlird::engine {
namespace {

using Tokens = syntax::Vocabulary::Tokens;

syntax::OpTraits traitsOf(const schema::Index &index, StringRef name) {
  uint32_t flags = index.flagsOf(name);
  return {.known = bool(flags & schema::IsOp),
          .definesSymbol = bool(flags & schema::DefinesSymbol),
          .symbolTable = bool(flags & schema::IsSymbolTable),
          .isolated = bool(flags & schema::IsIsolated),
          .terminator = bool(flags & schema::IsTerminator),
          .hasRegions = bool(flags & schema::HasRegions),
          .foreign = bool(flags & schema::Foreign)};
}

std::optional<bool> takesWord(const schema::Index &index, StringRef op, Tokens tokensBefore,
                              const syntax::Token &word, bool guess) {
  const schema::Definition &definition = *index.find(op);
  // The format is read only where it could overturn the guess, which is seldom.
  bool isKeyword = StringRef(definition.format).contains(("`" + word.text + "`").str());
  if (guess ? isKeyword || !formats::FormatCursor({}, index, definition).mayNameOp(word.text)
            : !isKeyword)
    return std::nullopt;
  std::vector<syntax::Token> tokens = tokensBefore();
  tokens.push_back(word);
  return formats::takesToken(definition, {tokens, index, definition}, word.begin);
}

std::optional<Offset> findSymbol(const schema::Index &index, StringRef op, Tokens ownTokens) {
  const schema::Definition &definition = *index.find(op);
  std::vector<syntax::Token> tokens = ownTokens();
  return formats::readByFormat(definition, {tokens, index, definition}).symbol;
}

} // namespace

syntax::Vocabulary vocabularyOf(const schema::Index &index) {
  return {std::bind_front(traitsOf, std::cref(index)), std::bind_front(takesWord, std::cref(index)),
          std::bind_front(findSymbol, std::cref(index))};
}

StringRef findPrivateName(const Text &text, const syntax::Item &item, const schema::Index &schema) {
  if (item.kind == syntax::ItemKind::Op && item.opName().contains('.') && !item.doubtful &&
      (!item.traits().known || item.traits().foreign))
    return item.opName();
  for (const syntax::Ref &ref : item.refs) {
    if (ref.kind != syntax::RefKind::DialectName || !ref.str().starts_with("!"))
      continue;
    const auto *dialect = schema.find<schema::Dialect>(ref.str().drop_front().split('.').first);
    // A lowering may leave a type in an attribute that nothing reads.
    auto isInAttribute = [&] {
      std::string before = text.slice({item.begin(), item.begin() + ref.offset});
      return item.regions.empty() && llvm::count(before, '{') > llvm::count(before, '}');
    };
    if ((!dialect || dialect->isForeign) &&
        !(item.opName().starts_with("llvm.") && isInAttribute()))
      return ref.str();
  }
  return "";
}

} // namespace mlird::engine
