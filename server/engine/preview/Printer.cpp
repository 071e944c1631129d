#include "engine/preview/Printer.h"

#include "engine/api/Vocabulary.h"
#include "engine/preview/Aliases.h"
#include "engine/preview/ValueNames.h"
#include "engine/preview/kept/KeptOps.h"
#include "syntax/Scopes.h"
#include "llvm/ADT/StringSet.h"

// MLIR's printer cannot be given a name such as `%0`, nor any for a block. So each value is printed
// under a unique name, and the text is then edited.

namespace mlird::engine {
namespace {

using syntax::Item;
using syntax::Ref;
using syntax::RefKind;

constexpr int64_t maxShownElements = 1024;

/// Gives every value a location that names it uniquely, for as long as this lives.
class UniqueLocations {
public:
  explicit UniqueLocations(mlir::Operation &root) {
    auto next = [&] {
      return mlir::NameLoc::get(mlir::StringAttr::get(
          root.getContext(), "v" + llvm::Twine(ops.size() + arguments.size()) + "v"));
    };
    root.walk([&](mlir::Operation *op) {
      ops.emplace_back(op, op->getLoc());
      op->setLoc(next());
      for (mlir::Region &region : op->getRegions())
        for (mlir::Block &block : region)
          for (mlir::BlockArgument argument : block.getArguments()) {
            arguments.emplace_back(argument, argument.getLoc());
            argument.setLoc(next());
          }
    });
  }
  ~UniqueLocations() {
    for (auto [op, location] : ops)
      op->setLoc(location);
    for (auto [argument, location] : arguments)
      argument.setLoc(location);
  }

private:
  std::vector<std::pair<mlir::Operation *, mlir::Location>> ops;
  std::vector<std::pair<mlir::BlockArgument, mlir::Location>> arguments;
};

/// A block keeps its name from the text, or from the last print.
std::vector<std::string> nameBlocks(Program &program, mlir::Region &region) {
  llvm::StringSet<> taken;
  std::vector<std::string> chosen;
  auto take = [&](const std::string &name) {
    return !name.empty() && taken.insert(name).second ? name : "";
  };
  for (mlir::Block &block : region)
    chosen.push_back(take(program.blockNames.lookup(&block)));
  if (chosen.size() == 1)
    return {chosen.front().empty() ? "bb0" : chosen.front()};
  const Written *owner = program.writtenFor(*region.getParentOp());
  std::vector<std::string> &earlier =
      program.blockOrders[{owner ? owner->offset : std::nullopt, region.getRegionNumber()}];
  if (earlier.size() == chosen.size())
    for (auto [name, old] : llvm::zip(chosen, earlier))
      name = name.empty() ? take(old) : name;
  unsigned fresh = 0;
  for (auto [block, name] : llvm::zip(region, chosen)) {
    while (name.empty())
      name = take("bb" + std::to_string(fresh++));
    program.blockNames[&block] = name;
  }
  return earlier = chosen;
}

class Renamer {
public:
  Renamer(Program &program, mlir::Operation &root, bool elideConstants)
      : program(program), root(root), names(program, root), raw(printRaw(elideConstants)),
        tree(raw, vocabularyOf(program.context.environment.schema)) {}

  Printed finish() {
    std::vector<mlir::Operation *> ops;
    root.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) { ops.push_back(op); });
    Printed printed{.ops = static_cast<uint32_t>(ops.size())};
    // Implicit ops are not printed, so an item is the next op that has its name.
    auto next = ops.begin();
    tree.walk([&](Item &item) {
      if (item.kind == syntax::ItemKind::Alias)
        nameAlias(item);
      renameRefs(item);
      auto op = std::find_if(next, ops.end(),
                             [&](mlir::Operation *each) { return isPrintedAs(*each, item); });
      if (item.kind != syntax::ItemKind::Op || op == ops.end())
        return true;
      next = op + 1;
      renameBlocks(item, **op);
      if (const Written *source = program.writtenFor(**op); source && source->offset)
        printed.origins.push_back(
            {tree.text().lineOf(item.begin()), program.index, *source->offset});
      return true;
    });
    printed.text = StringRef(applyEdits(raw, std::move(edits))).rtrim().str() + "\n";
    return printed;
  }

private:
  static bool isPrintedAs(mlir::Operation &op, const Item &item) {
    return item.kind != syntax::ItemKind::Op ||
           (writtenNameOf(op).ends_with(item.opName()) &&
            item.results().empty() == (op.getNumResults() == 0));
  }

  std::string printRaw(bool elideConstants) {
    UniqueLocations locations(root);
    mlir::OpPrintingFlags flags;
    flags.printNameLocAsPrefix().printUniqueSSAIDs().assumeVerified().useLocalScope(
        root.getParentOp());
    if (elideConstants)
      flags.elideLargeElementsAttrs(maxShownElements)
          .elideLargeResourceString(4 * maxShownElements);
    mlir::AsmState state(&root, flags, nullptr, &program.resources);
    for (const auto &[value, name] : names.uses) {
      std::string printed;
      llvm::raw_string_ostream stream(printed);
      value.printAsOperand(stream, state);
      values[printed] = value;
    }
    std::string text;
    llvm::raw_string_ostream stream(text);
    root.print(stream, state);
    return program.disguised ? withoutKeptNames(text) : text;
  }

  /// The value that a name stands for, and how much text that name takes.
  std::pair<mlir::Value, Range> valueAt(const Item &item, const Ref &ref) const {
    Range range = item.rangeOf(ref);
    std::string number = "#" + std::to_string(ref.kind == RefKind::Result ? 0 : ref.number);
    if (mlir::Value value = values.lookup(ref.str()))
      return {value, range};
    return {values.lookup(ref.str().str() + number),
            {range.begin, static_cast<Offset>(range.end + number.size())}};
  }

  void renameRefs(const Item &item) {
    ArrayRef<Ref> rest = item.refs;
    mlir::Value first =
        item.results().empty() || !item.name ? nullptr : valueAt(item, rest.front()).first;
    if (first && first.getDefiningOp()) {
      Offset equals = raw.rfind(" = ", item.nameRange().begin);
      edits.push_back({{item.begin(), equals}, names.definitions[first.getDefiningOp()]});
      rest = rest.drop_front(item.results().size());
    }
    for (const Ref &ref : rest) {
      if (auto [value, range] =
              ref.isValue() ? valueAt(item, ref) : std::pair<mlir::Value, Range>();
          value)
        edits.push_back({range, names.uses[value]});
      else if (auto alias = aliases.find(ref.name); alias != aliases.end())
        edits.push_back({item.rangeOf(ref), alias->second});
    }
  }

  /// An alias keeps the name that its value had in the text, or in an earlier print.
  void nameAlias(const Item &item) {
    const Ref &name = item.refs.front();
    std::vector<Edit> nested;
    for (const Ref &ref : llvm::drop_begin(item.refs))
      if (auto alias = aliases.find(ref.name); alias != aliases.end())
        nested.push_back({{ref.offset, ref.offset + ref.length}, alias->second});
    std::string definition = applyEdits(tree.text().slice(item.range()), nested);
    std::string value = StringRef(definition).split(" = ").second.str();
    while (!printedValues.insert(value).second)
      value += '\'';
    auto [known, isNew] = program.aliasNames.try_emplace(value);
    if (isNew) {
      if (takenAliases.empty())
        for (const auto &each : program.aliasNames)
          takenAliases.insert(each.second);
      known->second = name.str();
      for (unsigned suffix = 1; !takenAliases.insert(known->second).second; ++suffix)
        known->second = name.str().rtrim("0123456789").str() + std::to_string(suffix);
    }
    aliases[name.name] = known->second;
  }

  void renameBlocks(const Item &item, mlir::Operation &op) {
    auto built = llvm::make_filter_range(op.getRegions(),
                                         [](mlir::Region &region) { return !region.empty(); });
    for (auto [written, region] : llvm::zip(item.regions, built)) {
      llvm::StringMap<std::string> renamed;
      std::vector<std::string> chosen = nameBlocks(program, region);
      for (auto [position, name] : llvm::enumerate(chosen))
        renamed["^bb" + std::to_string(position)] = "^" + name;
      if (written->definitionsOf(tree.names().find("^bb" + std::to_string(chosen.size()))).empty())
        renameLabels(*written, renamed);
    }
  }

  void renameLabels(const syntax::Region &region, const llvm::StringMap<std::string> &renamed) {
    auto rename = [&](Range range) {
      if (auto found = renamed.find(tree.text().view(range)); found != renamed.end())
        edits.push_back({range, found->second});
    };
    for (const Item *item = region.first(); item; item = item->next) {
      for (const Ref &ref : item->refs)
        if (ref.kind == RefKind::Block || ref.kind == RefKind::BlockDefinition)
          rename(item->rangeOf(ref));
      if (item->kind != syntax::ItemKind::Label)
        continue;
      // MLIR lists a block's predecessors in a comment.
      Range comment{item->range().end, tree.text().lineAround(item->range().end).end};
      if (size_t first = tree.text().view(comment).find('^'); first != StringRef::npos)
        for (const syntax::Token &token :
             syntax::tokenize(tree.text(), {Offset(comment.begin + first), comment.end}))
          rename(token.range());
    }
  }

  Program &program;
  mlir::Operation &root;
  ValueNames names;
  llvm::StringMap<mlir::Value> values;
  std::string raw;
  syntax::Tree tree;
  llvm::DenseMap<syntax::Name, std::string> aliases;
  llvm::StringSet<> takenAliases, printedValues;
  std::vector<Edit> edits;
};

} // namespace

Printed printPlainly(Program &program) {
  Printed printed;
  llvm::raw_string_ostream stream(printed.text);
  program.module->print(stream);
  if (program.disguised) {
    printed.text = withoutKeptNames(printed.text);
    restoreAliases(printed, program, /*define=*/true);
  }
  return printed;
}

Printed printProgram(Program &program, bool elideConstants) {
  Printed printed = Renamer(program, *program.shown(), elideConstants).finish();
  restoreAliases(printed, program, /*define=*/!program.shown()->getParentOp());
  return printed;
}

} // namespace mlird::engine
