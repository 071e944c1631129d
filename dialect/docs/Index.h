#pragma once

#include "dialect/docs/Entry.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::docs {

/// Entries by key. The file is mapped and an entry is decoded on first use, so opening costs
/// nothing. Not thread-safe.
class Index {
public:
  static llvm::Expected<Index> open(llvm::StringRef path);
  static llvm::Expected<Index> fromBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer);
  /// The entries of `bytes`, which may be empty, and under them those of this, which must outlive
  /// it.
  Index extendedBy(llvm::StringRef bytes) const;

  /// The bytes of an index. Of entries with one key, the first counts.
  static std::string serialize(std::vector<Entry> entries);

  /// Null if there is none. The entry lives as long as the index.
  const Entry *find(llvm::StringRef key) const;
  bool has(llvm::StringRef key) const { return findRow(key) || (base && base->has(key)); }
  const Entry *findDialect(llvm::StringRef name) const { return find((name + ".").str()); }
  /// An entry's `flags`, or 0.
  uint32_t flagsOf(llvm::StringRef key) const;
  /// The keys that start with `prefix`, in order.
  std::vector<llvm::StringRef> keys(llvm::StringRef prefix = "") const;
  std::vector<llvm::StringRef> opNames(llvm::StringRef prefix = "") const;
  std::vector<llvm::StringRef> dialectNames() const;

  /// Its own entries, without those that it extends.
  std::vector<Entry> entries() const;

  /// Has upstream's `.td` files.
  std::string includeFolder;

private:
  struct Row {
    uint32_t key, keyLength, data, dataLength, flags;
  };
  llvm::StringRef keyOf(const Row &row) const {
    return buffer->getBuffer().substr(row.key, row.keyLength);
  }
  llvm::ArrayRef<Row> rowsFrom(llvm::StringRef prefix) const;
  const Row *findRow(llvm::StringRef key) const;

  std::unique_ptr<llvm::MemoryBuffer> buffer;
  llvm::ArrayRef<Row> rows;
  const Index *base = nullptr;
  mutable llvm::StringMap<Entry> decoded;
};

} // namespace mlird::docs
