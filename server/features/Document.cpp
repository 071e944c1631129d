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

Document::Document(Toolkit &toolkit, std::shared_ptr<const Project> project, std::string path,
                   StringRef text, std::function<void()> onVerdict)
    : toolkit(toolkit), onVerdict(std::move(onVerdict)) {
  reopen(std::move(project), std::move(path), text);
}

Document::Document(const Document &original, StringRef text)
    : toolkit(original.toolkit), isTrial(true) {
  reopen(original.currentProject, original.path(), text);
}

void Document::reopen(std::shared_ptr<const Project> project, std::string path, StringRef text) {
  if (project != currentProject)
    process.reset();
  currentProject = std::move(project);
  filePath = std::move(path);
  deaths = 0;
  isAnnounced = false;
  checkProblems.reset();
  tool.reset();
  if (!isTrial && !settings().optTool.empty())
    tool.emplace(pool(), settings().optTool, currentProject->setup, [this] { announce(); });
  // The worker goes first, so that the two parse side by side.
  open(text);
  platform::AllocationBurst burst(treeBytesPerLine * countLines(text) + text.size());
  syntaxTree.emplace(text, engine::vocabularyOf(docs()));
}

void Document::open(StringRef text) {
  if (!process || awaited || inspecting) {
    process = std::make_unique<worker::Worker>(
        pool(),
        worker::Worker::Callbacks{[this](StringRef message) { receive(message); },
                                  [this](worker::Ending ending) { replaceWorker(ending); }});
    process->send(engine::encode(engine::Request(project().setup)));
  }
  unsent = {};
  chipQuestions.ask({});
  inspecting = false;
  awaited = worker::Clock::now();
  process->setTimeLimit(timeLimitFor(text.size()));
  process->send(engine::encode(engine::Request(engine::Open())), text);
}

void Document::apply(Edit edit) {
  if (tool)
    tool->noteEdit(text(), edit);
  unsigned version = tree().directivesVersion();
  syntaxTree->apply(edit);
  if (version != tree().directivesVersion())
    checkProblems.reset();
  else if (checkProblems)
    for (Problem &problem : *checkProblems)
      problem.range = edit.moved(problem.range);
  unsent.edits.push_back(std::move(edit));
  deaths = 0;
  isAnnounced = false;
}

void Document::send(const engine::Request &request) {
  process->setTimeLimit(timeLimitFor(text().size()));
  process->send(engine::encode(request));
}

void Document::analyse() {
  if ((unsent.edits.empty() && unsent.answers.empty()) || awaited || inspecting)
    return;
  if (!process)
    return open(text().str());
  awaited = worker::Clock::now();
  send(std::exchange(unsent, {}));
}

void Document::receive(StringRef message) {
  std::optional<engine::Reply> reply = engine::decodeReply(message);
  if (!reply)
    return replaceWorker(worker::Ending::Died);
  process->setTimeLimit(std::nullopt);
  if (auto *result = std::get_if<engine::Verdict>(&*reply))
    return conclude(std::move(*result));
  inspected = std::move(reply);
  inspecting = false;
  analyse();
}

void Document::conclude(engine::Verdict result) {
  isAnnounced &= verdict == result.problems;
  verdict = std::move(result.problems);
  awaited.reset();
  analyse();
  if (!isSettled())
    return;
  if (!isAnnounced)
    announce();
  // The slow sources start only now, so that they never delay the first verdict.
  if (tool)
    tool->check(tree(), verdict);
  if (!isTrial) {
    chipQuestions.ask(std::move(result.questions));
    passOnAnswers();
  }
}

void Document::passOnAnswers() {
  std::vector<amdgpu::Question> open;
  decltype(unsent.answers) answers;
  for (const amdgpu::Question &question : chipQuestions.questions()) {
    if (const amdgpu::Answer *answer = chips().find(question))
      answers.emplace_back(question, *answer);
    else
      open.push_back(question);
  }
  // Good news changes nothing, and can wait for the rest.
  if (!open.empty() &&
      llvm::all_of(answers, [](const auto &each) { return each.second.failure.empty(); }))
    return;
  chipQuestions.ask(std::move(open));
  llvm::append_range(unsent.answers, answers);
  analyse();
}

void Document::announce() {
  isAnnounced = isSettled();
  if (!isSettled())
    return;
  if (tool)
    merged = tool->merge(text(), verdict);
  if (onVerdict)
    onVerdict();
}

ArrayRef<Problem> Document::problems() const {
  return isSettled() ? ArrayRef(tool ? merged : verdict) : ArrayRef<Problem>();
}

bool Document::isComplete() const {
  return isSettled() && chipQuestions.questions().empty() && unsent.answers.empty() &&
         (!tool || tool->isCurrent());
}

void Document::replaceWorker(worker::Ending ending) {
  process.reset();
  inspecting = false;
  bool hung = ending == worker::Ending::TimedOut;
  deaths = awaited ? deaths + 1 : 0;
  if (!unsent.edits.empty() || (deaths < maxDeaths && !(hung && awaited)))
    return open(text().str());
  unsent = {};
  Problem problem{text().lineRange(0), Severity::Error, hung ? code::hang : code::crash,
                  hung ? "MLIR does not finish checking this file"
                       : "MLIR crashes, or runs out of memory, on this file",
                  "It is tried again after the next edit."};
  conclude({{problem}});
}

bool Document::settleBriefly() {
  analyse();
  bool overdue = awaited && worker::Clock::now() - *awaited > 1s;
  return pool().runUntil([&] { return isSettled() && !inspecting; },
                         overdue                           ? 0ms
                         : text().size() <= smallTextBytes ? 1000ms
                                                           : 5ms);
}

template <typename Reply>
Reply Document::ask(const engine::Request &request) {
  if (!settleBriefly() || !process)
    return {};
  inspected.reset();
  inspecting = true;
  send(request);
  pool().runUntil([&] { return !inspecting; }, 1000ms);
  Reply *reply = inspected ? std::get_if<Reply>(&*inspected) : nullptr;
  return reply ? std::move(*reply) : Reply();
}

std::vector<engine::ValueFacts> Document::inspect(std::vector<Offset> offsets, bool constants) {
  size_t count = offsets.size();
  std::vector<engine::ValueFacts> facts;
  if (count > 0)
    facts = ask<engine::Values>(engine::Inspect{std::move(offsets), constants}).facts;
  facts.resize(count);
  return facts;
}

engine::OpFacts Document::inspectOp(Offset offset, unsigned waveSize) {
  return ask<engine::OpFacts>(engine::InspectOp{offset, waveSize});
}

} // namespace mlird::features
