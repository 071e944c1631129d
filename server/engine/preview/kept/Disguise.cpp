#include "engine/preview/kept/Disguise.h"

#include "engine/analysis/Analysis.h"
#include "engine/analysis/defined/Reading.h"
#include "engine/analysis/ir/Node.h"
#include "engine/analysis/ir/ProjectOps.h"
#include "engine/analysis/ir/UnknownOps.h"
#include "engine/analysis/verify/Explain.h"
#include "engine/api/Vocabulary.h"
#include "engine/preview/kept/KeptOps.h"
#include "engine/preview/kept/Roles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

std::string quoted(StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printEscapedString(text, stream);
  return '"' + escaped + '"';
}

bool isStandIn(const Item *item) {
  return item && item->kind == ItemKind::Op && nodeOf(*item) &&
         nodeOf(*item)->state == Node::StandIn;
}

/// The arguments that an op's own text names for one of its regions.
std::vector<const Ref *> argumentsOf(const syntax::Region &region) {
  std::vector<const Ref *> arguments;
  if (!region.first() || region.first()->kind != ItemKind::Label)
    for (const Ref &ref : region.owner->refs)
      if (ref.isValue() && findArgument(region, ref.name) == &ref)
        arguments.push_back(&ref);
  return arguments;
}

/// What goes into the generic form of a kept op.
struct Parts {
  void addHole(Range range, Hole kind, size_t index, size_t argument = 0) {
    holes.try_emplace(range, formatv("array<i32: {0}, {1}, {2}>", int(kind), index, argument));
  }

  std::map<Range, std::string> holes;
  std::vector<std::string> operands, operandTypes, successors, symbols;
  std::vector<const syntax::Region *> regions;
};

class Writer {
public:
  Writer(const syntax::Tree &tree, const schema::Index &schema, ArrayRef<Problem> problems)
      : text(tree.text()), schema(schema) {
    for (const Problem &problem : problems)
      if (problem.isError())
        blamed.insert(tree.itemAt(problem.range.begin));
    tree.walk([&](Item &item) {
      if (const Node *node = nodeOf(item))
        for (const LooseUse &use : node->read().looseUses)
          usedAs.try_emplace({syntax::findValue(use.name, item, findArgument).ref, use.number},
                             use.type);
      return true;
    });
    tree.walk([&](Item &item) {
      if (const Reading *reading = nodeOf(item) ? nodeOf(item)->read().reading.get() : nullptr)
        noteOperandTypes(item, *reading);
      return true;
    });
  }

  void writeItemsOf(const syntax::Region &region) {
    for (Item *item = region.first(); item; item = item->next) {
      if (isStandIn(item) || gainsByKeeping(*item) || isMisjudged(*item))
        writeKept(*item);
      else
        for (const auto &inner : item->regions)
          writeItemsOf(*inner);
    }
  }

  Excerpt finish() && {
    copyUpTo(text.size());
    return std::move(out);
  }

  std::set<std::string> withRewrites;

private:
  /// MLIR's inliner wants a call's types to be its callee's, so each value needs its real one.
  void noteOperandTypes(const Item &op, const Reading &reading) {
    for (const auto &field : reading.operands)
      for (const Reading::Operand &operand : field.value_or(std::vector<Reading::Operand>()))
        if (Occurrence value = syntax::findValue(operand.name->name, op, findArgument);
            operand.type && valuesOf(value).empty())
          usedAs.try_emplace({value.ref, operand.name->number}, operand.type);
  }

  void copyUpTo(Offset end) { out.add(text, {std::exchange(done, end), end}); }

  /// For a generic op, which MLIR can parse. It would not know the op's record, and would look up
  /// no symbol from inside its region.
  bool gainsByKeeping(const Item &op) const {
    const Node *node = nodeOf(op);
    return op.generic && node && node->ops.size() == 1 && isUnknownOp(*node->ops.front()) &&
           (!op.regions.empty() || recordOf(*node->ops.front()));
  }

  /// Whether MLIR rejects the op only for lack of a private type or attribute.
  bool isExcused(const Item &op) const {
    const Node *node = nodeOf(op);
    return op.kind == ItemKind::Op && node && hasError(node->read().findings) &&
           !blamed.contains(&op);
  }

  /// An op and its terminators verify each other, so they are kept together. An op whose name lacks
  /// its dialect parses only inside the op that supplies that.
  bool isMisjudged(const Item &op) const {
    auto endsExcused = [&](const auto &region) {
      return region->last() && region->last()->traits().terminator && isExcused(*region->last());
    };
    bool needsParent =
        op.kind == ItemKind::Op && (op.traits().terminator || op.nameLength < op.opName().size());
    return isExcused(op) || llvm::any_of(op.regions, endsExcused) ||
           (needsParent && op.parent()->kind == ItemKind::Op && isMisjudged(*op.parent()));
  }

  /// Only a known op cares for a value's type, so any will do if none uses it.
  std::string typeOf(Occurrence definition, uint32_t number) const {
    auto values = valuesOf(definition);
    mlir::Type type =
        isStandIn(definition.item) ? usedAs.lookup({definition.ref, number}) : nullptr;
    if (!type && number < values.size())
      type = values[number].getType();
    return type ? print(type) : "none";
  }

  void addUses(Parts &parts, const Item &op, Item &user) const {
    for (const Ref &ref : user.refs) {
      Range range = user.rangeOf(ref);
      if (ref.kind == RefKind::Symbol)
        parts.symbols.push_back(text.slice(range));
      if (ref.kind == RefKind::NestedSymbol && !parts.symbols.empty())
        parts.symbols.back() += "::" + text.slice(range);
      if (ref.kind == RefKind::Block && &user == &op && syntax::findIn(*op.region(), ref.name)) {
        parts.addHole(range, Hole::Successor, parts.successors.size());
        parts.successors.push_back(text.slice(range));
      }
      bool mayBeUse = ref.isValue() && ref.kind != RefKind::Result && !parts.holes.contains(range);
      Occurrence used = mayBeUse ? syntax::findValue(ref.name, user, findArgument) : Occurrence();
      if (!used || (op.range().covers(used.range()) && used.ref->kind != RefKind::Result) ||
          (used.item != &op && op.range().covers(used.range())))
        continue;
      if (std::string number = formatv("#{0}", ref.number);
          text.slice({range.end, std::min<Offset>(range.end + number.size(), text.size())}) ==
          number)
        range.end += number.size();
      parts.addHole(range, Hole::Operand, parts.operands.size());
      parts.operands.push_back(text.slice(range));
      parts.operandTypes.push_back(typeOf(used, ref.number));
    }
  }

  Parts partsOf(Item &op) const {
    Parts parts;
    for (const auto &region : op.regions) {
      if (!holdsOps(*region)) {
        region->walk(region->range(), [&](Item &inner) { return addUses(parts, op, inner), true; });
        continue;
      }
      std::vector<const Ref *> arguments = argumentsOf(*region);
      for (auto [index, argument] : llvm::enumerate(arguments))
        parts.addHole(op.rangeOf(*argument), Hole::Argument, parts.regions.size(), index);
      parts.addHole(region->range(),
                    arguments.empty() ? Hole::Region : Hole::RegionWithoutArguments,
                    parts.regions.size());
      parts.regions.push_back(region.get());
    }
    addUses(parts, op, op);
    return parts;
  }

  void writeRegion(const syntax::Region &region) {
    std::vector<std::string> arguments;
    for (const Ref *argument : argumentsOf(region))
      arguments.push_back(text.slice(region.owner->rangeOf(*argument)) + ": " +
                          typeOf({region.owner, argument}, 0));
    // A symbol table needs its block even if that is empty.
    out.add(arguments.empty() && (region.first() || !region.owner->traits().symbolTable)
                ? "{"
                : "{^" + unwrittenLabel.str() + "(" + llvm::join(arguments, ", ") + "):");
    done = region.inside().begin;
    writeItemsOf(region);
    copyUpTo(region.inside().end);
    out.add("}");
  }

  std::string textAttribute(Range whole, const Parts &parts) const {
    std::string list;
    for (const auto &[range, hole] : parts.holes)
      list += quoted(text.slice({std::exchange(whole.begin, range.end), range.begin})) + ", " +
              hole + ", ";
    return "[" + list + quoted(text.slice(whole)) + "]";
  }

  void noteRewrites(const Item &op) {
    uint32_t flags = schema.flagsOf(op.opName());
    if (flags & schema::IsOp ? flags & (schema::Folds | schema::Canonicalizes)
                             : op.opName().contains('.'))
      withRewrites.insert(op.opName().str());
  }

  void writeKept(Item &op) {
    Parts parts = partsOf(op);
    std::vector<std::string> resultTypes;
    for (const Ref &result : op.results())
      for (uint32_t number = 0; number < result.number; ++number)
        resultTypes.push_back(typeOf({&op, &result}, number));
    Range own{resultTypes.empty() ? op.begin() : op.nameRange().begin, op.range().end};

    copyUpTo(own.begin);
    const schema::Definition *record = fittingRecordOf(op);
    noteRewrites(op);
    out.add(quoted(record ? StringRef(record->name) : StringRef(keptStandIn)) + "(" +
            llvm::join(parts.operands, ", ") + ")");
    if (!parts.successors.empty())
      out.add("[" + llvm::join(parts.successors, ", ") + "]");
    for (const syntax::Region *region : parts.regions) {
      out.add(region == parts.regions.front() ? "(" : "");
      writeRegion(*region);
      out.add(region == parts.regions.back() ? ")" : ", ");
    }
    // The symbols are listed so that no pass takes them for unused.
    out.add(formatv(" {{name = {0}, text = {1}, symbols = [{2}]{3}} : ({4}) -> ({5})",
                    quoted(op.opName()), textAttribute(own, parts), llvm::join(parts.symbols, ", "),
                    record ? roleAttributes(text, op, *record) : "",
                    llvm::join(parts.operandTypes, ", "), llvm::join(resultTypes, ", "))
                .str());
    done = own.end;
  }

  const Text &text;
  const schema::Index &schema;
  /// The types that known ops give to the values of stand-ins.
  llvm::DenseMap<std::pair<const Ref *, uint32_t>, mlir::Type> usedAs;
  /// The items that have an error which the user sees.
  llvm::DenseSet<const Item *> blamed;
  Excerpt out;
  Offset done = 0;
};

bool namesPrivateDialect(const schema::Index &schema, StringRef text) {
  bool found = false;
  syntax::Tree(text, vocabularyOf(schema)).walk([&](const Item &item) {
    auto [dialect, rest] = item.opName().split('.');
    found |= item.traits().known
                 ? item.traits().foreign
                 : !item.generic && !rest.empty() && !schema.find<schema::Dialect>(dialect);
    for (const Ref &ref : item.refs)
      if (ref.kind == RefKind::DialectName) {
        const schema::Dialect *owner =
            schema.find<schema::Dialect>(ref.str().drop_front().split('.').first);
        found |= !owner || owner->isForeign;
      }
    return !found;
  });
  return found;
}

} // namespace

std::optional<Disguised> disguise(const Environment &environment, StringRef text) {
  if (!namesPrivateDialect(environment.schema, text))
    return std::nullopt;
  // The analysis knows which ops MLIR cannot parse, and the types of the values around them.
  Analysis analysis(environment);
  analysis.open(text);
  while (analysis.workAhead()) {
  }
  const syntax::Tree &tree = analysis.tree();
  Disguised result;
  std::vector<Problem> problems = analysis.verdict().problems;
  for (const Problem &problem : problems)
    if (!result.error && problem.isError() && isStandIn(tree.itemAt(problem.range.begin)))
      result.error = problem;

  Writer writer(tree, environment.schema, problems);
  for (const auto &chunk : tree.chunks()) {
    writer.writeItemsOf(chunk->region());
    for (const Item *item = chunk->region().first(); item; item = item->next)
      if (const Ref *alias = item->firstRef(RefKind::AliasDefinition))
        result.aliases.emplace_back(alias->str(), tree.text().slice(item->range()));
  }
  llvm::SetVector<const schema::Definition *> records;
  tree.walk([&](const Item &item) {
    if (const Node *node = nodeOf(item); node && !node->ops.empty())
      records.insert(recordOf(*node->ops.front()));
    return true;
  });
  records.remove(nullptr);
  result.records.assign(records.begin(), records.end());
  result.withRewrites = std::move(writer.withRewrites);
  result.text = std::move(writer).finish();
  return result.text.str() == text ? std::nullopt : std::optional(std::move(result));
}

} // namespace mlird::engine
