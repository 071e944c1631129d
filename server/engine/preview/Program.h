#pragma once

#include "engine/analysis/ir/Context.h"
#include "engine/api/Messages.h"
#include "engine/preview/kept/Disguise.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <deque>
#include <map>

namespace mlir {
class AsmParserState;
}

namespace mlird::engine {

/// Without the `%`, each with how many values it names.
using NameGroups = std::vector<std::pair<std::string, unsigned>>;

/// What the text, or the last step, said of an op or of a block argument.
struct Written {
  /// That of the op in the text which it comes from.
  std::optional<Offset> offset;
  NameGroups names;
  /// Nothing for an argument.
  std::optional<mlir::OperationName> op;
  llvm::SmallVector<mlir::Type, 1> types;

  /// An operand of another op.
  struct Use {
    const Written *user = nullptr;
    unsigned operand = 0, operandCount = 0;
  };
  /// One use of each of its values.
  llvm::SmallVector<Use, 1> uses;
};

struct ValueNames;

/// A piece, parsed and verified as `mlir-opt` would, in a context of its own. Locations carry each
/// op's text position and names through whatever transforms it.
class Program {
public:
  Program(const Environment &environment, uint32_t index)
      : Program(std::make_shared<Context>(environment), index) {}
  /// In a context that others use too.
  Program(std::shared_ptr<Context> shared, uint32_t index)
      : heldContext(std::move(shared)), context(*heldContext), index(index) {}

  /// The first error, if the piece is not valid.
  std::optional<Remark> load(const Piece &piece, bool verifies = true);
  /// Runs a transformation and verifies its result. The remark says how `name` failed, if it did.
  std::optional<Remark> run(llvm::StringRef name, llvm::function_ref<bool()> transformation,
                            std::optional<std::chrono::seconds> limit = std::nullopt);
  /// The same for work that leaves the IR as it is.
  std::optional<Remark> inspect(llvm::StringRef name, llvm::function_ref<void()> work);

  /// Tells `onRewrite`. `leaving` is an op that is about to be erased, and is not shown.
  void announce(const Remark &rewrite, mlir::Operation *leaving = nullptr);

  /// What the first op or argument that went into a location was; null if none did.
  const Written *writtenAt(mlir::Location location) const;
  /// As the text has it, with its `%`.
  std::string nameOf(mlir::Value value) const;
  /// Also knows a constant whose location the folder erased.
  const Written *writtenFor(mlir::Operation &op) const;
  /// The record of this very op or argument, if it was there at the last `remember`; else null.
  Written *ownRecord(mlir::Operation &op) const;
  Written *ownRecord(mlir::BlockArgument argument) const;
  /// Gives each op and argument a record of its own with its name, so that the next step keeps it.
  void remember(const ValueNames &names);
  /// Has each op's location give its offset in the piece, plus 1, as its line, for LLVM to pass on.
  void locateByOffsets();
  Remark remarkAt(mlir::Location location, std::string message) const;

  /// The op to show: the focus, if there is one and it has survived, or else the module.
  mlir::Operation *shown() const;

  const std::shared_ptr<Context> heldContext;
  Context &context;
  const uint32_t index;
  mlir::FallbackAsmResourceMap resources;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// What to transform. They are valid until the first transformation.
  std::vector<mlir::Operation *> targets;
  /// As the text or the last print had them.
  llvm::DenseMap<mlir::Block *, std::string> blockNames;
  /// The same for each region, by its op's source and its number. A pass may rebuild a block.
  std::map<std::pair<std::optional<Offset>, unsigned>, std::vector<std::string>> blockOrders;
  /// Each alias's name, by the printed form of its value. Values that print alike get primes.
  llvm::StringMap<std::string> aliasNames;
  /// What MLIR has parsed in place of the piece's text, if that has ops to keep.
  std::optional<Disguised> disguised;
  /// The text's aliases in order, each after its printed value, but for plain words such as `i32`.
  std::vector<std::pair<std::string, std::string>> aliases;
  /// The records that the last `remember` left, in the order of the ops.
  std::vector<const Written *> remembered;
  /// For each function, by its symbol: a number above those that its values have ever had.
  llvm::StringMap<unsigned> nextNumbers;
  /// What passes said without failing.
  std::vector<Remark> notes;
  /// If set, it is told of each fold, pattern and inlined call, when the IR is valid after it.
  std::function<void(const Remark &)> onRewrite;

private:
  bool parse(const Piece &piece, llvm::function_ref<void()> beforePrinting);
  StringRef parsedText(const Piece &piece) const {
    return disguised ? disguised->text.str() : piece.text;
  }
  Offset toPiece(Offset parsed) const {
    return disguised ? disguised->text.toSource(parsed) : parsed;
  }
  Written &mark(mlir::Operation &op, Written record);
  Written &mark(mlir::BlockArgument argument, Written record);
  mlir::Location locationOf(const Written &record, mlir::Location old) const;
  void noteAliases(const mlir::AsmParserState &state);
  bool verify() const;
  using ConstantKey = std::tuple<const Written *, mlir::OperationName, mlir::Attribute, mlir::Type>;
  std::optional<ConstantKey> keyOf(mlir::Operation &constant) const;

  std::deque<Written> written;
  llvm::DenseMap<ConstantKey, const Written *> constants;
  /// By the address of the op or argument, which may be gone.
  llvm::DenseMap<const void *, Written *> records;
  std::optional<Offset> focus;
  std::vector<Offset> lineStarts;
  bool incomplete = false;
};

} // namespace mlird::engine
