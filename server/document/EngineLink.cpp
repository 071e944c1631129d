#include "document/EngineLink.h"

#include "llvm/ADT/ScopeExit.h"

namespace mlird {
namespace {

using namespace std::chrono_literals;
using worker::Failure;

/// A worker can be killed from outside, so one death does not blame the text.
constexpr unsigned maxDeaths = 5;
/// An analysis that has taken this long is not waited for at all, and nor is a reply for longer.
constexpr worker::milliseconds longestWait = 1s;

/// The engine gives up on an op by itself. This is for when it cannot.
worker::milliseconds timeLimitFor(size_t bytes) { return 60s + 1s * (bytes >> 18); }

Problem problemOf(const Failure &failure, Range range) {
  const char *help = "It is tried again after the next edit.";
  if (failure.kind == Failure::Shortage)
    return {range, Code::Limit, "this file is not checked, since mlird " + failure.what, help};
  if (failure.kind == Failure::TimedOut)
    return {range, Code::Hang, "MLIR does not finish checking this file", help};
  return {range, Code::Crash, "MLIR crashes, or runs out of memory, on this file", help};
}

} // namespace

void EngineLink::open(std::string newSetup, StringRef text, bool mayKeepWorker) {
  serving = {};
  if (!mayKeepWorker || currentState != State::Idle)
    process.reset();
  setup = std::move(newSetup);
  deaths = 0;
  ++sent;
  sendText(text);
  serving = serve();
}

void EngineLink::sendText(StringRef text) {
  if (!process) {
    process = std::make_unique<worker::Worker>(pool);
    process->send(setup);
  }
  if (beingAnswered)
    std::exchange(beingAnswered, nullptr)->isFinished = true;
  sent = version();
  unsent.clear();
  answers.clear();
  currentState = State::Analysing;
  sentAt = worker::Clock::now();
  // The text follows the request's name as it is, which spares a copy of it.
  process->send(worker::encodeRequest(engine::Open()), text);
}

void EngineLink::resend() {
  sendText(currentText().str());
  llvm::append_range(unsent, wakings());
}

void EngineLink::noteEdit(Edit edit) {
  unsent.push_back(std::move(edit));
  deaths = 0;
}

void EngineLink::learn(engine::Question question, std::string answer) {
  if (currentState != State::GaveUp)
    answers.emplace_back(std::move(question), std::move(answer));
}

std::shared_ptr<EngineLink::Query> EngineLink::nextQuery() const {
  auto found = llvm::find_if(
      queries, [&](const auto &query) { return query->version == sent && !query->isSent; });
  return found == queries.end() ? nullptr : *found;
}

// A query that has its reply still holds edits back, until its task has run: that may ask again.
EngineLink::Version EngineLink::nextVersion() const {
  Version next = version();
  for (const auto &query : queries)
    if (query->version >= sent)
      next = std::min(next, query->version);
  return next;
}

bool EngineLink::hasWork() const {
  if (currentState == State::GaveUp)
    return !unsent.empty();
  return process->hasEnded() || nextQuery() || nextVersion() > sent || !answers.empty();
}

void EngineLink::startWork() {
  if (currentState == State::GaveUp)
    return resend();
  if (process->hasEnded())
    return recover({});
  if ((beingAnswered = nextQuery())) {
    beingAnswered->isSent = true;
    currentState = State::Answering;
    return process->send(beingAnswered->request);
  }
  engine::Update update{{}, std::exchange(answers, {})};
  for (Version next = nextVersion(); sent < next; ++sent, unsent.pop_front())
    update.edits.push_back(std::move(unsent.front()));
  currentState = State::Analysing;
  sentAt = worker::Clock::now();
  process->send(worker::encodeRequest(update));
}

Task<> EngineLink::serve() {
  // The text is read only once the loop runs: its owner may still be parsing it.
  for (co_await pool.until([] { return false; }, 0ms);;) {
    if (currentState == State::Idle || currentState == State::GaveUp) {
      co_await pool.until([this] { return hasWork(); });
      startWork();
      continue;
    }
    worker::Result<std::string> reply =
        co_await process->receive(timeLimitFor(currentText().size()));
    if (currentState == State::Answering && reply) {
      beingAnswered->reply = std::move(*reply);
      std::exchange(beingAnswered, nullptr)->isFinished = true;
      currentState = State::Idle;
    } else if (auto verdict = worker::decodeReply<engine::Verdict>(std::move(reply))) {
      currentState = State::Idle;
      conclude(std::move(*verdict));
    } else {
      recover(verdict.failure());
    }
  }
}

void EngineLink::conclude(engine::Verdict verdict) {
  bool isNews = announced != sent || verdict.problems != lastVerdict.problems;
  lastVerdict = std::move(verdict);
  judged = sent;
  if (!isCurrent())
    return;
  announced = sent;
  onVerdict(isNews);
}

void EngineLink::recover(const Failure &failure) {
  process.reset();
  // A worker that owes nothing may still be building the text's IR.
  bool blamesText = currentState != State::Answering && llvm::all_of(unsent, [](const Edit &edit) {
                      return edit.range.empty() && edit.text.empty();
                    });
  deaths = blamesText ? deaths + 1 : 0;
  if (!blamesText || (failure.kind == Failure::Died && deaths < maxDeaths))
    return resend();
  currentState = State::GaveUp;
  sent += std::exchange(unsent, {}).size();
  answers.clear();
  conclude({{problemOf(failure, currentText().lineRange(0))}});
}

Task<bool> EngineLink::catchUp(Version version, worker::milliseconds patience) {
  auto isJudged = [&] { return currentState != State::Unopened && judged >= version; };
  if (currentState != State::Analysing || worker::Clock::now() - sentAt < longestWait)
    co_await pool.until([&] { return isJudged() || isImpatient; }, patience);
  co_return isJudged();
}

Task<std::optional<std::string>> EngineLink::ask(Version version, std::string request,
                                                 worker::milliseconds patience) {
  auto query = std::make_shared<Query>(version, std::move(request));
  llvm::scope_exit withdraw(
      [this, place = queries.insert(queries.end(), query)] { queries.erase(place); });
  if (co_await catchUp(version, patience))
    co_await pool.until(
        [&] {
          return query->isFinished || isImpatient || sent > version ||
                 currentState == State::GaveUp;
        },
        longestWait);
  co_return std::move(query->reply);
}

} // namespace mlird
