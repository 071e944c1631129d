#pragma once

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <string>
#include <vector>

namespace mlird::docs {

struct EnumCase {
  std::string name;
  int64_t value = 0;
  /// Only in the entry of its enum: what it means if the notes say, and its line in the `.td` file.
  std::string meaning;
  uint32_t line = 0;
};

/// How an attribute is written where an assembly format names it.
enum class Spelling : uint8_t { Other, Number, Unit, Symbol, String, Keyword, Bracketed, List };

/// An operand, result, attribute, region, successor or parameter; or, of a dialect, an enum.
struct Field {
  std::string name;
  /// In words, and by the name of its record if that has one.
  std::string constraint, constraintName;
  std::string defaultValue;
  bool optional = false;
  bool variadic = false;
  /// An attribute that a format may leave out even where no optional group says so.
  bool mayBeUnwritten = false;
  /// For an operand that is a list of lists, as in `(%a, %b), (%c)`: the attribute with their
  /// sizes.
  std::string groupSizes;
  /// If the only integers that it takes are signless: their widths, with 0 for any.
  std::vector<unsigned> signlessWidths;
  Spelling spelling = Spelling::Other;
  /// The key of the dialect's attribute or type that it always is, if any.
  std::string attribute;
  std::vector<EnumCase> cases;
  /// The key of the enum that it, or each of its elements, is a case of.
  std::string enumKey;
  /// For an enum of bits: the `|` or `,` between the cases that it combines.
  std::string separator;
  /// Of a parameter, a property or a type, with no namespace of LLVM's or MLIR's.
  std::string cppType;
  /// C++, with `$_self` for a type, an attribute or a region: its constraint. Empty for a native
  /// property.
  std::string condition;
  /// C++ that builds its type, if it can have only one.
  std::string builder;
  /// It is of one C++ class whose own parser reads it, as `<f32>` for a `!acme.ptr<f32>`.
  bool hasOwnClass = false;
  /// How a format writes it cannot be told from here.
  bool isParsedInCpp = false;
  /// The parameter for the type that follows an attribute, as in `#acme.zero : f32`.
  bool isOwnType = false;

  const EnumCase *findCase(llvm::StringRef word) const {
    for (const EnumCase &each : cases)
      if (each.name == word)
        return &each;
    return nullptr;
  }
};

/// The type of the field `to` is `transformer`, which is C++, of that of `from`.
struct TypeTie {
  std::string from, to, transformer;
};

/// What upstream has put in place of an op, a type or a dialect that it removed or changed.
struct Change {
  /// The names to use now, the likeliest first.
  std::vector<std::string> heirs;
  /// What to do, where a new name is not enough.
  std::string advice;
  /// A regular expression for the old text, and the new text with `\1` for its groups.
  std::string pattern, replacement;
};

/// Facts that can be read from an index without decoding the entry.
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
  /// Of a dialect: it has no other types, or attributes, than those that TableGen defines.
  ListsTypes = 1 << 13,
  ListsAttributes = 1 << 14,
  /// Of a dialect: a file that its `.td` files include is missing, so it may have any other op.
  IsIncomplete = 1 << 15,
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

/// What TableGen says of an op (`arith.addi`), a type (`!llvm.ptr`, `!builtin.tensor`), an
/// attribute (`#arith.fastmath`), a dialect (`arith.`), a pass (`-cse`), or an interface of types
/// (`~!mlir::ShapedType`) or of attributes (`~#mlir::TypedAttr`). The examples are their keys.
struct Entry {
  std::string key;
  uint32_t flags = 0;
  std::string summary;
  /// Markdown.
  std::string description;
  /// The declarative assembly format; empty if the syntax is written in C++.
  std::string format;
  bool hasCustomSyntax = false;
  /// From `dialect/notes`, for syntax that is C++: a format for people, and an LSP snippet.
  std::string notedFormat, snippet;
  /// One op that MLIR's parser accepts.
  std::string example;
  Change change;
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
  /// The dialect whose ops need no prefix in its regions, if its record says.
  std::string defaultDialect;
  /// Its own `Effect`s, without those of the ops in its regions.
  uint8_t effects = UnknownEffects;
  /// Where the record is, perhaps relative to the index's `includeFolder`; empty for what is plain
  /// C++. The line counts from 1.
  std::string file;
  uint32_t line = 0;

  bool has(Flag flag) const { return flags & flag; }
  /// The format to show to a person; empty if none is known.
  const std::string &usage() const { return notedFormat.empty() ? format : notedFormat; }
  bool hasTrait(llvm::StringRef name) const { return std::ranges::count(nativeTraits, name) > 0; }
  const Field *findAttribute(llvm::StringRef name) const {
    for (const Field &field : attributes)
      if (field.name == name)
        return &field;
    return nullptr;
  }
};

/// The key of an entry whose `attributes` are the types and attributes of a C++ class name: each
/// has the full name of its class, and its own key as its `attribute`.
inline std::string classKey(llvm::StringRef className) { return "~=" + className.str(); }
/// The key of an entry whose one attribute is the enum of this C++ name.
inline std::string enumKey(llvm::StringRef cppName) { return "~@" + cppName.str(); }
/// The key of an entry that has only the `change` of another key.
inline std::string changeKey(llvm::StringRef key) { return "~>" + key.str(); }
/// The key of an empty entry for a string in a statement that could not be read. It may be an op's
/// name.
inline std::string lostKey(llvm::StringRef string) { return "~?" + string.str(); }

} // namespace mlird::docs
