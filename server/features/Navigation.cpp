#include "features/Navigation.h"

#include "features/Resources.h"
#include "features/docs/Cases.h"
#include "features/docs/Subject.h"
#include "features/lit/CheckVariables.h"
#include "features/workspace/Subjects.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// Aliases can refer to each other in a circle while they are being edited.
constexpr unsigned maxAliasDepth = 32;

/// A relative path was relative to wherever the compiler ran: the file's folder, or one above it.
std::optional<std::string> findSourceFile(const Snapshot &snapshot, StringRef path) {
  if (llvm::sys::path::is_absolute(path))
    return llvm::sys::fs::is_regular_file(path) ? std::optional(path.str()) : std::nullopt;
  for (StringRef folder = snapshot.path();
       !(folder = llvm::sys::path::parent_path(folder)).empty();) {
    llvm::SmallString<256> candidate(folder);
    llvm::sys::path::append(candidate, path);
    llvm::sys::path::remove_dots(candidate, /*remove_dot_dot=*/true);
    if (llvm::sys::fs::is_regular_file(candidate))
      return candidate.str().str();
  }
  return std::nullopt;
}

/// The first `"file":line:column` among the tokens of a location that names an existing file.
std::optional<FilePosition> findSource(const Snapshot &snapshot, const Item &item,
                                       ArrayRef<Token> tokens, unsigned depth = 0) {
  auto numberAt = [&](size_t index) -> std::optional<uint32_t> {
    uint32_t number = 0;
    if (index + 1 >= tokens.size() || !tokens[index].is(TokenKind::Colon) ||
        tokens[index + 1].text.getAsInteger(10, number))
      return std::nullopt;
    return std::max(number, 1U) - 1;
  };
  for (auto [index, token] : llvm::enumerate(tokens)) {
    if (std::optional<uint32_t> line =
            token.is(TokenKind::String) ? numberAt(index + 1) : std::nullopt)
      if (std::optional<std::string> path =
              findSourceFile(snapshot, token.text.drop_front().drop_back()))
        return FilePosition{*path, {*line, numberAt(index + 3).value_or(0)}};
    if (!token.is(TokenKind::Hash) || depth == maxAliasDepth)
      continue;
    Occurrence alias =
        syntax::findIn(syntax::chunkRegionOf(item), snapshot.tree().names().find(token.text));
    if (alias && alias.item != &item)
      if (auto found =
              findSource(snapshot, *alias.item, ownTokens(snapshot.text(), *alias.item), depth + 1))
        return found;
  }
  return std::nullopt;
}

std::optional<FilePosition> findSourceAt(const Snapshot &snapshot, const Item &item,
                                         Offset offset) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  for (size_t start = 0; start + 1 < tokens.size() && tokens[start].begin <= offset; ++start) {
    if (!tokens[start].isWord("loc") || !tokens[start + 1].is(TokenKind::LParen))
      continue;
    size_t end = start + 2;
    for (int depth = 1; end < tokens.size() && depth > 0; ++end)
      depth += tokens[end].opens() - tokens[end].closes();
    if (tokens[end - 1].end() < offset)
      continue;
    // Of several files, the one that the cursor is at or just after.
    ArrayRef<Token> location = ArrayRef(tokens).slice(start, end - start);
    size_t nearest = 0;
    for (auto [index, token] : llvm::enumerate(location))
      nearest = token.is(TokenKind::String) && token.begin <= offset ? index : nearest;
    return findSource(snapshot, item, location.drop_front(nearest));
  }
  return std::nullopt;
}

/// Where an op's record declares `:$name`; or the record, if it has that from a class.
FilePosition findDeclaration(FilePosition record, StringRef name) {
  auto file = llvm::MemoryBuffer::getFile(record.path);
  llvm::Regex declaration(": *\\$" + name.str() + "([^[:alnum:]_]|$)");
  uint32_t number = 0;
  for (StringRef line : llvm::split(file ? (*file)->getBuffer() : "", '\n')) {
    if (number > record.position.line && line.starts_with("def "))
      break;
    if (number >= record.position.line && declaration.match(line))
      return {record.path, {number, 0}};
    ++number;
  }
  return record;
}

std::optional<FilePosition> findRecord(const Snapshot &snapshot, const Item &item,
                                       const Token &token) {
  const schema::Index &schema = snapshot.schema();
  const schema::Documented *entry = definitionAt(snapshot, item, token);
  if (!entry)
    entry = dialectAt(snapshot, item, token);
  std::optional<WrittenCase> written = caseAt(snapshot, item, token);
  if (!written && !entry)
    written = guessCase(snapshot, item, token);
  if (written && written->definition)
    return recordOf(schema, *written->definition, written->chosen->line);
  if (entry)
    return recordOf(schema, *entry, entry->line);
  const schema::Field *field = attributeAt(snapshot, item, token);
  const schema::Definition *op = snapshot.definitionOf(item);
  std::optional<FilePosition> record = field ? recordOf(schema, *op, op->line) : std::nullopt;
  return record ? std::optional(findDeclaration(*record, field->name)) : std::nullopt;
}

} // namespace

std::optional<FilePosition> recordOf(const schema::Index &schema, const schema::Documented &entry,
                                     uint32_t line) {
  llvm::SmallString<256> record(entry.file), path;
  llvm::sys::path::make_absolute(schema.includeFolder, record);
  if (entry.file.empty() || llvm::sys::fs::real_path(record, path))
    return std::nullopt;
  return FilePosition{path.str().str(), {line - 1, 0}};
}

std::optional<Target> findDefinition(const Snapshot &snapshot, Offset offset) {
  if (std::vector<Reference> variable = findCheckReferences(snapshot, offset); !variable.empty())
    return variable.front().range;
  if (syntax::tokenAt(snapshot.text(), offset).is(TokenKind::Comment)) {
    std::optional<NamedSubject> named = subjectAt(snapshot, offset);
    return named && named->record ? recordOf(snapshot.schema(), *named->record, named->record->line)
                                  : std::nullopt;
  }
  const Item *item = snapshot.tree().itemAt(offset);
  if (!item)
    return std::nullopt;
  if (Occurrence definition = syntax::resolve(syntax::occurrenceAt(snapshot.tree(), offset)))
    return definition.range();
  if (std::optional<FilePosition> source = findSourceAt(snapshot, *item, offset))
    return *source;
  Token token = syntax::tokenAt(snapshot.text(), offset);
  if (std::optional<Resource> resource = resourceAt(snapshot, *item, token))
    return resource->key.empty() ? std::nullopt : std::optional<Target>(resource->key);
  return findRecord(snapshot, *item, token);
}

std::vector<Reference> findReferences(const Snapshot &snapshot, Offset offset) {
  std::vector<Reference> references = findCheckReferences(snapshot, offset);
  if (Occurrence definition = syntax::resolve(syntax::occurrenceAt(snapshot.tree(), offset)))
    for (Occurrence occurrence : syntax::findOccurrences(definition))
      references.push_back({occurrence.range(), occurrence == definition});
  return references;
}

} // namespace mlird::features
