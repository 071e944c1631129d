#include "features/steps/DumpHistory.h"

#include "features/steps/DumpText.h"

namespace mlird::features {
namespace {

/// A function on either side of a step. It may be missing on one.
struct Transition {
  size_t step;
  const Unit *before, *after;

  const Unit *side(bool isAfter) const { return isAfter ? after : before; }
};

/// The transition that has this very IR on the given side, at any depth.
std::optional<Transition> findIn(const Transition &outer, const Unit &wanted, bool isAfter) {
  const Unit *unit = outer.side(isAfter);
  if (!unit)
    return std::nullopt;
  if (unit->name == wanted.name && unit->hash() == wanted.hash())
    return outer;
  for (auto [old, now] : pairChildren(outer.before, outer.after))
    if (std::optional<Transition> found = findIn({outer.step, old, now}, wanted, isAfter))
      return found;
  return std::nullopt;
}

/// The steps that changed a function, outwards from where it is `start`: forwards or backwards.
std::vector<Transition> follow(ArrayRef<DumpStep> steps, const Unit *start, size_t version,
                               bool forwards) {
  std::vector<Transition> changes;
  for (size_t left = forwards ? steps.size() - version : version; start && left > 0; --left) {
    size_t index = forwards ? steps.size() - left : left - 1;
    const DumpStep &step = steps[index];
    std::optional<Transition> found =
        step.changed && step.before && step.after
            ? findIn({index, step.before.get(), step.after.get()}, *start, !forwards)
            : std::nullopt;
    if (found && (!found->side(forwards) || found->side(forwards)->hash() != start->hash()))
      start = changes.emplace_back(*found).side(forwards);
  }
  return changes;
}

bool holds(const Unit &outer, StringRef name) {
  return llvm::any_of(outer.children, [&](const Unit::Ptr &child) {
    return child->name == name || holds(*child, name);
  });
}

/// A pass such as `inline` runs others on a function in the middle of its own work. Their dumps
/// then come before its own, and show that work too. The result is the step of such a pass, if the
/// one at `index` may have run inside it.
std::optional<size_t> findEnclosingStep(const schema::Index &schema, ArrayRef<DumpStep> steps,
                                        size_t index) {
  if (steps[index].hasBothDumps || steps[index].isBefore)
    return std::nullopt;
  const auto *outer = llvm::find_if(steps.drop_front(index + 1), [&](const DumpStep &step) {
    return holds(step.dumped(), steps[index].dumped().name);
  });
  if (outer == steps.end())
    return std::nullopt;
  const schema::Pass *pass = schema.find<schema::Pass>(outer->pass);
  // Of a project's own pass, the only sign is that it seems to have done nothing.
  bool mayRunOthers = pass ? llvm::any_of(pass->options,
                                          [](const schema::Field &option) {
                                            return StringRef(option.name).contains("pipeline");
                                          })
                           : !outer->changed;
  return mayRunOthers ? std::optional<size_t>(outer - steps.begin()) : std::nullopt;
}

uint32_t firstLineOf(const SideText &side, const Unit *unit) {
  auto found = llvm::find_if(side.lines, [&](const auto &each) { return each.first == unit; });
  return found == side.lines.end() ? 0 : found->second.begin;
}

} // namespace

std::optional<History> historyInDump(const Snapshot &snapshot, ArrayRef<DumpStep> steps,
                                     StepPlace place) {
  if (place.step >= steps.size())
    return std::nullopt;
  const Unit *unit = nullptr;
  uint32_t line = 0;
  for (auto [each, lines] : writeSide(snapshot, steps[place.step], place.after).lines)
    if (lines.contains(place.line))
      std::tie(unit, line) = std::pair(each, place.line - lines.begin);
  if (!unit)
    return std::nullopt;

  // Only the function's own text is compared, and only where a step changed it.
  std::vector<Transition> changes = follow(steps, unit, place.step + place.after, false);
  std::ranges::reverse(changes);
  size_t start = changes.size();
  llvm::append_range(changes, follow(steps, unit, place.step + place.after, true));
  std::vector<Version> versions;
  auto addVersion = [&](const Unit *each) {
    versions.push_back({each ? writeExpanded(snapshot, *each) : ""});
  };
  addVersion(changes.empty() ? unit : changes.front().before);
  for (const Transition &change : changes)
    addVersion(change.after);

  std::optional<History> history = historyOf(snapshot.schema(), versions, {start, false, line});
  if (history)
    for (History::Event &event : history->events) {
      const Transition &change = changes[event.place.step];
      event.place.step = change.step;
      event.otherStep = findEnclosingStep(snapshot.schema(), steps, change.step);
      event.place.line += firstLineOf(writeSide(snapshot, steps[change.step], event.place.after),
                                      change.side(event.place.after));
    }
  return history;
}

std::optional<StepPlace> placeInSteps(const Snapshot &snapshot, ArrayRef<DumpStep> steps,
                                      Offset offset) {
  const Text &text = snapshot.text();
  Range line = text.lineAround(offset);
  // A dump before a pass belongs to the step of the dump after it, if there is one.
  for (bool wantsOwn : {true, false})
    for (auto [index, step] : llvm::enumerate(steps)) {
      bool after = wantsOwn != step.isBefore;
      const Unit *unit = (after ? step.after : step.before).get();
      if (unit && unit->range.touches(line))
        return StepPlace{index, after,
                         firstLineOf(writeSide(snapshot, step, after), unit) + text.lineOf(offset) -
                             text.lineOf(unit->range.begin)};
    }
  return std::nullopt;
}

} // namespace mlird::features
