#include "engine/lit/update/Rewording.h"

#include "engine/lit/Rewrite.h"
#include "llvm/ADT/StringExtras.h"

#include <list>

namespace mlird::engine::lit {
namespace {

using syntax::PatternPart;

/// A directive of the new text.
struct Row {
  /// The directive that it is, or whose prefix and layout it takes.
  const Section::Check *model;
  CheckKind kind;
  std::string pattern;
  std::optional<Range> range;
  /// Rows with the same number match neighbouring lines.
  size_t chain = 0;
  /// Whether it stands on its model's line; and whether it is for a whole line and has no pattern
  /// yet.
  bool isInPlace = true, isNew = false;
  unsigned count = 0;

  bool startsLine() const { return range && kind != CheckKind::Same; }
  Directive directive() const {
    Directive own = withPattern(model->directive, pattern);
    own.isLiteral &= !isNew;
    return own;
  }
};
using Rows = std::list<Row>;

/// A pattern for a `-NOT`, which can define no variable and use none that has gone.
std::string asForbidden(const Directive &directive, const llvm::StringSet<> &lost) {
  std::string pattern;
  for (const PatternPart &part : syntax::splitPattern(directive))
    pattern += part.kind == PatternPart::Definition ? "{{" + part.regex.str() + "}}"
               : part.kind == PatternPart::Use && lost.contains(part.name) ? "{{.*}}"
                                                                           : part.written.str();
  return pattern;
}

/// Whether a line of IR defines a value: as a result, or as an argument of a block or of a loop.
bool defines(StringRef line, StringRef value) {
  size_t resultsEnd = line.ltrim().starts_with("%") ? line.find(" = ") : 0;
  for (size_t at = line.find('%'); at != StringRef::npos; at = line.find('%', at + 1))
    if (StringRef rest = line.substr(at + 1 + value.size());
        tokenAt(line, at + 1) == value &&
        (at < resultsEnd || rest.starts_with(":") || rest.starts_with(" = ")))
      return true;
  return false;
}

class Writer {
public:
  Writer(const CheckedOutput &output, const Lines &lines, const Section &section,
         const Naming &naming, Offset begin, const Plan &plan)
      : output(output), text(output.text), lines(lines), section(section), naming(naming),
        begin(begin), plan(plan) {}

  std::optional<Rewording> write(Variables variables) {
    for (Rows &moved : readPlan())
      insert(std::move(moved));
    for (const Fate &fate : plan)
      for (const std::string &value : fate.uncaptured)
        if (!provideCapture(value, fate.range->begin))
          return std::nullopt;
    closeChains();
    return finishPatterns(std::move(variables)) ? std::optional(layOut()) : std::nullopt;
  }

private:
  uint32_t lineOf(const Row &row) const { return text.lineOf(row.range->begin); }

  /// Fills `rows` with what stays in its place, and returns each directive that moves with its
  /// `-SAME`s.
  std::vector<Rows> readPlan() {
    llvm::StringSet<> lost;
    std::vector<Rows> moving;
    Rows *target = &rows;
    bool hasLostLine = false;
    for (auto [index, check, fate] : llvm::enumerate(section.checks, plan)) {
      const Directive &old = check.directive;
      chains += !old.isChained() && old.kind != CheckKind::Not;
      if (old.kind != CheckKind::Same) {
        target = fate.kind == Fate::Moves ? &moving.emplace_back() : &rows;
        hasLostLine = false;
      }
      Row row{&check,
              old.kind,
              fate.kind == Fate::Changes ? fate.pattern : old.pattern.trim().str(),
              fate.range,
              chains,
              /*isInPlace=*/target == &rows,
              /*isNew=*/false,
              fate.count};
      if (fate.kind != Fate::Goes) {
        target->push_back(row);
      } else {
        syntax::forEachVariable(old, [&](StringRef name, bool isDefined) {
          if (isDefined)
            lost.insert(name);
        });
        if (!hasLostLine && needsNot(index))
          target->push_back(
              {&check, CheckKind::Not, asForbidden(old, lost), {}, chains, row.isInPlace});
        hasLostLine |= old.kind != CheckKind::Same;
      }
      // A smaller count would match the old output too.
      if (old.kind == CheckKind::Count && fate.kind == Fate::Changes &&
          fate.pattern == old.pattern.trim())
        rows.push_back(
            {&check, CheckKind::Not, asForbidden(old, lost), {}, chains, /*isInPlace=*/false});
    }
    return moving;
  }

  /// Whether the test would pass with what a directive has checked, if that came back.
  bool needsNot(size_t index) const {
    const Directive &gone = section.checks[index].directive;
    for (size_t next = index + 1; gone.kind == CheckKind::Next && next < plan.size(); ++next) {
      if (!section.checks[next].directive.isChained())
        break;
      if (plan[next].range && section.checks[next].directive.kind == CheckKind::Next)
        return false;
    }
    bool definesVariable = false;
    syntax::forEachVariable(gone, [&](StringRef, bool isDefined) { definesVariable |= isDefined; });
    return !definesVariable ||
           llvm::none_of(plan, [](const Fate &fate) { return fate.kind == Fate::Changes; });
  }

  /// Puts a directive, with its `-SAME`s, where its match belongs among the others.
  void insert(Rows added) {
    Row &head = added.front();
    auto next = llvm::find_if(rows, [&](const Row &row) {
      return row.startsLine() && row.range->begin > head.range->begin;
    });
    const Row *before = nullptr, *after = next == rows.end() ? nullptr : &*next;
    for (const Row &row : llvm::make_range(rows.begin(), next))
      before = row.startsLine() ? &row : before;

    auto continuesChain = [&](const Row *other, int distance) {
      return other && other->chain == head.chain && lineOf(*other) == lineOf(head) + distance;
    };
    if (before && after && before->chain == after->chain)
      head.chain = after->chain;
    else if (!continuesChain(before, -1) && !continuesChain(after, 1))
      head.chain = ++chains;
    head.kind = after && after->kind == CheckKind::Dag ? CheckKind::Dag : CheckKind::Plain;

    // A `-NOT` looks only as far as the next match, so it is repeated below the new one.
    auto firstNot = next;
    while (firstNot != rows.begin() && std::prev(firstNot)->kind == CheckKind::Not)
      --firstNot;
    for (Row repeated : llvm::make_range(firstNot, next)) {
      repeated.isInPlace = false;
      added.push_back(repeated);
    }
    rows.splice(next, added);
  }

  void insertLine(uint32_t line, const Row &neighbour) {
    Range whole = text.lineRange(line);
    whole.begin += text.indentAt(whole.begin).size();
    insert({{neighbour.model, CheckKind::Plain, "", whole, /*chain=*/0, /*isInPlace=*/false,
             /*isNew=*/true}});
  }

  /// Sees to it that a directive matches the line that defines a value, so that it can capture it.
  bool provideCapture(const std::string &value, Offset use) {
    const Row &user =
        *llvm::find_if(rows, [&](const Row &row) { return row.range && row.range->begin == use; });
    for (uint32_t line = text.lineOf(use); line-- > text.lineOf(begin);) {
      if (!defines(text.view(text.lineRange(line)), value))
        continue;
      wanted[line].push_back(value);
      if (llvm::none_of(rows, [&](const Row &row) { return row.range && lineOf(row) == line; }))
        insertLine(line, user);
      return true;
    }
    return false;
  }

  /// Adds a directive for each line that is new in a chain, and gives each row its kind.
  void closeChains() {
    std::vector<std::pair<uint32_t, const Row *>> gaps;
    const Row *before = nullptr;
    for (const Row &row : llvm::make_filter_range(rows, std::mem_fn(&Row::startsLine))) {
      if (before && before->chain == row.chain && before->kind != CheckKind::Dag)
        for (uint32_t line = text.lineOf(before->range->end) + 1; line < lineOf(row); ++line)
          gaps.emplace_back(line, &row);
      before = &row;
    }
    for (auto [line, below] : gaps)
      insertLine(line, *below);
    before = nullptr;
    for (Row &row : llvm::make_filter_range(rows, std::mem_fn(&Row::startsLine))) {
      if (row.kind == CheckKind::Plain || row.kind == CheckKind::Next)
        row.kind = before && before->chain == row.chain ? CheckKind::Next : CheckKind::Plain;
      before = &row;
    }
  }

  /// Makes a wildcard that matches a value capture it, or puts a capture of a result in front.
  bool capture(Row &row, StringRef value, const Variables &variables) const {
    std::optional<PatternMatch> match =
        Matcher(row.directive(), variables, output.options).findIn(output, *row.range);
    if (!match || row.kind == CheckKind::Label || row.directive().isLiteral)
      return false;
    std::string definition = "[[" + naming.variableOf(value) + ":[^ ,:]+]]",
                sigilled = "%" + value.str();
    for (auto [part, matched] : llvm::zip(syntax::splitPattern(row.directive()), match->parts)) {
      if (part.kind != PatternPart::Regex ||
          !llvm::is_contained({value, StringRef(sigilled)}, text.view(matched).trim()))
        continue;
      row.pattern.replace(part.written.data() - row.pattern.data(), part.written.size(),
                          (text.view(matched).contains('%') ? "%" : "") + definition);
      return true;
    }
    Range line = text.lineAround(row.range->begin);
    StringRef lead = text.view({line.begin, row.range->begin}).ltrim();
    if (!lead.consume_front(sigilled) || !(lead.starts_with(" ") || lead.starts_with(":")))
      return false;
    StringRef toOp = lead.contains("= ") ? lead.take_front(lead.find("= ") + 2) : lead;
    row.pattern.insert(0, "%" + definition + toOp.str() + (toOp == lead ? "" : "{{.*}}"));
    row.range->begin = line.begin;
    return true;
  }

  /// Goes through the rows as FileCheck will, since a new pattern needs the variables above it.
  bool finishPatterns(Variables variables) {
    Offset position = begin;
    for (auto row = rows.begin(); row != rows.end();) {
      if (!row->range || row->kind == CheckKind::Empty) {
        ++row;
        continue;
      }
      std::vector<std::string> &values = wanted[lineOf(*row)];
      if (row->isNew && row->pattern.empty())
        row->pattern = naming.patternOfLine(text.view(*row->range).trim(), variables,
                                            std::exchange(values, {}));
      llvm::erase_if(values,
                     [&](const std::string &value) { return capture(*row, value, variables); });
      Matcher matcher(row->directive(), variables, output.options);
      if (std::optional<uint32_t> line =
              row->kind == CheckKind::Plain ? findShadow(matcher, position, *row) : std::nullopt) {
        insertLine(*line, *row);
        row = llvm::find_if(
            rows, [](const Row &each) { return each.isNew && each.pattern.empty() && each.range; });
        continue;
      }
      if (std::optional<PatternMatch> match = matcher.findIn(output, *row->range))
        for (const auto &[name, value] : match->captures)
          variables.define(name, value);
      position = std::max(position, row->range->end);
      ++row;
    }
    return llvm::all_of(llvm::make_second_range(wanted),
                        [](const auto &values) { return values.empty(); });
  }

  /// A line above a row's own at which FileCheck would stop.
  std::optional<uint32_t> findShadow(const Matcher &matcher, Offset position,
                                     const Row &row) const {
    for (uint32_t line = text.lineOf(position) + 1; line < lineOf(row); ++line)
      if (matcher.findIn(output, text.lineRange(line)))
        return line;
    return std::nullopt;
  }

  /// A row in the layout of its model: with its indent, and with its pattern in the same column.
  std::string spell(const Row &row) const {
    const Directive &model = row.model->directive;
    StringRef line = lines[row.model->line], old = model.pattern.trim();
    std::string name = model.name.str();
    if (row.kind == CheckKind::Count && row.count > 0)
      name = model.prefix.str() + "-COUNT-" + std::to_string(row.count);
    else if (row.kind != model.kind)
      name = (model.prefix + syntax::checkSuffixes[static_cast<size_t>(row.kind)]).str();
    std::string lead = line.take_front(model.name.data() - line.data()).str();
    std::string colon(model.name.end(), old.empty() ? model.pattern.end() : old.begin());
    if (row.isNew)
      colon.erase(0, colon.find(':'));
    auto growth = static_cast<int>(name.size()) - static_cast<int>(model.name.size());
    for (; growth > 0 && (colon.ends_with("  ") || lead.ends_with("  ")); --growth)
      (colon.ends_with("  ") ? colon : lead).pop_back();
    if (growth < 0)
      (lead.ends_with("  ") ? lead : colon).append(-growth, ' ');
    if (row.isInPlace)
      return lead + name + colon + row.pattern +
             line.substr((old.empty() ? model.pattern : old).end() - line.data()).str();
    // Code may stand before the comment.
    lead.erase(0, std::min(lead.find("//"), lead.size()));
    return line.take_while([](char c) { return c == ' ' || c == '\t'; }).str() + lead + name +
           colon + row.pattern + lineBreak();
  }

  std::string lineBreak() const { return lines.front().ends_with("\r\n") ? "\r\n" : "\n"; }

  Rewording layOut() const {
    Rewording out;
    for (const Section::Check &check : section.checks)
      out.lines[check.line] = withoutDirective(lines[check.line], check.directive);
    // A row that has no line of its own goes above the next one that has.
    std::string waiting;
    uint32_t lastLine = section.checks.back().line;
    for (const Row &row : rows) {
      std::string spelled = spell(row);
      out.count += row.isNew || (row.isInPlace && spelled != lines[row.model->line] &&
                                 plan[row.model - section.checks.data()].kind == Fate::Stays);
      if (row.isInPlace)
        out.lines[row.model->line] = std::exchange(waiting, "") + spelled;
      else
        waiting += spelled;
    }
    std::string &last = out.lines[lastLine];
    last += (last.empty() || last.ends_with('\n') || waiting.empty() ? "" : lineBreak()) + waiting;
    out.count += llvm::count_if(plan, [](const Fate &fate) { return fate.kind != Fate::Stays; });
    std::erase_if(out.lines, [&](const auto &each) { return each.second == lines[each.first]; });
    return out;
  }

  const CheckedOutput &output;
  const Text &text;
  const Lines &lines;
  const Section &section;
  const Naming &naming;
  Offset begin;
  const Plan &plan;
  Rows rows;
  size_t chains = 0;
  /// By the line of the output that defines them: the values that are yet to be captured.
  std::map<uint32_t, std::vector<std::string>> wanted;
};

} // namespace

std::optional<Rewording> reword(const CheckedOutput &output, const Lines &lines,
                                const Section &section, const Naming &naming, Offset begin,
                                Variables variables, const Plan &plan) {
  return Writer(output, lines, section, naming, begin, plan).write(std::move(variables));
}

} // namespace mlird::engine::lit
