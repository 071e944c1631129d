#include "engine/analysis/ir/Node.h"

#include "engine/analysis/ir/Scaffold.h"
#include "platform/Invariant.h"

namespace mlird::engine {
namespace {

auto argumentsNamed(const Node &node, Name name) {
  return std::ranges::equal_range(node.read().arguments, name, {}, &NamedArgument::name);
}

} // namespace

Place Place::at(const Item &item, Offset offset) {
  Place place{&item, 0, offset - item.begin()};
  for (const auto &region : item.regions) {
    if (Offset end = region->inside().end; end <= offset)
      place = {&item, place.regions + 1, offset - end};
    else if (const Item *label = region->first(); label && label->begin() <= offset)
      return at(*label, std::min(offset, label->range().end));
  }
  return place;
}

Range Place::range(const Text &text) const {
  if (offset == atName)
    return item->kind == ItemKind::Root ? Range{item->begin(), item->begin()} : item->nameRange();
  invariant(regions <= item->regions.size(), "a finding goes when its item is parsed again");
  Range own = item->ownRanges()[regions];
  Offset position = own.begin + offset;
  syntax::Lexer lexer(text, {std::max(own.begin, text.lineAround(position).begin), own.end});
  Range found{position, position};
  for (syntax::Token token = lexer.next();
       !token.is(syntax::TokenKind::End) && token.begin <= position; token = lexer.next())
    found = token.range();
  return found;
}

Finding faultFinding(const platform::Fault &fault, const Item &item, StringRef doing) {
  std::string when = (" while " + doing + " this op").str();
  if (fault.kind == platform::Fault::OutOfMemory)
    return {Place::of(item), Code::Limit, "MLIR runs out of memory" + when};
  if (fault.kind == platform::Fault::OwnBug)
    return {Place::of(item), Code::Limit, "mlird fails" + when + " (" + fault.cause + ")",
            "The op may well be valid. The rest of the file is still checked."};
  bool hung = fault.kind == platform::Fault::Hang;
  return {Place::of(item), hung ? Code::Hang : Code::Crash,
          hung ? "MLIR hangs" + when : "MLIR crashes" + when + " (" + fault.cause + ")",
          "mlir-opt does too. The op is probably invalid in a way that MLIR does not check; the "
          "rest of the file is still checked."};
}

const Details &Node::read() const {
  static const Details none;
  return details ? *details : none;
}

mlir::Region *Node::regionFor(const syntax::Region &region) const {
  for (auto [written, built] : llvm::zip(item.regions, read().regions))
    if (written.get() == &region)
      return built;
  return nullptr;
}

Node *nodeOf(mlir::Location location) {
  mlir::Attribute attribute = location;
  return llvm::isa<NodeLoc>(attribute) ? static_cast<Node *>(attribute.getImpl()) : nullptr;
}

const Ref *findArgument(const syntax::Region &region, Name name) {
  const Node *owner = nodeOf(*region.owner);
  if (!owner || owner->state != Node::Parsed)
    return syntax::guessArgument(region, name);
  for (auto [ref, argument] : argumentsNamed(*owner, name))
    if (argument.getParentRegion() == owner->regionFor(region))
      return ref;
  return nullptr;
}

llvm::SmallVector<mlir::Value, 1> valuesOf(Occurrence definition) {
  const Node *node = definition ? nodeOf(*definition.item) : nullptr;
  if (!node || node->state == Node::Absorbed)
    return {};
  for (auto [ref, argument] : argumentsNamed(*node, definition.ref->name))
    if (ref == definition.ref)
      return {argument};
  size_t first = 0;
  for (const Ref &result : node->item.results()) {
    if (&result == definition.ref && first + result.number <= node->ops.front()->getNumResults())
      return llvm::to_vector_of<mlir::Value, 1>(
          node->ops.front()->getResults().slice(first, result.number));
    first += result.number;
  }
  return {};
}

std::pair<Occurrence, uint32_t> definitionOf(mlir::Value value) {
  Node *node = nodeOf(value.getLoc());
  if (!node)
    return {};
  if (auto result = llvm::dyn_cast<mlir::OpResult>(value)) {
    uint32_t number = result.getResultNumber();
    if (node->ops.empty() || node->ops.front() != result.getOwner())
      return {};
    for (const Ref &ref : node->item.results()) {
      if (number < ref.number)
        return {{&node->item, &ref}, number};
      number -= ref.number;
    }
  }
  for (auto [ref, argument] : node->read().arguments)
    if (argument == value)
      return {{&node->item, ref}, 0};
  return {};
}

llvm::SmallVector<Occurrence, 2> definitionsIn(const Node &node) {
  llvm::SmallVector<Occurrence, 2> definitions;
  for (const Ref &ref : node.item.refs)
    if (ref.kind == RefKind::Result ||
        (node.state != Node::Parsed && ref.isValue() &&
         (ref.kind == RefKind::Argument || !node.item.regions.empty())))
      definitions.push_back({&node.item, &ref});
  if (node.state == Node::Parsed)
    for (auto [ref, argument] : node.read().arguments)
      definitions.push_back({&node.item, ref});
  return definitions;
}

} // namespace mlird::engine
