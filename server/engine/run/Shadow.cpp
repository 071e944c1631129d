#include "engine/run/Shadow.h"

#include "engine/run/Compare.h"
#include "platform/Confinement.h"

#include <nlohmann/json.hpp>

namespace mlird::engine::run {
namespace {

using nlohmann::json;

constexpr uint8_t otherJunk = 0x3B;

/// Visits each value that a run has kept, with a key that it has in any run.
void forEachValue(Execution &execution,
                  llvm::function_ref<void(const std::string &, Array &)> visit) {
  for (auto [site, trace] : llvm::enumerate(execution.traces)) {
    for (auto [index, sample] : llvm::enumerate(trace.samples))
      visit(std::to_string(site) + " " + std::to_string(index), sample);
    for (auto [thread, first] : llvm::enumerate(trace.threads))
      if (first)
        visit(std::to_string(site) + " in " + std::to_string(thread), *first);
  }
}

std::string record(const Executable &executable, llvm::ArrayRef<Array> inputs, Junk junk,
                   unsigned seconds, const std::string &scratchFolder) {
  if (!platform::confine(scratchFolder) && executable.callsOutside)
    return "";
  Execution execution = executable.run(inputs, junk, seconds);
  json recording{{"output", execution.output},
                 {"stop", execution.stop ? execution.stop->message : ""}};
  forEachValue(execution, [&](const std::string &key, const Array &value) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(value.bits.data());
    recording[key] = json::binary({bytes, bytes + value.bits.size() * sizeof(uint64_t)});
  });
  std::string encoded;
  json::to_cbor(recording, encoded);
  return encoded;
}

/// What a copy's run has left. It has nothing if the copy could not run.
class Recording {
public:
  explicit Recording(platform::Copy &copy)
      : data(json::from_cbor(copy.result().value_or(""), /*strict=*/true,
                             /*allow_exceptions=*/false)) {}

  bool exists() const { return data.is_object(); }
  std::string text(const char *key) const { return data.at(key); }

  llvm::ArrayRef<uint64_t> bitsOf(const std::string &key) const {
    auto found = data.find(key);
    if (found == data.end())
      return {};
    const json::binary_t &bytes = found->get_binary();
    return {reinterpret_cast<const uint64_t *>(bytes.data()), bytes.size() / sizeof(uint64_t)};
  }

private:
  json data;
};

} // namespace

Shadow::Shadow(const Executable &executable, llvm::ArrayRef<Array> inputs, unsigned seconds,
               const std::string &scratchFolder)
    : withOtherJunk([&] {
        return record(executable, inputs, {otherJunk, otherJunk}, seconds, scratchFolder);
      }) {
  if (executable.callsOutside)
    withSameJunk.emplace([&] { return record(executable, inputs, {}, seconds, scratchFolder); });
  if (executable.mayMakePoison)
    withOtherPoison.emplace(
        [&] { return record(executable, inputs, {.poison = otherJunk}, seconds, scratchFolder); });
}

std::vector<std::string> Shadow::compareWith(Execution &execution) {
  Recording other(withOtherJunk);
  std::optional<Recording> same, poisoned;
  if (withSameJunk)
    same.emplace(*withSameJunk);
  if (!other.exists() || (same && !same->exists()))
    return {"Values from memory that was never written could not be told from others."};

  forEachValue(execution, [&](const std::string &key, Array &value) {
    llvm::ArrayRef<uint64_t> changed = other.bitsOf(key),
                             repeated = same ? same->bitsOf(key) : llvm::ArrayRef(value.bits);
    for (auto [own, withOther, withSame] : llvm::zip(value.bits, changed, repeated))
      value.states.push_back(own != withOther && own == withSame ? State::Unwritten
                                                                 : State::Defined);
    if (!withOtherPoison || !llvm::is_contained(value.states, State::Unwritten))
      return;
    if (!poisoned)
      poisoned.emplace(*withOtherPoison);
    for (auto [state, own, withPoison] : llvm::zip(value.states, value.bits, poisoned->bitsOf(key)))
      state = state != State::Defined && own != withPoison ? State::Poison : state;
  });
  if (execution.stop || (same && !same->text("stop").empty()))
    return {};
  if (std::string stop = other.text("stop"); !stop.empty())
    return {
        "It depends on memory that was never written, or on poison. With other contents there: " +
        stop + "."};
  if (!printsAlike(execution.output, same ? same->text("output") : execution.output,
                   other.text("output")))
    return {"Some of what it printed comes from memory that was never written, or from poison."};
  return {};
}

} // namespace mlird::engine::run
