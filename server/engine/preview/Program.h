#pragma once

#include "engine/analysis/ir/Context.h"
#include "engine/api/Messages.h"
#include "engine/preview/kept/Disguise.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <deque>

namespace mlird::engine {

/// What the text said of an op or of a block argument.
struct Written {
  Offset offset = 0;
  /// Without the `%`, each with how many values it names.
  std::vector<std::pair<std::string, unsigned>> names;
  /// Nothing for an argument.
  std::optional<mlir::OperationName> op;
  llvm::SmallVector<mlir::Type, 1> resultTypes;
};

/// A piece, parsed and verified as `mlir-opt` would, in a context of its own. Locations carry each
/// op's text position and names through whatever transforms it.
class Program {
public:
  Program(const Environment &environment, uint32_t index) : context(environment), index(index) {}

  /// The first error, if the piece is not valid.
  std::optional<Remark> load(const Piece &piece);
  /// Runs a transformation and verifies its result. The remark says how `name` failed, if it did.
  std::optional<Remark> run(llvm::StringRef name, llvm::function_ref<bool()> transformation);

  /// What the first op or argument that went into a location was; null if none did.
  const Written *writtenAt(mlir::Location location) const;
  /// Whether a location is as it was given, and not fused, inlined or copied from.
  static bool isOriginal(mlir::Location location) { return llvm::isa<mlir::OpaqueLoc>(location); }
  /// Also knows a constant whose location the folder erased.
  const Written *writtenFor(mlir::Operation &op) const;
  Remark remarkAt(mlir::Location location, std::string message) const;

  /// The op to show: the focus, if there is one and it has survived, or else the module.
  mlir::Operation *shown() const;

  Context context;
  const uint32_t index;
  mlir::FallbackAsmResourceMap resources;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// What to transform. They are valid until the first transformation.
  std::vector<mlir::Operation *> targets;
  llvm::DenseMap<mlir::Block *, std::string> blockNames;
  /// Each alias's name, by the printed form of its value. Values that print alike get primes.
  llvm::StringMap<std::string> aliasNames;
  /// What MLIR has parsed in place of the piece's text, if that has ops to keep.
  std::optional<Disguised> disguised;
  /// The aliases of unknown dialects' types and attributes, by their printed value.
  std::vector<std::pair<std::string, std::string>> opaqueAliases;
  /// What passes said without failing.
  std::vector<Remark> notes;

private:
  bool parse(const Piece &piece, llvm::function_ref<void()> beforePrinting);
  StringRef parsedText(const Piece &piece) const {
    return disguised ? disguised->text.str() : piece.text;
  }
  Offset toPiece(Offset parsed) const {
    return disguised ? disguised->text.toSource(parsed) : parsed;
  }
  mlir::Location mark(mlir::Location location, Written written);
  using ConstantKey = std::tuple<const Written *, mlir::OperationName, mlir::Attribute, mlir::Type>;
  std::optional<ConstantKey> keyOf(mlir::Operation &constant) const;

  std::deque<Written> written;
  llvm::DenseMap<ConstantKey, const Written *> constants;
  const Written *focus = nullptr;
  std::vector<Offset> lineStarts;
  bool incomplete = false;
};

} // namespace mlird::engine
