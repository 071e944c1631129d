#include "dialect/docs/Index.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace mlird::docs {

using llvm::ArrayRef;
using llvm::StringRef;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EnumCase, name, value, meaning, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Field, name, constraint, defaultValue, optional, variadic,
                                   signlessWidths, spelling, attribute, cases, enumKey, separator,
                                   cppType, condition, builder, hasOwnClass, isParsedInCpp,
                                   isOwnType, mayBeUnwritten, groupSizes, constraintName)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TypeTie, from, to, transformer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, heirs, advice, pattern, replacement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, key, flags, summary, description, format, hasCustomSyntax,
                                   notedFormat, snippet, example, change, operands, results,
                                   attributes, regions, successors, traits, rules, conditions, ties,
                                   nativeTraits, parents, className, implicitTerminator,
                                   defaultDialect, effects, file, line)

namespace {

// The file is this header, the rows in the order of their keys, the keys, and each entry as CBOR.
struct Header {
  std::array<char, 8> magic = {'m', 'l', 'i', 'r', 'd', 'o', 'c', '5'};
  uint32_t rows = 0;
  uint32_t bytes = 0;
};

template <typename T>
void appendBytes(std::string &out, ArrayRef<T> values) {
  out.append(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T));
}

} // namespace

std::string Index::serialize(std::vector<Entry> entries) {
  std::ranges::stable_sort(entries, {}, &Entry::key);
  entries.erase(std::ranges::unique(entries, {}, &Entry::key).begin(), entries.end());

  size_t start = sizeof(Header) + entries.size() * sizeof(Row);
  std::vector<Row> rows;
  std::string body;
  for (const Entry &entry : entries) {
    rows.push_back({uint32_t(start + body.size()), uint32_t(entry.key.size()), 0, 0, entry.flags});
    body += entry.key;
  }
  for (auto [row, entry] : llvm::zip(rows, entries)) {
    row.data = start + body.size();
    nlohmann::json::to_cbor(entry, body);
    row.dataLength = start + body.size() - row.data;
  }
  std::string out;
  appendBytes<Header>(
      out, Header{.rows = uint32_t(rows.size()), .bytes = uint32_t(start + body.size())});
  appendBytes<Row>(out, rows);
  return out + body;
}

llvm::Expected<Index> Index::open(StringRef path) {
  auto buffer =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  llvm::Expected<Index> index = fromBuffer(std::move(*buffer));
  if (index)
    index->includeFolder = (llvm::sys::path::parent_path(path) + "/include").str();
  return index;
}

Index Index::extendedBy(StringRef bytes) const {
  Index index = llvm::expectedToOptional(fromBuffer(llvm::MemoryBuffer::getMemBufferCopy(bytes)))
                    .value_or(Index());
  index.base = this;
  index.includeFolder = includeFolder;
  return index;
}

std::vector<Entry> Index::entries() const {
  std::vector<Entry> all;
  for (const Row &row : rows)
    all.push_back(*find(keyOf(row)));
  return all;
}

llvm::Expected<Index> Index::fromBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer) {
  const auto *header = reinterpret_cast<const Header *>(buffer->getBufferStart());
  if (buffer->getBufferSize() < sizeof(Header) || header->magic != Header().magic ||
      header->bytes != buffer->getBufferSize())
    return llvm::createStringError(buffer->getBufferIdentifier() +
                                   " is not a docs index of this mlird");
  Index index;
  index.rows = {reinterpret_cast<const Row *>(header + 1), header->rows};
  index.buffer = std::move(buffer);
  return index;
}

ArrayRef<Index::Row> Index::rowsFrom(StringRef prefix) const {
  return {llvm::partition_point(rows, [&](const Row &row) { return keyOf(row) < prefix; }),
          rows.end()};
}

const Index::Row *Index::findRow(StringRef key) const {
  ArrayRef<Row> from = rowsFrom(key);
  return !from.empty() && keyOf(from.front()) == key ? from.data() : nullptr;
}

const Entry *Index::find(StringRef key) const {
  const Row *row = findRow(key);
  if (!row)
    return base ? base->find(key) : nullptr;
  auto [place, isNew] = decoded.try_emplace(key);
  if (isNew) {
    StringRef data = buffer->getBuffer().substr(row->data, row->dataLength);
    nlohmann::json::from_cbor(data.begin(), data.end()).get_to(place->second);
  }
  return &place->second;
}

uint32_t Index::flagsOf(StringRef key) const {
  const Row *row = findRow(key);
  return row ? row->flags : base ? base->flagsOf(key) : 0;
}

std::vector<StringRef> Index::keys(StringRef prefix) const {
  std::vector<StringRef> found = base ? base->keys(prefix) : std::vector<StringRef>();
  size_t inherited = found.size();
  for (const Row &row : rowsFrom(prefix)) {
    if (!keyOf(row).starts_with(prefix))
      break;
    found.push_back(keyOf(row));
  }
  std::ranges::inplace_merge(found, found.begin() + inherited);
  found.erase(llvm::unique(found), found.end());
  return found;
}

std::vector<StringRef> Index::opNames(StringRef prefix) const {
  std::vector<StringRef> names = keys(prefix);
  llvm::erase_if(names, [](StringRef key) {
    return StringRef("!#-~").contains(key[0]) || key.ends_with(".");
  });
  return names;
}

std::vector<StringRef> Index::dialectNames() const {
  std::vector<StringRef> names;
  for (StringRef key : keys())
    if (key.consume_back("."))
      names.push_back(key);
  return names;
}

} // namespace mlird::docs
