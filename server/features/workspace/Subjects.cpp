#include "features/workspace/Subjects.h"

#include "features/docs/Subject.h"
#include "features/passes/OnRunLines.h"
#include "syntax/lit/CheckedNames.h"

namespace mlird::features {
namespace {

using index::Subject;

/// Whether the regions of any op of a dialect leave out its prefix.
bool isDefaultSomewhere(const schema::Index &schema, StringRef dialect) {
  return llvm::any_of(schema.opNames(dialect.str() + "."), [&](StringRef op) {
    return (schema.flagsOf(op) & schema::HasRegions) && schema.find(op)->defaultDialect == dialect;
  });
}

} // namespace

NamedSubject subjectNamed(const project::Project &project, StringRef name, bool isPass) {
  NamedSubject named{{isPass                  ? Subject::Pass
                      : name.starts_with("!") ? Subject::Type
                      : name.starts_with("#") ? Subject::Attribute
                                              : Subject::Op,
                      name.str()}};
  Subject &subject = named.subject;
  if (isPass) {
    named.record = project.withPasses.find<schema::Pass>(name);
  } else if (const schema::Definition *definition = project.schema.find(name)) {
    named.record = definition;
    std::tie(subject.cppClass, subject.cppNamespace) =
        std::tie(definition->className, definition->cppNamespace);
    subject.mayBeShort =
        subject.kind == Subject::Op && isDefaultSomewhere(project.schema, name.split('.').first);
  }
  if (named.record)
    subject.record = named.record->record;
  return named;
}

std::optional<NamedSubject> subjectAt(const Snapshot &snapshot, Offset offset) {
  auto named = [&](StringRef name, Range range, bool isPass = false) {
    NamedSubject found = subjectNamed(*snapshot.project(), name, isPass);
    found.range = range;
    return found;
  };
  if (std::optional<Mention> mention = mentionAt(snapshot, offset))
    return mention->pass.empty() ? std::nullopt
                                 : std::optional(named(mention->pass, mention->range, true));
  if (std::optional<syntax::CheckedName> checked = syntax::checkedNameAt(snapshot.text(), offset))
    return named(checked->name, checked->range);
  const Item *item = snapshot.tree().itemAt(offset);
  Token token = syntax::tokenAt(snapshot.text(), offset);
  if (item && item->name && token.range() == item->nameRange())
    return named(item->opName(), {token.begin + item->generic, token.end() - item->generic});
  if (!item || !token.is(TokenKind::Bang, TokenKind::Hash))
    return std::nullopt;
  if (const schema::Definition *definition = definitionAt(snapshot, *item, token))
    return named(definition->name, token.range());
  return token.text.contains('.') ? std::optional(named(token.text, token.range())) : std::nullopt;
}

bool isOwn(const project::Project &project, const schema::Documented &record) {
  return project.index && StringRef(record.file).starts_with(project.index->workspace.root + "/");
}

std::vector<NamedSubject> ownSubjects(const project::Project &project) {
  std::vector<NamedSubject> subjects;
  auto add = [&](StringRef name, bool isPass) {
    if (NamedSubject named = subjectNamed(project, name, isPass);
        named.record && isOwn(project, *named.record))
      subjects.push_back(std::move(named));
  };
  for (StringRef name : project.schema.names())
    if (project.schema.flagsOf(name) & schema::Foreign)
      add(name, /*isPass=*/false);
  for (StringRef name : project.withPasses.names<schema::Pass>())
    add(name, /*isPass=*/true);
  return subjects;
}

std::string nameOf(index::Role role) {
  constexpr std::array names{
      "verifier",       "folder",         "canonicalization", "parser",     "printer",
      "type inference", "runOnOperation", "pattern",          "conversion", "method",
      "test",           "check",          "RUN line",         "TableGen",   "C++",
      "TableGen text",  "string"};
  static_assert(names.size() == static_cast<size_t>(index::Role::String) + 1);
  return names[static_cast<size_t>(role)];
}

} // namespace mlird::features
