#pragma once

#include "dialect/schema/Records.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::schema {

/// Records by kind and name. The file is mapped and a record is decoded on first use, so opening
/// costs nothing. Not thread-safe.
class Index {
public:
  static llvm::Expected<Index> open(llvm::StringRef path);
  static llvm::Expected<Index> fromBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer);
  /// The records of `bytes`, which may be empty, and under them those of this, which must outlive
  /// it.
  Index extendedBy(llvm::StringRef bytes) const;

  /// The bytes of an index. Of records with one kind and name, the first counts.
  static std::string serialize(Records records);

  /// Null if there is none. The record lives as long as the index.
  template <typename Kind = Definition>
  const Kind *find(llvm::StringRef name) const;
  template <typename Kind = Definition>
  bool has(llvm::StringRef name) const;
  /// The names that start with `prefix`, in order.
  template <typename Kind = Definition>
  std::vector<llvm::StringRef> names(llvm::StringRef prefix = "") const;
  std::vector<llvm::StringRef> opNames(llvm::StringRef prefix = "") const;
  /// A definition's `flags`, or 0.
  uint32_t flagsOf(llvm::StringRef name) const;

  /// Its own records, without those that it extends.
  Records records() const;

  /// Has upstream's `.td` files.
  std::string includeFolder;

private:
  struct Row {
    uint32_t kind, name, nameLength, data, dataLength, flags;
  };
  llvm::StringRef nameOf(const Row &row) const {
    return buffer->getBuffer().substr(row.name, row.nameLength);
  }
  llvm::ArrayRef<Row> rowsWith(uint32_t kind, llvm::StringRef prefix) const;
  const Row *findRow(uint32_t kind, llvm::StringRef name) const;

  std::unique_ptr<llvm::MemoryBuffer> buffer;
  llvm::ArrayRef<Row> rows;
  const Index *base = nullptr;
  mutable llvm::DenseMap<const Row *, std::shared_ptr<const void>> decoded;
};

} // namespace mlird::schema
