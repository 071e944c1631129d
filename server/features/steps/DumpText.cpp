#include "features/steps/DumpText.h"

#include "engine/api/Vocabulary.h"
#include "syntax/MatchNames.h"
#include "text/Diff.h"
#include "llvm/ADT/MapVector.h"

namespace mlird::features {
namespace {

/// Puts a unit together from the dumps that its parts are in.
class Writer {
public:
  /// It uses the aliases of the dump of `model`, if there is one.
  Writer(const Snapshot &snapshot, const Unit *model) : snapshot(snapshot), text(snapshot.text()) {
    if (!model)
      return;
    const Aliases &aliases = aliasesAt(model->range.begin);
    // MLIR prints a function by itself with no aliases.
    keepsAliases = !aliases.all.empty() || !model->children.empty();
    for (const Aliases::Alias &alias : aliases.all)
      declare(alias);
  }

  SideText write(const Unit &unit) {
    add(unit, "");
    std::string header;
    // A definition uses only those before it.
    for (size_t index = names.size(); index-- > 0;)
      if (Named named = (names.begin() + index)->second; used.contains(named.name))
        header.insert(0, named.name + " = " + spell(named.value) + "\n");
    auto shift = static_cast<Offset>(StringRef(header).count('\n'));
    for (auto &[part, range] : out.lines)
      range = {range.begin + shift, range.end + shift};
    return {header + out.text + "\n", std::move(out.lines)};
  }

private:
  struct Named {
    std::string name;
    Range value;
  };

  const Aliases &aliasesAt(Offset offset) {
    const syntax::Chunk &chunk = snapshot.tree().chunkAt(offset);
    return chunks.try_emplace(&chunk, text, chunk.ir()).first->second;
  }

  std::string declare(const Aliases::Alias &alias) {
    if (auto known = names.find(alias.expanded); known != names.end())
      return known->second.name;
    const Aliases &others = aliasesAt(alias.value.begin);
    respell(text, alias.value, [&](StringRef inner) {
      return others.find(inner) && others.find(inner) < &alias ? declare(*others.find(inner)) : "";
    });
    std::string name = alias.name.str();
    while (!taken.insert(name).second)
      name += "_";
    names[alias.expanded] = {name, alias.value};
    return name;
  }

  /// Gives aliases to a text that was printed with none.
  std::string abbreviate(const std::string &written) {
    std::vector<Edit> edits;
    Text plain(written);
    for (const Token &token : syntax::tokenize(plain, {0, plain.size()})) {
      StringRef rest = StringRef(written).drop_front(token.begin);
      if ((!edits.empty() && token.begin < edits.back().range.end) ||
          !rest.drop_front(token.text.size()).starts_with("<"))
        continue;
      for (const auto &[value, named] : names)
        if (rest.starts_with(value)) {
          edits.push_back({{token.begin, Offset(token.begin + value.size())}, named.name});
          used.insert(named.name);
          break;
        }
    }
    return applyEdits(written, edits);
  }

  std::string spell(Range range) {
    const Aliases &aliases = aliasesAt(range.begin);
    if (!keepsAliases)
      return aliases.expand(range);
    std::string written = respell(text, range, [&](StringRef name) {
      const Aliases::Alias *alias = aliases.find(name);
      return alias ? used.insert(declare(*alias)).first->getKey().str() : name.str();
    });
    return aliases.all.empty() && !names.empty() ? abbreviate(written) : written;
  }

  void addText(StringRef written, StringRef oldIndent, StringRef indent) {
    bool isFirst = true;
    for (StringRef part : splitLines(written)) {
      if (!std::exchange(isFirst, false) && part.consume_front(oldIndent) &&
          !part.trim("\r\n").empty())
        out.text += indent;
      out.text += part.rtrim("\r\n");
      if (part.ends_with("\n")) {
        out.text += '\n';
        ++line;
      }
    }
  }

  void add(const Unit &unit, const std::string &indent) {
    size_t place = out.lines.size();
    out.lines.emplace_back(&unit, Range{line, line});
    StringRef oldIndent = text.indentAt(unit.range.begin);
    Offset done = unit.range.begin;
    for (auto [index, child] : llvm::enumerate(unit.children)) {
      if (index < unit.slots.size()) {
        addText(spell({done, unit.slots[index].begin}), oldIndent, indent);
        done = unit.slots[index].end;
      } else {
        // The unit's own text lacks this one, which goes last.
        Offset end = std::max(done, text.lineRange(text.lineOf(unit.range.end) - 1).end);
        addText(spell({std::exchange(done, end), end}), oldIndent, indent);
        addText("\n  ", "", indent);
      }
      add(*child, indent + "  ");
    }
    addText(spell({done, unit.range.end}), oldIndent, indent);
    out.lines[place].second.end = line + 1;
  }

  const Snapshot &snapshot;
  const Text &text;
  bool keepsAliases = false;
  std::map<const syntax::Chunk *, Aliases> chunks;
  /// By their expanded values, which `chunks` holds.
  llvm::MapVector<StringRef, Named> names;
  llvm::StringSet<> taken, used;
  SideText out;
  Offset line = 0;
};

} // namespace

SideText writeSide(const Snapshot &snapshot, const DumpStep &step, bool after) {
  const Unit::Ptr &unit = after ? step.after : step.before;
  return unit ? Writer(snapshot, &step.dumped()).write(*unit) : SideText();
}

std::pair<std::string, std::string> writeSides(const Snapshot &snapshot, const DumpStep &step) {
  std::string own = writeSide(snapshot, step, !step.isBefore).text, other = own;
  if (step.changed || !step.before || !step.after) {
    syntax::Vocabulary vocabulary = engine::vocabularyOf(snapshot.schema());
    other = syntax::matchNames({writeSide(snapshot, step, step.isBefore).text, vocabulary},
                               {own, vocabulary});
  }
  return step.isBefore ? std::pair(own, other) : std::pair(other, own);
}

std::string writeExpanded(const Snapshot &snapshot, const Unit &unit) {
  return Writer(snapshot, nullptr).write(unit).text;
}

} // namespace mlird::features
