#include "dialect/docs/Notes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLTraits.h"

using mlird::docs::Notes;

LLVM_YAML_IS_SEQUENCE_VECTOR(Notes::Op)
LLVM_YAML_IS_SEQUENCE_VECTOR(Notes::Type)
LLVM_YAML_IS_SEQUENCE_VECTOR(Notes::Meaning)
LLVM_YAML_IS_SEQUENCE_VECTOR(Notes::Enum)
LLVM_YAML_IS_SEQUENCE_VECTOR(Notes::Changed)

template <>
struct llvm::yaml::MappingTraits<Notes::Op> {
  static void mapping(IO &io, Notes::Op &op) {
    io.mapRequired("names", op.names);
    io.mapOptional("syntax", op.syntax);
    io.mapOptional("snippet", op.snippet);
    io.mapOptional("example", op.example);
  }
};

template <>
struct llvm::yaml::MappingTraits<Notes::Type> {
  static void mapping(IO &io, Notes::Type &type) {
    io.mapRequired("name", type.name);
    io.mapRequired("summary", type.summary);
    io.mapRequired("example", type.example);
  }
};

template <>
struct llvm::yaml::MappingTraits<Notes::Meaning> {
  static void mapping(IO &io, Notes::Meaning &meaning) {
    io.mapRequired("case", meaning.name);
    io.mapRequired("text", meaning.text);
  }
};

template <>
struct llvm::yaml::MappingTraits<Notes::Enum> {
  static void mapping(IO &io, Notes::Enum &info) {
    io.mapRequired("name", info.name);
    io.mapRequired("meanings", info.meanings);
  }
};

template <>
struct llvm::yaml::MappingTraits<Notes::Changed> {
  static void mapping(IO &io, Notes::Changed &changed) {
    io.mapRequired("name", changed.change.name);
    io.mapRequired("heirs", changed.change.heirs);
    io.mapOptional("advice", changed.change.advice);
    io.mapOptional("pattern", changed.change.pattern);
    io.mapOptional("replacement", changed.change.replacement);
    io.mapOptional("example", changed.example);
  }
};

template <>
struct llvm::yaml::MappingTraits<Notes> {
  static void mapping(IO &io, Notes &notes) {
    io.mapOptional("ops", notes.ops);
    io.mapOptional("types", notes.types);
    io.mapOptional("enums", notes.enums);
    io.mapOptional("changes", notes.changes);
  }
};

namespace mlird::docs {

using namespace schema;

namespace {

using llvm::StringRef;

void applyToOps(const Notes::Op &note, std::vector<Definition> &entries) {
  for (Definition &op : entries) {
    if (!llvm::is_contained(note.names, op.name))
      continue;
    auto renamed = [&](StringRef text) {
      return llvm::join(llvm::split(text, note.names.front()), op.name);
    };
    op.documentation.notedFormat = note.syntax;
    op.documentation.snippet = renamed(note.snippet);
    op.documentation.example = renamed(note.example);
  }
}

void applyToEnum(const Notes::Enum &note, StringRef dialect, std::vector<Enum> &enums) {
  for (Enum &record : enums) {
    if (record.values.name != note.name)
      continue;
    // Several dialects have an `AddressSpace`. The notes of an enum's own dialect come first.
    bool isOwn = StringRef(record.name).starts_with_insensitive(dialect.str() + "::");
    for (EnumCase &each : record.values.cases)
      for (const Notes::Meaning &meaning : note.meanings)
        if (meaning.name == each.name && (isOwn || each.meaning.empty()))
          each.meaning = meaning.text;
  }
}

} // namespace

llvm::Expected<std::vector<Notes>> readNotes(StringRef folder) {
  std::vector<Notes> all;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (!file->path().ends_with(".yaml"))
      continue;
    auto text = llvm::MemoryBuffer::getFile(file->path());
    if (!text)
      return llvm::createFileError(file->path(), text.getError());
    llvm::yaml::Input input(**text);
    input >> all.emplace_back(llvm::sys::path::stem(file->path()).str());
    if (input.error())
      return llvm::createFileError(file->path(), input.error());
  }
  if (error)
    return llvm::createFileError(folder, error);
  std::ranges::sort(all, {}, &Notes::dialect);
  return all;
}

void applyNotes(llvm::ArrayRef<Notes> notes, Records &records) {
  for (const Notes &file : notes) {
    for (const Notes::Op &op : file.ops)
      applyToOps(op, records.definitions);
    for (const Notes::Type &type : file.types) {
      Definition definition{{type.name, {.summary = type.summary, .example = type.example}}};
      definition.hasCustomSyntax = true;
      records.definitions.push_back(std::move(definition));
    }
    for (const Notes::Enum &info : file.enums)
      applyToEnum(info, file.dialect, records.enums);
    for (const Notes::Changed &changed : file.changes)
      records.changes.push_back(changed.change);
  }
}

} // namespace mlird::docs
