#pragma once

#include "mlir/IR/Operation.h"
#include "platform/Guard.h"
#include "problem/Problem.h"
#include "syntax/Scopes.h"

namespace mlird::engine {

using syntax::Item;
using syntax::ItemKind;
using syntax::Name;
using syntax::Occurrence;
using syntax::Ref;
using syntax::RefKind;

struct Node;
struct Reading;

/// A position in an item's own text that stays right while the item's regions are edited.
struct Place {
  static constexpr Offset atName = UINT32_MAX;

  static Place of(const Item &item) { return {&item, 0, atName}; }
  static Place of(const Item &item, const Ref &ref) { return at(item, item.begin() + ref.offset); }
  static Place at(const Item &item, Offset offset);
  /// The token that starts there, or else the one before it.
  Range range(const Text &text) const;

  const Item *item = nullptr;
  /// How many of the item's regions come first. The offset counts from the end of the last.
  uint32_t regions = 0;
  Offset offset = 0;
};

/// A problem as it was found. Whether it is held back is decided when it is reported.
struct Finding {
  enum Stage : uint8_t {
    /// One of our own checks: a rule of the language, or a checker's.
    Rule,
    Parser,
    OpVerifier,
    RegionVerifier,
    SymbolVerifier,
  };
  Place place;
  Code code;
  std::string message, help;
  Payload payload;
  Severity severity = infoOf(code).severity;
  std::vector<std::pair<Place, std::string>> notes;

  Stage stage = Rule;
  /// See `Workbench::dependsOnUnknown`.
  bool dependsOnUnknown = false;
  /// From a verifier: the op that it ran on, and the types and attributes that the message shows.
  mlir::Operation *op = nullptr;
  std::vector<mlir::Attribute> quoted;
  /// For a type mismatch: the value, and the type that the use gives it.
  mlir::Value value;
  mlir::Type written;

  bool isFault() const { return code == Code::Crash || code == Code::Hang; }
};

/// The finding for a fault of MLIR while it was `doing` something to an item.
Finding faultFinding(const platform::Fault &fault, const Item &item, StringRef doing);

inline bool hasError(ArrayRef<Finding> findings) {
  return llvm::any_of(findings,
                      [](const Finding &finding) { return finding.severity == Severity::Error; });
}

/// An operand as its op's text has it.
struct Use {
  mlir::OpOperand *operand;
  Name name;
  uint32_t number;
  mlir::Type type;
};

/// A use with no value of its type. It gets a placeholder, so that its op can still be verified.
struct LooseUse : Use {
  /// Holds the placeholder, and counts as nested in the user.
  std::unique_ptr<mlir::Region> holder;
};

struct NamedArgument {
  Name name() const { return ref->name; }

  const Ref *ref;
  mlir::BlockArgument value;
};

/// The parts of a node that most ops do not need.
struct Details {
  /// From parsing, these last as long as the node; from verifying, until it is verified again.
  std::vector<Finding> parseFindings, findings;
  std::vector<LooseUse> looseUses;
  /// The region for each of the item's; null, or none at all, where its items have no nodes.
  llvm::SmallVector<mlir::Region *, 1> regions;
  /// The arguments that the text of an op or a label names. A model's function has thousands, so
  /// they are sorted by name.
  std::vector<NamedArgument> arguments;
  /// Where it is listed in the chunk's `mentions` although its own text has no such name.
  std::vector<Name> hiddenMentions;
  /// A label's block.
  mlir::Block *block = nullptr;
  /// The target of branches to labels that do not exist.
  std::unique_ptr<mlir::Block> missingBlock;
  /// For the stand-in of an op that a project's `.td` file defines.
  std::shared_ptr<const Reading> reading;
  /// An alias's value.
  mlir::Attribute attribute;
  mlir::Type type;
};

/// What MLIR made of one item. It is also the location of its ops, so it must outlive them.
struct Node : syntax::Attachment, mlir::AttributeStorage {
  enum State : uint8_t {
    Parsed,
    /// It is broken, or uses what is unknown or broken. An op has a `StandInOp`.
    StandIn,
    /// Its text turned out to continue the item before it, whose node has the op.
    Absorbed,
  };

  Node(Item &item, State state, const mlir::AbstractAttribute &locationKind)
      : item(item), state(state) {
    initializeAbstractAttribute(locationKind);
  }

  Details &edit() { return details ? *details : *(details = std::make_unique<Details>()); }
  const Details &read() const;
  mlir::Location location() const { return mlir::Location(this); }
  mlir::Region *regionFor(const syntax::Region &region) const;
  /// Whether other ops can rely on it.
  bool isSound() const { return state == Parsed && !failed; }

  Item &item;
  /// One, unless the item's text held more ops than the syntax tree could tell.
  llvm::TinyPtrVector<mlir::Operation *> ops;
  std::unique_ptr<Details> details;
  State state;
  bool failed : 1 = false;
  bool verified : 1 = false;
  /// It names a type or an attribute of an unknown dialect, itself or through an alias.
  bool mentionsForeign : 1 = false;
  /// It was parsed apart from its regions.
  bool isShell : 1 = false;
  /// The shell of a postponed function. It is there for calls to read, and is not verified.
  bool isOnlyHeader : 1 = false;
  /// For a shell: its parser ends a region with an implicit terminator if the text has none.
  bool addsTerminator : 1 = false;
  /// Each of its blocks ended well when it was last verified.
  bool hasSoundBlocks : 1 = false;
};

inline Node *nodeOf(const Item &item) { return static_cast<Node *>(item.attachment.get()); }
Node *nodeOf(mlir::Location location);
inline Node *nodeOf(mlir::Operation *op) { return nodeOf(op->getLoc()); }

/// Above this size an op is never parsed together with its regions, so that no edit parses more.
inline bool isLarge(const Item &item) { return item.length > 16 * 1024; }

/// A `syntax::ArgumentFinder` that knows what MLIR's parser made of the op.
const Ref *findArgument(const syntax::Region &region, Name name);
/// The values of a definition: several for `%x:3`, and none if its item is a stand-in whose
/// types are not known.
llvm::SmallVector<mlir::Value, 1> valuesOf(Occurrence definition);
/// The definition of a value, and its number there. Nothing if the text does not name it.
std::pair<Occurrence, uint32_t> definitionOf(mlir::Value value);
/// The names that an item defines for other items: results and arguments.
llvm::SmallVector<Occurrence, 2> definitionsIn(const Node &node);

} // namespace mlird::engine
