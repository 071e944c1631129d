#include "features/amdgpu/ChipOracle.h"

#include "llvm/Support/Threading.h"

namespace mlird::features {
namespace {

constexpr std::chrono::seconds timeLimit(60);
constexpr size_t maxAnswers = 20000;

} // namespace

ChipOracle::Client::Client(ChipOracle &oracle, std::function<void()> onAnswer)
    : oracle(oracle), onAnswer(std::move(onAnswer)) {}

void ChipOracle::Client::ask(std::vector<amdgpu::Question> wanted) {
  open = std::move(wanted);
  oracle.clients.remove(this);
  if (open.empty())
    return;
  oracle.clients.push_front(this);
  oracle.startJobs();
}

const amdgpu::Answer *ChipOracle::find(const amdgpu::Question &question) const {
  auto found = answers.find(question);
  return found == answers.end() ? nullptr : &found->second;
}

const amdgpu::Answer *ChipOracle::await(const amdgpu::Question &question,
                                        worker::milliseconds limit) {
  start(question);
  pool.runUntil([&] { return find(question); }, limit);
  return find(question);
}

void ChipOracle::startJobs() {
  static const size_t cores = llvm::hardware_concurrency().compute_thread_count();
  for (Client *client : clients)
    for (const amdgpu::Question &question : client->open)
      if (running.size() < cores)
        start(question);
}

void ChipOracle::start(const amdgpu::Question &question) {
  if (find(question) || running.contains(question))
    return;
  running.try_emplace(question, pool, engine::Request(question), timeLimit,
                      [this, question](Job::Result result) {
                        if (answers.size() >= maxAnswers)
                          answers.clear();
                        // With no reply there is nothing to hold against the op.
                        auto *answer = replyIn<amdgpu::Answer>(result);
                        answers[question] = answer ? std::move(*answer) : amdgpu::Answer();
                        running.erase(question);
                        for (Client *client : std::list(clients))
                          if (llvm::count(clients, client) > 0)
                            client->onAnswer();
                        startJobs();
                      });
}

} // namespace mlird::features
