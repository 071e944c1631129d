#include "engine/analysis/open/Postponed.h"

#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/link/Linker.h"
#include "engine/analysis/parse/Builder.h"
#include "engine/analysis/parse/Fragment.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlird::engine {
namespace {

template <typename Interface>
bool has(const Item &op, Workbench &context) {
  auto name = op.traits().known && !op.traits().foreign ? lookUpOp(op, context) : std::nullopt;
  return name && name->hasInterface<Interface>();
}

/// A call reads only its callee's signature. Any other user of a symbol may read its body.
llvm::DenseSet<Name> findReadSymbols(ChunkState &state) {
  llvm::DenseSet<Name> read;
  state.chunk.root.walk([&](const Item &item) {
    for (const Ref &ref : item.refs)
      if (ref.isSymbol() && ref.kind != RefKind::SymbolDefinition &&
          !has<mlir::CallOpInterface>(item, *state.context))
        read.insert(ref.name);
    return true;
  });
  return read;
}

/// A dialect's attribute on a module may have a verifier that looks at all its functions together.
bool isPlainModule(const ChunkState &state, const Item &op) {
  auto namesDialect = [&](const syntax::Token &token) {
    auto [dialect, rest] = token.text.ltrim('"').split('.');
    return token.begin > op.nameRange().begin && !rest.empty() &&
           state.context->knowsDialect(dialect);
  };
  return op.opName() == "builtin.module" && op.regions.size() == 1 &&
         llvm::none_of(op.ownRanges(), [&](Range own) {
           return llvm::any_of(syntax::tokenize(state.tree.text(), own), namesDialect);
         });
}

bool isIndependent(ChunkState &state, const Item &op, const llvm::DenseSet<Name> &read) {
  const Ref *name = op.symbol();
  return name && !read.contains(name->name) && op.region()->definitionsOf(name->name).size() == 1 &&
         op.results().empty() && !op.doubtful && !(op.next && op.next->doubtful) &&
         op.regions.size() == 1 && has<mlir::FunctionOpInterface>(op, *state.context);
}

/// Two functions may give one struct different bodies, which is an error in the second.
bool namesStruct(const Text &text, Range range) {
  for (; range.begin < range.end; range.begin += text.view(range).size())
    if (mayNameStruct(text.view(range)))
      return true;
  return false;
}

/// The function has an op that the table of its module's symbols lacks, or is about to lose one.
void forgetSymbolTable(ChunkState &state, const Item &function) {
  for (mlir::Operation *op : nodeOf(function)->ops)
    state.symbolTables.invalidateSymbolTable(op->getParentOp());
}

void discardHeader(ChunkState &state, Item &function) {
  forgetSymbolTable(state, function);
  for (mlir::Operation *op : nodeOf(function)->ops)
    op->erase();
  function.walk([&](Item &item) {
    if (nodeOf(item))
      state.detach(item);
    return true;
  });
}

} // namespace

std::vector<Item *> findIndependentFunctions(ChunkState &state) {
  std::vector<Item *> functions;
  if (!state.chunk.repairs.empty() || namesStruct(state.tree.text(), state.chunk.root.range()))
    return functions;
  llvm::DenseSet<Name> read = findReadSymbols(state);
  state.chunk.root.walk([&](Item &item) {
    if (item.kind == ItemKind::Root)
      return true;
    if (isIndependent(state, item, read))
      functions.push_back(&item);
    // A smaller module is parsed whole.
    return isLarge(item) && isPlainModule(state, item);
  });
  return functions;
}

void buildPostponed(ChunkState &state, llvm::function_ref<bool(const Item &)> wanted) {
  std::vector<Item *> functions;
  state.postponed.remove_if(
      [&](Item *function) { return wanted(*function) && (functions.push_back(function), true); });
  if (functions.empty())
    return;
  if (state.postponed.empty())
    state.editable.clear();
  for (Item *function : functions)
    if (nodeOf(*function))
      discardHeader(state, *function);
  state.blocksChanged = true;
  for (ArrayRef<Item *> rest = functions; !rest.empty();) {
    size_t adjacent = 1;
    while (adjacent < rest.size() && rest[adjacent]->previous == rest[adjacent - 1])
      ++adjacent;
    Builder(state).build(rest.front(), rest[adjacent - 1]->next);
    rest = rest.drop_front(adjacent);
  }
  for (const Item *function : functions)
    forgetSymbolTable(state, *function);
  finishLinking(state);
}

void buildCalledHeaders(ChunkState &state) {
  for (Item *function : state.postponed) {
    if (nodeOf(*function) || !state.mentions.contains(function->symbol()->name))
      continue;
    Builder(state).buildShell(*function);
    nodeOf(*function)->isOnlyHeader = true;
    forgetSymbolTable(state, *function);
  }
}

} // namespace mlird::engine
