#pragma once

#include "dialect/schema/Documented.h"
#include "dialect/schema/Field.h"

#include <algorithm>

namespace mlird::schema {

/// The type of the field `to` is `transformer`, which is C++, of that of `from`.
struct TypeTie {
  std::string from, to, transformer;
};

/// Facts that can be read from an index without decoding the definition.
enum Flag : uint32_t {
  IsOp = 1 << 0,
  DefinesSymbol = 1 << 1,
  IsSymbolTable = 1 << 2,
  IsIsolated = 1 << 3,
  IsTerminator = 1 << 4,
  HasRegions = 1 << 5,
  /// It has a verifier of its own, or of an interface, that runs after those of its regions' ops.
  VerifiesRegions = 1 << 6,
  Folds = 1 << 7,
  Canonicalizes = 1 << 8,
  Inlines = 1 << 9,
  IsCall = 1 << 10,
  IsFunction = 1 << 11,
  /// Only a project's `.td` file has it in this form, so MLIR's parser here does not.
  Foreign = 1 << 12,
};

/// What an op does to memory.
enum Effect : uint8_t {
  Reads = 1 << 0,
  Writes = 1 << 1,
  Allocates = 1 << 2,
  Frees = 1 << 3,
  /// C++ says, or nothing does.
  UnknownEffects = 1 << 4,
};

/// An op, a type or an attribute. Its name is as MLIR writes it: `arith.addi`, `!llvm.ptr`,
/// `!builtin.tensor` or `#arith.fastmath`.
struct Definition : Documented {
  uint32_t flags = 0;
  /// The declarative assembly format; empty if the syntax is written in C++.
  std::string format;
  bool hasCustomSyntax = false;
  /// The parameters of a type or an attribute are its `attributes`.
  std::vector<Field> operands, results, attributes, regions, successors;
  std::vector<std::string> traits;
  /// What the op's predicate traits require, in words.
  std::vector<std::string> rules;
  /// The same in C++, with `$name` for its fields.
  std::vector<std::string> conditions;
  std::vector<TypeTie> ties;
  /// The C++ name of each trait, also of those that `traits` has only as part of a list.
  std::vector<std::string> nativeTraits;
  /// The ops that may hold it, by their C++ class; and its own class and implicit terminator's.
  std::vector<std::string> parents;
  std::string className, implicitTerminator;
  /// That of its class, as `::mlir::acme`.
  std::string cppNamespace;
  /// The dialect whose ops need no prefix in its regions, if its record says.
  std::string defaultDialect;
  /// Its own `Effect`s, without those of the ops in its regions.
  uint8_t effects = UnknownEffects;

  bool has(Flag flag) const { return flags & flag; }
  /// The format to show to a person; empty if none is known.
  const std::string &usage() const {
    return documentation.notedFormat.empty() ? format : documentation.notedFormat;
  }
  bool hasTrait(llvm::StringRef name) const { return std::ranges::count(nativeTraits, name) > 0; }
  const Field *findAttribute(llvm::StringRef name) const { return findField(attributes, name); }
};

} // namespace mlird::schema
