#pragma once

#include "dialect/schema/Definition.h"

namespace llvm {
class Init;
class Record;
class RecordKeeper;
} // namespace llvm

namespace mlird::schema {

/// A string field of a record; empty if it is missing or unset.
llvm::StringRef stringOf(const llvm::Record &record, llvm::StringRef field);
/// A field that holds another record; null if it is missing or unset.
const llvm::Record *recordOf(const llvm::Record &record, llvm::StringRef field);
/// The key of a `TypeDef` or `AttrDef`; empty if it cannot be written.
std::string keyOf(const llvm::Record &typeOrAttribute);

/// Describes one argument of a TableGen dag: a constraint, property, parameter or C++ type.
Field describeField(llvm::StringRef name, const llvm::Init &argument);
/// The class of all enums, which older versions of MLIR call by another name.
llvm::StringRef enumClassIn(const llvm::RecordKeeper &records);
/// Describes an `EnumInfo`.
Field describeEnum(const llvm::Record &info);

} // namespace mlird::schema
