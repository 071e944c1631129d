#include "features/Document.h"

#include "engine/api/Vocabulary.h"
#include "platform/Memory.h"

namespace mlird::features {
namespace {

using namespace std::chrono_literals;

/// A worker can be killed from outside, so one death does not blame the text.
constexpr unsigned maxDeaths = 5;

/// Up to this size an analysis is soon done, and an answer waits for it.
constexpr Offset smallTextBytes = 256 * 1024;

constexpr size_t treeBytesPerLine = 250;

/// The engine gives up on an op by itself. This is for when it cannot.
worker::milliseconds timeLimitFor(size_t bytes) { return 60s + 1s * (bytes >> 18); }

} // namespace

Document::Document(Toolkit toolkit, std::string path, StringRef text,
                   std::function<void()> onVerdict)
    : toolkit(toolkit), onVerdict(std::move(onVerdict)) {
  reopen(std::move(path), text);
}

void Document::reopen(std::string path, StringRef text) {
  filePath = std::move(path);
  deaths = 0;
  // The worker goes first, so that the two parse side by side.
  open(text);
  platform::AllocationBurst burst(treeBytesPerLine * countLines(text) + text.size());
  checkProblems = {};
  syntaxTree.emplace(text, engine::vocabularyOf(docs()));
}

void Document::open(StringRef text) {
  if (!process || awaited || inspecting)
    process = std::make_unique<worker::Worker>(
        pool(),
        worker::Worker::Callbacks{[this](StringRef message) { receive(message); },
                                  [this](worker::Ending ending) { replaceWorker(ending); }});
  unsent.clear();
  inspecting = false;
  awaited = worker::Clock::now();
  process->setTimeLimit(timeLimitFor(text.size()));
  process->send(engine::encode(engine::Request(engine::Open())), text);
}

void Document::apply(Edit edit) {
  unsigned version = tree().directivesVersion();
  syntaxTree->apply(edit);
  if (version != tree().directivesVersion())
    checkProblems.reset();
  else if (checkProblems)
    for (Problem &problem : *checkProblems)
      problem.range = edit.moved(problem.range);
  unsent.push_back(std::move(edit));
  deaths = 0;
}

void Document::send(const engine::Request &request) {
  process->setTimeLimit(timeLimitFor(text().size()));
  process->send(engine::encode(request));
}

void Document::analyse() {
  if (unsent.empty() || awaited || inspecting)
    return;
  if (!process)
    return open(text().str());
  awaited = worker::Clock::now();
  send(engine::Update{std::exchange(unsent, {})});
}

void Document::receive(StringRef message) {
  std::optional<engine::Reply> reply = engine::decodeReply(message);
  if (!reply)
    return replaceWorker(worker::Ending::Died);
  process->setTimeLimit(std::nullopt);
  if (auto *answer = std::get_if<engine::Verdict>(&*reply))
    return conclude(std::move(answer->problems));
  if (auto *answer = std::get_if<engine::Values>(&*reply))
    facts = std::move(answer->facts);
  inspecting = false;
  analyse();
}

void Document::conclude(std::vector<Problem> problems) {
  verdict = std::move(problems);
  awaited.reset();
  analyse();
  if (isSettled() && onVerdict)
    onVerdict();
}

void Document::replaceWorker(worker::Ending ending) {
  process.reset();
  inspecting = false;
  bool hung = ending == worker::Ending::TimedOut;
  deaths = awaited ? deaths + 1 : 0;
  if (!unsent.empty() || (deaths < maxDeaths && !(hung && awaited)))
    return open(text().str());
  Problem problem{text().lineRange(0), Severity::Error, hung ? code::hang : code::crash,
                  hung ? "MLIR does not finish checking this file"
                       : "MLIR crashes, or runs out of memory, on this file",
                  "It is tried again after the next edit."};
  conclude({problem});
}

bool Document::settleBriefly() {
  analyse();
  bool overdue = awaited && worker::Clock::now() - *awaited > 1s;
  return pool().runUntil([&] { return isSettled() && !inspecting; },
                         overdue                           ? 0ms
                         : text().size() <= smallTextBytes ? 1000ms
                                                           : 5ms);
}

std::vector<engine::ValueFacts> Document::inspect(std::vector<Offset> offsets, bool constants) {
  size_t count = offsets.size();
  if (count == 0 || !settleBriefly() || !process)
    return std::vector<engine::ValueFacts>(count);
  facts.clear();
  inspecting = true;
  send(engine::Inspect{std::move(offsets), constants});
  pool().runUntil([&] { return !inspecting; }, 1000ms);
  facts.resize(count);
  return std::move(facts);
}

} // namespace mlird::features
