#pragma once

#include "engine/analysis/ir/Node.h"
#include "engine/analysis/ir/Workbench.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "text/Excerpt.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine {

/// Whether a text may give a body to a named struct, which its context then remembers.
bool mayNameStruct(StringRef text);

/// One run of MLIR's parser over a few items. It owns the ops until they are moved out.
/// First say what the items refer to, then call one of the `parse` functions.
class Fragment {
public:
  Fragment(Workbench &context, const syntax::Tree &tree) : context(context), tree(tree) {}
  ~Fragment();

  /// Defines the aliases that an item's own text uses, and its op if that is unknown. False if an
  /// alias has no value. Those from `parsedFrom` on are among the items to be parsed.
  bool declareNames(const Item &item, Offset parsedFrom = UINT32_MAX);
  /// Where the first alias with no value is used, once `declareNames` has met one.
  std::optional<Offset> brokenAlias;
  size_t declaredAliases() const { return attributes.size() + types.size(); }
  /// Lets an item's op branch to its successors.
  void declareBlocks(const Item &item);

  /// Parses neighbouring ops with all that is in them, and without the labels between them.
  bool parseOps(const Item &first, const Item &last, StringRef defaultDialect);
  /// Parses an op with a `HoleOp` for the items of each region, but for a label that starts it.
  bool parseShell(const Item &op, StringRef defaultDialect);
  bool parseLabel(const Item &label);
  /// A type or an attribute in the text, and what to put around it.
  struct Value {
    Range range;
    std::string prefix, suffix;
  };
  /// Gives each type as a `TypeAttr`. They must be in the order of the text.
  std::optional<mlir::ArrayAttr> parseValues(ArrayRef<Value> values);
  /// Parses aliases or the file's metadata.
  bool parseTopLevel(Range range);

  /// The block of the ops, or of the label.
  mlir::Block &body() { return taken.back(); }
  /// The name of a block that `declareBlocks` made.
  Name nameOf(mlir::Block *block) const;
  /// Where in the text a place in the parser's buffer is.
  Offset offsetOf(llvm::SMLoc place) const {
    return excerpt.toSource(place.getPointer() - excerpt.str().data());
  }
  /// Where the first error is, if that is known.
  std::optional<Offset> errorOffset() const;
  /// What went wrong in parsing `item` alone.
  std::vector<Finding> findings(const Item &item);
  /// Whether it failed on a named struct, whose body the context may remember from another text.
  bool mayConflict() const;

  mlir::AsmParserState state;
  /// The operands that nothing in the fragment defines. They are left empty.
  std::vector<Use> openUses;
  Outcome outcome;

private:
  void openWrapper();
  bool run(StringRef defaultDialect);
  /// Keeps the ops only if there is a `record` for their places.
  bool parse(mlir::AsmParserState *record);
  ArrayRef<mlir::Attribute> quotedInError() const;
  void take(mlir::Region &region);
  std::optional<Offset> bufferOffsetOf(mlir::Location location) const;

  Workbench &context;
  const syntax::Tree &tree;
  Excerpt excerpt;
  llvm::SourceMgr sources;
  mlir::Region taken;
  llvm::SmallPtrSet<Name, 8> declared;
  llvm::SmallVector<Name, 2> blocks;
  llvm::SmallVector<mlir::Attribute, 4> attributes;
  llvm::SmallVector<mlir::Type, 4> types;
  llvm::SmallVector<StringRef, 0> unknownBranches;
  bool mentionsForeign = false;
};

} // namespace mlird::engine
