#include "engine/analysis/parse/Fragment.h"

#include "engine/analysis/ir/AnyMemorySpace.h"
#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/ir/Scaffold.h"
#include "mlir/AsmParser/AsmParser.h"
#include "problem/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

constexpr llvm::StringLiteral bufferName = "<mlird>";

/// The parser's time limit grows by a second for each so many bytes.
constexpr size_t slowestBytesPerSecond = 1 << 20;

/// A context that has seen a resource's key before adds a number to it, which the user never wrote.
void restoreResourceKey(std::string &message, StringRef text) {
  if (auto parts = findPhrase(message, Phrase::NumberedResourceKey);
      parts && !text.contains(parts->front()))
    message.erase(parts->back().data() - message.data(), parts->back().size());
}

/// Reads `%name` or `%name#1`.
std::pair<StringRef, uint32_t> readUse(StringRef rest) {
  auto inName = [&](char c) {
    return llvm::isDigit(rest[1]) ? llvm::isDigit(c)
                                  : llvm::isAlnum(c) || StringRef("$._-").contains(c);
  };
  StringRef name = rest.take_front(1 + rest.drop_front().take_while(inName).size());
  uint32_t number = 0;
  if (rest = rest.drop_front(name.size()).ltrim(); rest.consume_front("#"))
    rest.consumeInteger(10, number);
  return {name, number};
}

} // namespace

bool mayNameStruct(StringRef text) {
  constexpr StringRef keyword = "struct";
  while (!(text = text.split(keyword).second).empty()) {
    StringRef rest = text.ltrim();
    if (rest.consume_front("<") && !rest.ltrim().starts_with("(") &&
        !rest.ltrim().starts_with("packed"))
      return true;
  }
  return false;
}

Fragment::~Fragment() {
  context.scaffold.branches = {};
  for (mlir::Block &block : taken)
    block.dropAllDefinedValueUses();
}

bool Fragment::declareNames(const Item &item, Offset parsedFrom) {
  if (item.generic && !context.knowsDialect(item.opName().split('.').first)) {
    context.unknownOps.declare(item.opName());
    if (item.firstRef(RefKind::Block))
      unknownBranches.push_back(item.opName());
  }
  for (const Ref &ref : item.refs) {
    mentionsForeign |= foreignDialectOf(ref, context).has_value();
    if (ref.kind != RefKind::Alias || declared.contains(ref.name))
      continue;
    // One that is undefined here stays so, and MLIR says what it thinks of that.
    Occurrence definition = syntax::findIn(syntax::chunkRegionOf(item), ref.name);
    if (!definition || definition.item->begin() >= std::min(item.begin(), parsedFrom))
      continue;
    const Node *alias = nodeOf(*definition.item);
    if (!alias || alias->state != Node::Parsed) {
      brokenAlias = brokenAlias.value_or(item.rangeOf(ref).begin);
      return false;
    }
    declared.insert(ref.name);
    mentionsForeign |= alias->mentionsForeign;
    bool isType = ref.str().starts_with("!");
    excerpt.add((ref.str() + " = " + ref.str().take_front() + "_mlird<" +
                 llvm::Twine(isType ? types.size() : attributes.size()) + ">\n")
                    .str());
    if (isType)
      types.push_back(alias->read().type);
    else
      attributes.push_back(alias->read().attribute);
  }
  return true;
}

void Fragment::declareBlocks(const Item &item) {
  for (const Ref &ref : item.refs)
    if (ref.kind == RefKind::Block && ref.length > 1 && declared.insert(ref.name).second)
      blocks.push_back(ref.name);
}

Name Fragment::nameOf(mlir::Block *block) const {
  return blocks[std::distance(const_cast<mlir::Region &>(taken).begin(), block->getIterator())];
}

void Fragment::openWrapper() {
  excerpt.add("_mlird.take {");
  // They come first, where an unfinished op cannot take one for its successor.
  for (Name block : blocks)
    excerpt.add((block->getKey() + ": ").str());
  excerpt.add("^_mlird.body:\n");
}

bool Fragment::parseOps(const Item &first, const Item &last, StringRef defaultDialect) {
  openWrapper();
  Offset begin = first.begin();
  for (const Item *item = &first; item != &last; item = item->next) {
    if (item->kind != ItemKind::Label)
      continue;
    if (item->previous->kind != ItemKind::Label) {
      excerpt.add(tree.text(), {begin, item->previous->range().end});
      excerpt.add("\n");
    }
    begin = item->next->begin();
  }
  excerpt.add(tree.text(), {begin, last.range().end});
  return run(defaultDialect);
}

bool Fragment::parseShell(const Item &op, StringRef defaultDialect) {
  openWrapper();
  llvm::SmallVector<Range, 2> own = op.ownRanges();
  excerpt.add(tree.text(), own.front());
  for (auto [region, after] : llvm::zip(op.regions, llvm::drop_begin(own))) {
    excerpt.add(region->opened ? "" : " {");
    if (const Item *first = region->first()) {
      if (first->kind == ItemKind::Label)
        excerpt.add(tree.text(), first->range());
      excerpt.add(" _mlird.hole ");
    }
    excerpt.add(region->closed ? "" : "}");
    excerpt.add(tree.text(), after);
  }
  return run(defaultDialect);
}

bool Fragment::parseLabel(const Item &label) {
  excerpt.add("_mlird.take {");
  excerpt.add(tree.text(), label.range());
  return run("");
}

std::optional<mlir::ArrayAttr> Fragment::parseValues(ArrayRef<Value> values) {
  openWrapper();
  excerpt.add("\"_mlird.hole\"() {values = [");
  for (const Value &value : values) {
    excerpt.add((&value == values.begin() ? "" : ", ") + value.prefix);
    excerpt.add(tree.text(), value.range);
    excerpt.add(value.suffix);
  }
  excerpt.add("]} : () -> ()");
  return run("") ? std::optional(body().front().getAttrOfType<mlir::ArrayAttr>("values"))
                 : std::nullopt;
}

bool Fragment::parseTopLevel(Range range) {
  excerpt.add(tree.text(), range);
  // Reaching the wrapper shows that the item parsed.
  excerpt.add("\n_mlird.take {");
  return run("");
}

bool Fragment::run(StringRef defaultDialect) {
  excerpt.add("\n}");
  context.parsedBytes += excerpt.size();
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(excerpt.str(), bufferName), {});
  TakeOp::defaultDialect = defaultDialect;
  std::optional<AnyMemorySpace> anyMemorySpace;
  if (mentionsForeign)
    anyMemorySpace.emplace(context.mlir);
  outcome = context.run([&] { return parse(&state); },
                        std::chrono::seconds(3 + excerpt.size() / slowestBytesPerSecond),
                        [&] { anyMemorySpace.reset(); });
  return outcome.succeeded;
}

bool Fragment::parse(mlir::AsmParserState *record) {
  bool complete = false;
  auto onRegion = [&](mlir::Region &region, llvm::SMLoc end) {
    complete = end.getPointer() == excerpt.str().data() + excerpt.size();
    if (complete && record)
      take(region);
  };
  context.scaffold.take = onRegion;
  context.scaffold.attributes = attributes;
  context.scaffold.types = types;
  context.scaffold.branches = unknownBranches;
  mlir::Block unused;
  mlir::FallbackAsmResourceMap externalResources;
  mlir::ParserConfig config(&context.mlir, /*verifyAfterParse=*/false, &externalResources);
  (void)mlir::parseAsmSourceFile(sources, &unused, config, record);
  return complete;
}

void Fragment::take(mlir::Region &region) {
  taken.takeBody(region);
  taken.walk([&](mlir::Operation *op) {
    if (!op->isRegistered())
      context.unknownOps.leaveUnregistered(op->getName());
    for (mlir::OpOperand &operand : op->getOpOperands()) {
      // The parser stands for a value that it has not seen yet with an op outside any block.
      mlir::Operation *source = operand.get() ? operand.get().getDefiningOp() : nullptr;
      if (!source || source->getBlock())
        continue;
      auto [name, number] =
          readUse(StringRef(excerpt.str()).substr(*bufferOffsetOf(source->getLoc())));
      openUses.push_back({&operand, tree.names().find(name), number, operand.get().getType()});
      operand.drop();
    }
  });
}

std::optional<Offset> Fragment::bufferOffsetOf(mlir::Location location) const {
  auto position = llvm::dyn_cast<mlir::FileLineColLoc>(location);
  if (!position || position.getFilename() != bufferName)
    return std::nullopt;
  const char *line = sources.getBufferInfo(1).getPointerForLineNumber(position.getLine());
  return line ? std::optional<Offset>(line - excerpt.str().data() + position.getColumn() - 1)
              : std::nullopt;
}

std::optional<Offset> Fragment::errorOffset() const {
  if (outcome.diagnostics.empty())
    return std::nullopt;
  std::optional<Offset> offset = bufferOffsetOf(outcome.diagnostics.front().location);
  return offset ? std::optional(excerpt.toSource(*offset)) : std::nullopt;
}

std::vector<Finding> Fragment::findings(const Item &item) {
  if (outcome.fault)
    return {faultFinding(*outcome.fault, item, "parsing")};
  auto placeOf = [&](mlir::Location location) {
    std::optional<Offset> offset = bufferOffsetOf(location);
    return offset ? Place::at(item, std::min(excerpt.toSource(*offset), item.range().end))
                  : Place::of(item);
  };

  bool dependsOnUnknown = context.dependsOnUnknown(outcome, {.unknownDialects = mentionsForeign},
                                                   [&] { return parse(nullptr); });

  std::vector<Finding> found;
  for (Diagnostic diagnostic : outcome.diagnostics) {
    restoreResourceKey(diagnostic.message, excerpt.str());
    // A nested parser's error is followed by one for each parser around it.
    if (!found.empty() && found.back().severity == Severity::Error) {
      found.back().notes.emplace_back(placeOf(diagnostic.location), diagnostic.message);
      continue;
    }
    Finding &finding =
        found.emplace_back(placeOf(diagnostic.location), Code::Parse, diagnostic.message);
    finding.severity =
        outcome.succeeded ? std::max(diagnostic.severity, Severity::Warning) : diagnostic.severity;
    // The parser can run past an unfinished item, into the wrapper.
    if (StringRef(finding.message).contains("_mlird"))
      finding.message = "this is not finished";
    for (const auto &[location, message] : diagnostic.notes)
      if (!StringRef(message).contains("_mlird"))
        finding.notes.emplace_back(placeOf(location), message);
  }
  if (!outcome.succeeded && (found.empty() || found.back().severity != Severity::Error))
    found.emplace_back(Place::of(item), Code::Parse,
                       "MLIR cannot parse this, and does not say why");
  for (Finding &finding : found) {
    finding.stage = Finding::Parser;
    finding.dependsOnUnknown =
        dependsOnUnknown || (mentionsForeign && hasRivalSpellings(quotedInError()));
    if (!outcome.succeeded && item.name && !item.generic &&
        finding.place.range(tree.text()) == item.nameRange() &&
        isUnknownName(item, tree.text().view(item.nameRange()), context))
      finding.code = Code::UnknownOp;
  }
  return found;
}

ArrayRef<mlir::Attribute> Fragment::quotedInError() const {
  return outcome.diagnostics.empty() ? ArrayRef<mlir::Attribute>()
                                     : ArrayRef(outcome.diagnostics.front().quoted);
}

bool Fragment::mayConflict() const {
  bool blamesName = outcome.diagnostics.empty() ||
                    says(outcome.diagnostics.front().message, Phrase::SecondStructBody);
  return !outcome.succeeded && blamesName && mayNameStruct(excerpt.str());
}

} // namespace mlird::engine
