#include "engine/analysis/defined/Reading.h"

#include "engine/analysis/defined/Builtins.h"
#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/parse/Fragment.h"
#include "engine/analysis/verify/Explain.h"
#include "formats/CertainLayout.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "syntax/OpText.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using schema::Field;

/// Makes a `Reading` of a `Layout`.
class Reader {
public:
  Reader(ChunkState &state, const Item &op, const schema::Definition &definition,
         formats::Layout layout, std::vector<Finding> &findings)
      : state(state), op(op), definition(definition), layout(std::move(layout)),
        findings(findings) {
    reading.operands.resize(definition.operands.size());
    reading.results.resize(definition.results.size());
  }

  Reading read() && {
    if (layout.error)
      fail(Place::at(op, std::clamp(layout.error->offset, op.nameRange().begin, op.range().end)),
           layout.error->message);
    else if (parseParts()) {
      readAttributes();
      readOperands();
      readResults();
      for (const auto &[name, type] : layout.arguments)
        reading.arguments.emplace_back(refAt(name), typeOf(type));
    }
    return std::move(reading);
  }

private:
  void fail(Place place, const std::string &message) {
    findings.push_back(
        {.place = place, .code = Code::Parse, .message = message, .stage = Finding::Parser});
  }

  Term evaluate(StringRef code, mlir::Type self = nullptr) const {
    return engine::evaluate(code, {*state.context, {{"$_self", self ? Term{self} : Term()}}});
  }

  mlir::Type build(StringRef code, mlir::Type self = nullptr) const {
    Term term = evaluate(code, self);
    return term.get<mlir::Type>() ? *term.get<mlir::Type>() : nullptr;
  }

  /// Has MLIR parse all the types and attributes at once. False if it cannot.
  bool parseParts() {
    std::map<Offset, Fragment::Value> values;
    auto add = [&](const formats::Part &part) {
      mlir::Type type = build(part.literalType);
      // A number whose type we cannot build would be read with the wrong one.
      if (!part.range.empty() && (type || part.literalType.empty()))
        values[part.range.begin] = {part.range, part.prefix, type ? " : " + print(type) : ""};
    };
    for (const auto &[field, types] : layout.types)
      llvm::for_each(types, add);
    llvm::for_each(layout.allResults.value_or(std::vector<formats::Part>()), add);
    llvm::for_each(llvm::make_second_range(layout.attributes), add);
    llvm::for_each(layout.dictionaries, add);
    llvm::for_each(llvm::make_second_range(layout.arguments), add);
    if (values.empty())
      return true;

    Fragment fragment(*state.context, state.tree);
    if (!fragment.declareNames(op))
      return false;
    std::optional<mlir::ArrayAttr> list =
        fragment.parseValues(llvm::to_vector(llvm::make_second_range(values)));
    if (list && list->size() == values.size()) {
      for (auto [start, value] : llvm::zip(llvm::make_first_range(values), *list))
        parsed[start] = value;
      return true;
    }
    if (!list && layout.isComplete)
      llvm::append_range(findings, fragment.findings(op));
    return false;
  }

  mlir::Type typeOf(const formats::Part &part) const {
    if (part.range.empty())
      return nullptr;
    auto type = llvm::dyn_cast_if_present<mlir::TypeAttr>(parsed.lookup(part.range.begin));
    return type ? type.getValue() : nullptr;
  }

  /// The type of a field; null if that is a guess, and likelier to be wrong than the op is.
  mlir::Type typeOf(const formats::Part &part, const Field &field) const {
    mlir::Type type = typeOf(part);
    if (!type || !part.isGuess || isInstance({*state.context}, {type}, field.cppType) == true)
      return type;
    // A class's own parser may read `i32` as `!acme.i32`.
    bool mayBeShort = field.hasOwnClass && !llvm::isa<mlir::OpaqueType>(type);
    return mayBeShort || violates(type, field.condition, *state.context) ? nullptr : type;
  }

  const Ref *refAt(Offset offset) const {
    return llvm::find_if(op.refs, [&](const Ref &ref) { return op.rangeOf(ref).begin == offset; });
  }

  void readAttributes() {
    reading.isComplete = reading.hasAllAttributes = layout.isComplete;
    for (const auto &[field, part] : layout.attributes)
      reading.attributes[field->name] =
          part.range.empty() ? nullptr : parsed.lookup(part.range.begin);
    for (const Field &operand : definition.operands)
      if (!operand.groupSizes.empty())
        reading.attributes[operand.groupSizes] = nullptr;
    for (const formats::Part &part : layout.dictionaries) {
      auto entries = llvm::dyn_cast<mlir::DictionaryAttr>(parsed.lookup(part.range.begin));
      reading.hasAllAttributes &= bool(entries);
      for (mlir::NamedAttribute each :
           entries ? entries.getValue() : ArrayRef<mlir::NamedAttribute>())
        reading.attributes[each.getName()] = each.getValue();
    }
  }

  using OperandOfField = std::pair<Reading::Operand *, const Field *>;

  void giveTypes(ArrayRef<OperandOfField> operands, ArrayRef<formats::Part> types) {
    if (operands.size() != types.size() && layout.isComplete && findings.empty())
      fail(Place::of(op), llvm::formatv("number of operands and types do not match: got {0} "
                                        "operands and {1} types",
                                        operands.size(), types.size()));
    if (operands.size() == types.size())
      for (auto [operand, type] : llvm::zip(operands, types))
        operand.first->type = typeOf(type, *operand.second);
  }

  /// Gives each field its share of the values that are written as one list.
  void divideOperands(ArrayRef<Offset> all) {
    auto sizes =
        divide(definition.operands, all.size(), reading.attributes.lookup("operandSegmentSizes"));
    if (!sizes) {
      reading.operandCount = layout.isComplete ? std::optional(all.size()) : std::nullopt;
      return;
    }
    for (auto [field, size] : llvm::zip(definition.operands, *sizes)) {
      layout.operands[&field] = all.take_front(size).vec();
      all = all.drop_front(size);
    }
  }

  void readOperands() {
    auto list = layout.operands.find(nullptr);
    if (list != layout.operands.end())
      divideOperands(list->second);
    llvm::SmallVector<OperandOfField> all;
    for (auto [field, operands] : llvm::zip(definition.operands, reading.operands)) {
      auto names = layout.operands.find(&field);
      if (names == layout.operands.end())
        continue;
      operands.emplace();
      for (Offset name : names->second)
        operands->push_back({refAt(name)});
      size_t first = all.size();
      for (Reading::Operand &operand : *operands)
        all.emplace_back(&operand, &field);
      // The generated parser lets an optional operand that is not there have a type.
      if (auto types = layout.types.find(&field);
          types != layout.types.end() && !(field.optional && operands->empty()))
        giveTypes(ArrayRef(all).drop_front(first), types->second);
    }
    if (auto types = layout.types.find(nullptr);
        types != layout.types.end() && !llvm::is_contained(reading.operands, std::nullopt))
      giveTypes(all, types->second);
    for (auto [operand, field] : all)
      if (!operand->type && !layout.types.contains(field) && !layout.types.contains(nullptr))
        operand->type = inferTypeOf(*field);
  }

  /// The type that the text gives to the one value of a field; or null.
  mlir::Type writtenTypeOf(StringRef name) const {
    for (auto [field, operands] : llvm::zip(definition.operands, reading.operands))
      if (field.name == name && operands && operands->size() == 1 && !field.variadic)
        return operands->front().type;
    for (const Field &result : definition.results)
      if (auto types = layout.types.find(&result); result.name == name && !result.variadic &&
                                                   types != layout.types.end() &&
                                                   types->second.size() == 1)
        return typeOf(types->second.front(), result);
    // An unknown attribute may have a type that its text does not show.
    auto typed = llvm::dyn_cast_if_present<mlir::TypedAttr>(reading.attributes.lookup(name));
    return typed && !llvm::isa<mlir::OpaqueAttr>(typed) ? typed.getType() : nullptr;
  }

  /// The type that the generated parser gives to a field whose own is not written; or null.
  mlir::Type inferTypeOf(const Field &field) const {
    if (mlir::Type type = build(field.builder))
      return type;
    for (const schema::TypeTie &tie : definition.ties)
      if (mlir::Type from = tie.to == field.name ? writtenTypeOf(tie.from) : nullptr)
        return build(tie.transformer, from);
    // These traits let sizes differ, so C++ may give each field a type of its own.
    bool isResult = llvm::is_contained(llvm::make_pointer_range(definition.results), &field);
    bool isSameAsResults = definition.hasTrait("SameOperandsAndResultType");
    if (!(isResult
              ? isSameAsResults
              : layout.isComplete && (isSameAsResults || definition.hasTrait("SameTypeOperands"))))
      return nullptr;
    for (const Field &other : llvm::concat<const Field>(definition.operands, definition.results))
      if (mlir::Type type = writtenTypeOf(other.name))
        return isSameAsResults ||
                       !llvm::is_contained(llvm::make_pointer_range(definition.results), &other)
                   ? type
                   : nullptr;
    return nullptr;
  }

  void readResults() {
    auto sizes =
        layout.allResults ? divide(definition.results, layout.allResults->size()) : std::nullopt;
    if (layout.allResults && !sizes && layout.isComplete)
      reading.resultCount = layout.allResults->size();
    ArrayRef<formats::Part> rest = sizes ? ArrayRef(*layout.allResults) : ArrayRef<formats::Part>();
    for (auto [index, field, types] : llvm::enumerate(definition.results, reading.results)) {
      ArrayRef<formats::Part> parts = sizes ? rest.take_front((*sizes)[index]) : rest;
      rest = rest.drop_front(parts.size());
      bool isListed = sizes && llvm::none_of(parts, std::mem_fn(&formats::Part::isGuess));
      if (auto written = layout.types.find(&field); written != layout.types.end())
        parts = written->second;
      else if (mlir::Type type = field.variadic || field.optional ? nullptr : inferTypeOf(field);
               type && !isListed) {
        types = {type};
        continue;
      } else if (!sizes) {
        continue;
      }
      types.emplace();
      for (const formats::Part &part : parts)
        types->push_back(typeOf(part, field));
    }
    checkResultCount();
  }

  void checkResultCount() {
    size_t named = 0, made = 0;
    for (const Ref &result : op.results())
      named += result.number;
    for (auto [field, types] : llvm::zip(definition.results, reading.results)) {
      if (!types && (field.variadic || field.optional))
        return;
      made += types ? types->size() : 1;
    }
    if (named == 0 || named == made)
      return;
    if (layout.isComplete && findings.empty())
      fail(Place::of(op, op.refs.front()),
           made == 0 ? "cannot name an operation with no results"
                     : llvm::formatv("operation defines {0} results but was provided {1} to bind",
                                     made, named)
                           .str());
    llvm::fill(reading.results, std::nullopt);
  }

  ChunkState &state;
  const Item &op;
  const schema::Definition &definition;
  formats::Layout layout;
  std::vector<Finding> &findings;
  /// By where each starts in the text.
  llvm::DenseMap<Offset, mlir::Attribute> parsed;
  Reading reading;
};

} // namespace

llvm::SmallVector<mlir::Type> Reading::resultTypes() const {
  llvm::SmallVector<mlir::Type> all;
  for (const auto &types : results) {
    if (!types || llvm::is_contained(*types, nullptr))
      return {};
    llvm::append_range(all, *types);
  }
  return all;
}

const schema::Definition *definitionOf(const Item &op, const ChunkState &state) {
  // A name without its dialect may be a keyword, and a doubtful item a part of another op.
  if (!op.traits().foreign || !isSurelyAnOp(op) ||
      (op.nameLength < op.opName().size() &&
       definedDefaultDialect(op, state) != op.opName().split('.').first))
    return nullptr;
  return state.context->environment.schema.find(op.opName());
}

StringRef definedDefaultDialect(const Item &op, const ChunkState &state) {
  const schema::Definition *around = op.parent() ? definitionOf(*op.parent(), state) : nullptr;
  return around && !op.parent()->generic ? StringRef(around->defaultDialect) : "";
}

Reading readCustomOp(ChunkState &state, const Item &op, const schema::Definition &definition,
                     std::vector<Finding> &findings) {
  std::vector<syntax::Token> tokens = syntax::ownTokens(state.tree.text(), op);
  size_t name = syntax::tokensBefore(tokens, op.nameRange().begin).size();
  bool isCutShort = tokens.back().end() < op.range().end;
  std::optional<Offset> unsureFrom;
  if (isCutShort || (op.next && op.next->doubtful))
    unsureFrom = tokens.back().end();
  if (unsureFrom && !isCutShort)
    tokens.push_back(syntax::Lexer(state.tree.text(), op.next->range()).next());
  formats::FormatCursor start(ArrayRef(tokens).drop_front(name + 1),
                              state.context->environment.schema, definition);
  formats::Layout layout = readByFormat(definition, start, unsureFrom);
  if (name > 0 && !tokens[name - 1].is(syntax::TokenKind::Equal))
    layout.error = {tokens[name].begin, "expected '=' after SSA name"};
  if (!layout.isComplete && !layout.error && !unsureFrom)
    addUsualTypes(definition, start, layout);
  return Reader(state, op, definition, std::move(layout), findings).read();
}

std::optional<std::vector<size_t>> divide(ArrayRef<Field> fields, size_t count,
                                          mlir::Attribute segments) {
  auto isFlexible = [](const Field &field) { return field.variadic || field.optional; };
  size_t flexible = llvm::count_if(fields, isFlexible), fixed = fields.size() - flexible;
  std::vector<size_t> sizes;
  if (auto given = llvm::dyn_cast_if_present<mlir::DenseI32ArrayAttr>(segments))
    llvm::transform(given.asArrayRef(), std::back_inserter(sizes),
                    [](int32_t size) { return std::max(size, 0); });
  else if (flexible <= 1 && count >= fixed)
    for (const Field &field : fields)
      sizes.push_back(isFlexible(field) ? count - fixed : 1);
  return sizes.size() == fields.size() && llvm::sum_of(sizes) == count ? std::optional(sizes)
                                                                       : std::nullopt;
}

} // namespace mlird::engine
