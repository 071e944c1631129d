#include "features/workspace/Links.h"

#include "syntax/lit/Expected.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

constexpr worker::milliseconds hoverPatience(500);

std::string counted(size_t count, const std::string &noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// The target of a Markdown link to a file. Parentheses are encoded too, since one would end it.
std::string linkTo(StringRef path) {
  std::string target = "file://";
  for (char c : path)
    target += llvm::isAlnum(c) || StringRef("/-._").contains(c)
                  ? std::string(1, c)
                  : "%" + llvm::toHex(StringRef(&c, 1));
  return target;
}

std::string classOfOpOn(const Snapshot &snapshot, Offset offset) {
  const Item *op = snapshot.tree().itemAt(offset);
  const schema::Definition *record = op ? snapshot.definitionOf(*op) : nullptr;
  return record ? record->className : "";
}

} // namespace

Task<std::string> linksOf(std::shared_ptr<const project::Project> project, NamedSubject named) {
  using index::Role;
  if (!named.record || !isOwn(*project, *named.record))
    co_return "";
  index::FindUses question{.subject = named.subject, .onlyImplementation = true};
  worker::Result<index::Places> found = co_await project->index->ask(question, hoverPatience);
  if (!found)
    co_return "";
  std::vector<std::string> links;
  for (ArrayRef<index::Place> rest = found->places;
       !rest.empty() && rest.front().role < Role::Method;) {
    const index::Place &first = rest.front();
    size_t count =
        rest.take_while([&](const index::Place &each) { return each.role == first.role; }).size();
    rest = rest.drop_front(count);
    links.push_back(
        "[" +
        (first.role >= Role::Pattern ? counted(count, nameOf(first.role)) : nameOf(first.role)) +
        (first.isGuess ? "?" : "") + "](" + linkTo(found->files[first.file]) + "#L" +
        std::to_string(first.line + 1) + ")");
  }
  links.push_back(counted(found->tests, "test"));
  co_return llvm::join(links, ", ") + "\n";
}

index::FindEmitter emitterOf(const Snapshot &snapshot, const Problem &complaint) {
  return {complaint.message, /*isPart=*/false, classOfOpOn(snapshot, complaint.range.begin)};
}

std::optional<index::FindEmitter> expectedEmitterAt(const Snapshot &snapshot, Offset offset) {
  const Text &text = snapshot.text();
  if (!syntax::hasExpected(snapshot.tree(), text.lineAround(offset)))
    return std::nullopt;
  for (const syntax::Expected &each :
       syntax::findExpected(snapshot.tree(), snapshot.tree().chunkAt(offset).root.range())) {
    if (!each.range.touches(offset))
      continue;
    Offset line = text.lineRange(each.line.value_or(0)).begin;
    return index::FindEmitter{each.text, /*isPart=*/true,
                              classOfOpOn(snapshot, line + text.indentAt(line).size())};
  }
  return std::nullopt;
}

} // namespace mlird::features
