#pragma once

#include "dialect/schema/Records.h"

namespace llvm {
class RecordKeeper;
class SourceMgr;
} // namespace llvm

namespace mlird::schema {

Records readRecords(llvm::SourceMgr &sources, const llvm::RecordKeeper &records);

} // namespace mlird::schema
