#include "engine/analysis/defined/Parameters.h"

#include "formats/ParameterReader.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinTypes.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using schema::Field;
using enum syntax::TokenKind;

/// Longer ones hold data, and would fill the cache.
constexpr size_t maxSpellingBytes = 4096;

/// Reads `!acme.ptr<f32>`, or `!acme<ptr<f32>>`, which is the same.
class SpellingReader {
public:
  SpellingReader(Workbench &context, StringRef spelling)
      : context(context), schema(context.environment.schema), text(spelling),
        tokens(syntax::tokenize(text, {0, text.size()})) {}

  Parameters read() && {
    ArrayRef<syntax::Token> rest = tokens;
    std::string key = rest.consume_front().text.str();
    if (!StringRef(key).contains('.')) {
      if (rest.size() < 3 || !rest[1].is(Word))
        return {};
      key += "." + rest[1].text.str();
      nameOffset = rest[1].begin;
      rest = rest.drop_front(2).drop_back();
    }
    if (const schema::Definition *definition = schema.find(key); !definition)
      checkName(key);
    else if (definition->has(schema::Foreign))
      readBody(*definition, rest);
    return std::move(result);
  }

private:
  /// As with ops, only a slip away from a defined name is surely wrong.
  void checkName(StringRef key) {
    auto [prefix, mnemonic] = key.split('.');
    bool isType = key.starts_with("!");
    const schema::Dialect *dialect = schema.find<schema::Dialect>(prefix.drop_front());
    if (dialect && dialect->isForeign &&
        (isType ? dialect->listsTypes : dialect->listsAttributes) && !dialect->isIncomplete &&
        !schema.has<schema::Unreadable>(mnemonic) &&
        !similarWords(key, schema.names((prefix + ".").str())).empty())
      result.error = {nameOffset,
                      llvm::formatv("unknown {0} `{1}` in dialect `{2}`",
                                    isType ? "type" : "attribute", mnemonic, prefix.drop_front())};
  }

  void readBody(const schema::Definition &definition, ArrayRef<syntax::Token> body) {
    result.definition = &definition;
    formats::FormatCursor start(body, schema, definition), cursor = start;
    formats::ParameterLayout layout;
    bool isComplete = readParameters(definition, cursor, layout);
    // The dialect's parser may read on past the brackets, as in `#acme.zero<1> : i32`.
    if (!cursor.at(End) || body.empty() || !body.back().closes())
      result.error = cursor.error;
    if (!isComplete && !result.error && start.take(Less)) {
      addUsualShape(definition, start.end);
      addUsualType(definition, start, layout);
    }
    for (const auto &[field, parts] : layout)
      addValue(*field, parts, isComplete);
  }

  /// `<f32>` or `<f32, ...>`, where the first parameter is the only type.
  static void addUsualType(const schema::Definition &definition, formats::FormatCursor cursor,
                           formats::ParameterLayout &layout) {
    auto isType = [](const Field &field) {
      formats::ParameterKind kind(field);
      return kind.element == formats::ParameterKind::Type && !kind.isList;
    };
    if (llvm::count_if(definition.attributes, isType) != 1 || !isType(definition.attributes[0]))
      return;
    if (std::optional<formats::Part> type = cursor.takeUsualType();
        type && cursor.at(Comma, Greater))
      layout.try_emplace(definition.attributes.data(), std::vector{*type});
  }

  /// `<4x?xf32>`, as a tensor writes it. `begin` is after the bracket.
  void addUsualShape(const schema::Definition &definition, Offset begin) {
    if (!definition.hasTrait("ShapedType"))
      return;
    std::string whole = text.slice({begin, text.size()});
    StringRef rest = whole;
    Term::List shape;
    for (int64_t size = 0;; shape.push_back({size})) {
      rest = rest.ltrim();
      if (rest.consume_front("?"))
        size = mlir::ShapedType::kDynamic;
      else if (rest.consumeInteger(10, size))
        break;
      if (!(rest = rest.ltrim()).consume_front("x"))
        return;
    }
    Text after(rest);
    std::vector<syntax::Token> element = syntax::tokenize(after, {0, after.size()});
    formats::FormatCursor cursor(element, schema, definition);
    std::optional<formats::Part> type = cursor.takeUsualType();
    // With no sizes before it, the shape may still follow.
    if (!type || !(cursor.at(Greater) || (cursor.at(Comma) && !shape.empty())))
      return;
    result.values["getShape"] = {shape};
    result.values["getElementType"] = typeOf(after, *type);
  }

  /// Unknown if it uses an alias, which means nothing outside the file's text.
  Term typeOf(const Text &source, const formats::Part &part) const {
    mlir::Type type;
    if (!part.range.empty())
      context.run([&] {
        return bool(type = mlir::parseType(part.prefix + source.slice(part.range), &context.mlir));
      });
    return type ? Term{type} : Term();
  }

  void addValue(const Field &field, ArrayRef<formats::Part> parts, bool isChecked) {
    formats::ParameterKind kind(field);
    Term::List terms;
    for (const formats::Part &part : parts) {
      int64_t number = 0;
      terms.push_back(kind.element == formats::ParameterKind::Type ? typeOf(text, part)
                      : StringRef(text.slice(part.range)).getAsInteger(10, number) ? Term()
                                                                                   : Term{number});
      // A class's own parser may read `i32` as `!acme.i32`.
      if (const auto *type = terms.back().get<mlir::Type>();
          type && field.hasOwnClass && !llvm::isa<mlir::OpaqueType>(*type))
        terms.back() = Term();
    }
    Term value = kind.isList ? Term{terms} : terms.front();
    if (isChecked && evaluate(field.condition, {context, {{"$_self", value}}}).truth() == false)
      result.error = {parts.front().range.begin,
                      llvm::formatv("failed to verify '{0}': {1}", field.name, field.constraint)};
    result.values.try_emplace("get" + llvm::convertToCamelFromSnakeCase(field.name, true), value);
  }

  Workbench &context;
  const schema::Index &schema;
  Text text;
  std::vector<syntax::Token> tokens;
  Offset nameOffset = 0;
  Parameters result;
};

const Parameters &read(Workbench &context, StringRef spelling) {
  static const Parameters none;
  if (spelling.size() > maxSpellingBytes)
    return none;
  if (auto known = context.parameters.find(spelling); known != context.parameters.end())
    return *known->second;
  auto parameters = std::make_shared<Parameters>(SpellingReader(context, spelling).read());
  return *(context.parameters[spelling] = parameters);
}

/// The end of a dialect's name with the brackets that touch it; nothing if those are not closed.
std::optional<Offset> endOfSpelling(const Text &text, Range name, Offset limit) {
  syntax::Lexer lexer(text, {name.end, std::min<Offset>(limit, name.end + maxSpellingBytes)});
  syntax::Token token = lexer.next();
  if (!token.is(Less) || token.begin != name.end)
    return token.is(Less) ? std::nullopt : std::optional(name.end);
  for (int depth = 1; depth > 0; depth += token.opens() - token.closes())
    if ((token = lexer.next()).is(End))
      return std::nullopt;
  return token.end();
}

/// MLIR does not look for aliases between the brackets of a type or an attribute that it lacks.
const Ref *findUndefinedAlias(const Item &item, Range brackets) {
  for (const Ref &ref : item.refs)
    if (ref.kind == RefKind::Alias && ref.length > 1 && brackets.covers(item.rangeOf(ref)) &&
        !syntax::findIn(syntax::chunkRegionOf(item), ref.name))
      return &ref;
  return nullptr;
}

} // namespace

const Parameters &parametersOf(Workbench &context, mlir::Type opaque) {
  auto type = llvm::cast<mlir::OpaqueType>(opaque);
  return read(context,
              ("!" + type.getDialectNamespace().getValue() + "<" + type.getTypeData() + ">").str());
}

void checkDefinedNames(ChunkState &state, const Item &item, std::vector<Finding> &findings) {
  const Text &text = state.tree.text();
  for (const Ref &ref : item.refs) {
    if (ref.kind != RefKind::DialectName)
      continue;
    Range name = item.rangeOf(ref);
    std::optional<Offset> end = endOfSpelling(text, name, item.range().end);
    if (!end)
      continue;
    const Parameters &parameters = read(*state.context, text.slice({name.begin, *end}));
    if (parameters.error)
      return findings.push_back({.place = Place::at(item, name.begin + parameters.error->offset),
                                 .code = Code::Parse,
                                 .message = parameters.error->message});
    if (const Ref *alias = parameters.definition && !state.chunk.isDump
                               ? findUndefinedAlias(item, {name.end, *end})
                               : nullptr)
      return findings.push_back(
          {Place::of(item, *alias), Code::Parse,
           ("undefined symbol alias id '" + alias->str().drop_front() + "'").str()});
  }
}

} // namespace mlird::engine
