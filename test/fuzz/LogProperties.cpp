#include "features/steps/DumpHistory.h"
#include "features/steps/DumpText.h"
#include "test/fuzz/Properties.h"

namespace mlird::test {
namespace {

std::string checkStep(const Snapshot &snapshot, const features::DumpStep &step) {
  Range all{0, snapshot.text().size()};
  if (!all.covers(step.marker) || !all.covers(step.dumped().range))
    return "a step lies outside the log";
  auto [before, after] = features::writeSides(snapshot, step);
  if ((step.isBefore ? before : after).empty())
    return "a step does not show its own dump";
  if (step.changed && step.before && step.after &&
      features::writeExpanded(snapshot, *step.before) ==
          features::writeExpanded(snapshot, *step.after))
    return "a step with equal sides counts as a change";
  return "";
}

} // namespace

std::string checkLog(StringRef script, const schema::Index &schema) {
  Snapshot snapshot(
      std::make_shared<project::Project>(project::Project{.schema = schema.extendedBy("")}), "",
      readScript(script).first);
  std::vector<features::DumpStep> steps = features::dumpSteps(snapshot);
  for (const features::DumpStep &step : steps)
    if (std::string complaint = checkStep(snapshot, step); !complaint.empty())
      return complaint;
  for (uint32_t line = 0; line < snapshot.text().lineCount(); ++line) {
    auto place = features::placeInSteps(snapshot, steps, snapshot.text().lineRange(line).begin);
    if (auto history = place ? features::historyInDump(snapshot, steps, *place) : std::nullopt)
      for (const features::History::Event &event : history->events)
        if (event.place.step >= steps.size())
          return "a history names a step that the log lacks";
  }
  return "";
}

} // namespace mlird::test
