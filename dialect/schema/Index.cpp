#include "dialect/schema/Index.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace mlird::schema {

using llvm::ArrayRef;
using llvm::StringRef;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EnumCase, name, value, meaning, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Field, name, constraint, defaultValue, optional, variadic,
                                   signlessWidths, spelling, attribute, cases, enumName, separator,
                                   cppType, condition, builder, hasOwnClass, isParsedInCpp,
                                   isOwnType, mayBeUnwritten, groupSizes, constraintName)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TypeTie, from, to, transformer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Documentation, summary, description, notedFormat, snippet,
                                   example)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Definition, name, documentation, file, line, flags, format,
                                   hasCustomSyntax, operands, results, attributes, regions,
                                   successors, traits, rules, conditions, ties, nativeTraits,
                                   parents, className, implicitTerminator, defaultDialect, effects,
                                   record, cppNamespace)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dialect, name, documentation, file, line, enums, listsTypes,
                                   listsAttributes, isIncomplete, isForeign)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pass, name, documentation, file, line, options, listsOptions,
                                   record)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Enum, name, documentation, file, line, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interface, name, isOfTypes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CppClass::Member, qualifiedName, definition)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CppClass, name, members)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, name, heirs, advice, pattern, replacement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unreadable, name)

namespace {

// The file is this header, the rows in the order of their kinds and names, the names, and each
// record as CBOR.
struct Header {
  std::array<char, 8> magic = {'m', 'l', 'i', 'r', 'd', 'o', 'c', '7'};
  uint32_t rows = 0;
  uint32_t bytes = 0;
};

/// The number that stands for a kind in a row.
template <typename Kind>
constexpr uint32_t numberOf =
    llvm::FirstIndexOfType<Kind, Definition, Dialect, Pass, Enum, Interface, CppClass, Change,
                           Unreadable>::value;

template <typename T>
void appendBytes(std::string &out, ArrayRef<T> values) {
  out.append(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T));
}

} // namespace

std::string Index::serialize(Records records) {
  std::vector<Row> rows;
  std::string names, body;
  records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    std::ranges::stable_sort(list, {}, &Kind::name);
    list.erase(std::ranges::unique(list, {}, &Kind::name).begin(), list.end());
    for (const Kind &record : list) {
      Row &row = rows.emplace_back(numberOf<Kind>, names.size(), record.name.size(), body.size());
      names += record.name;
      nlohmann::json::to_cbor(record, body);
      row.dataLength = body.size() - row.data;
      if constexpr (std::is_same_v<Kind, Definition>)
        row.flags = record.flags;
    }
  });
  std::ranges::stable_sort(rows, {}, &Row::kind);
  size_t start = sizeof(Header) + rows.size() * sizeof(Row);
  for (Row &row : rows) {
    row.name += start;
    row.data += start + names.size();
  }
  body.insert(0, names);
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

Records Index::records() const {
  Records all;
  all.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    for (const Row &row : rowsWith(numberOf<Kind>, ""))
      list.push_back(*find<Kind>(nameOf(row)));
  });
  return all;
}

llvm::Expected<Index> Index::fromBuffer(std::unique_ptr<llvm::MemoryBuffer> buffer) {
  const auto *header = reinterpret_cast<const Header *>(buffer->getBufferStart());
  if (buffer->getBufferSize() < sizeof(Header) || header->magic != Header().magic ||
      header->bytes != buffer->getBufferSize())
    return llvm::createStringError(buffer->getBufferIdentifier() +
                                   " is not an index of this mlird");
  Index index;
  index.rows = {reinterpret_cast<const Row *>(header + 1), header->rows};
  index.buffer = std::move(buffer);
  return index;
}

ArrayRef<Index::Row> Index::rowsWith(uint32_t kind, StringRef prefix) const {
  auto startOf = [&](const Row &row) {
    return std::pair(row.kind, std::string_view(nameOf(row).take_front(prefix.size())));
  };
  auto found =
      std::ranges::equal_range(rows, std::pair(kind, std::string_view(prefix)), {}, startOf);
  return {found.begin(), found.end()};
}

const Index::Row *Index::findRow(uint32_t kind, StringRef name) const {
  const Row *row = llvm::partition_point(rows, [&](const Row &each) {
    return each.kind < kind || (each.kind == kind && nameOf(each) < name);
  });
  return row != rows.end() && row->kind == kind && nameOf(*row) == name ? row : nullptr;
}

template <typename Kind>
const Kind *Index::find(StringRef name) const {
  const Row *row = findRow(numberOf<Kind>, name);
  if (!row)
    return base ? base->find<Kind>(name) : nullptr;
  std::shared_ptr<const void> &record = decoded[row];
  if (!record) {
    StringRef data = buffer->getBuffer().substr(row->data, row->dataLength);
    record =
        std::make_shared<Kind>(nlohmann::json::from_cbor(data.begin(), data.end()).get<Kind>());
  }
  return static_cast<const Kind *>(record.get());
}

template <typename Kind>
bool Index::has(StringRef name) const {
  return findRow(numberOf<Kind>, name) || (base && base->has<Kind>(name));
}

template <typename Kind>
std::vector<StringRef> Index::names(StringRef prefix) const {
  std::vector<StringRef> found = base ? base->names<Kind>(prefix) : std::vector<StringRef>();
  size_t inherited = found.size();
  for (const Row &row : rowsWith(numberOf<Kind>, prefix))
    found.push_back(nameOf(row));
  std::ranges::inplace_merge(found, found.begin() + inherited);
  found.erase(llvm::unique(found), found.end());
  return found;
}

uint32_t Index::flagsOf(StringRef name) const {
  const Row *row = findRow(numberOf<Definition>, name);
  return row ? row->flags : base ? base->flagsOf(name) : 0;
}

std::vector<StringRef> Index::opNames(StringRef prefix) const {
  std::vector<StringRef> found = names(prefix);
  llvm::erase_if(found, [](StringRef name) { return name[0] == '!' || name[0] == '#'; });
  return found;
}

#define INSTANTIATE(Kind)                                                                          \
  template const Kind *Index::find<Kind>(StringRef) const;                                         \
  template bool Index::has<Kind>(StringRef) const;                                                 \
  template std::vector<StringRef> Index::names<Kind>(StringRef) const;
INSTANTIATE(Definition)
INSTANTIATE(Dialect)
INSTANTIATE(Pass)
INSTANTIATE(Enum)
INSTANTIATE(Interface)
INSTANTIATE(CppClass)
INSTANTIATE(Change)
INSTANTIATE(Unreadable)
#undef INSTANTIATE

} // namespace mlird::schema
