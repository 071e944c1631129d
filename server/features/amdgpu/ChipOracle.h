#pragma once

#include "features/Job.h"

#include <list>

namespace mlird::features {

/// Asks the compiler about chips, each question in a process of its own, and remembers the answers.
class ChipOracle {
public:
  /// Somebody's questions. Those that are withdrawn before their turn are never asked.
  class Client {
  public:
    /// `onAnswer` is called from the pool, after any answer.
    Client(ChipOracle &oracle, std::function<void()> onAnswer);
    ~Client() { oracle.clients.remove(this); }
    Client(const Client &) = delete;

    /// Replaces its questions, and puts them first.
    void ask(std::vector<amdgpu::Question> wanted);
    llvm::ArrayRef<amdgpu::Question> questions() const { return open; }

  private:
    friend class ChipOracle;
    ChipOracle &oracle;
    std::function<void()> onAnswer;
    std::vector<amdgpu::Question> open;
  };

  explicit ChipOracle(worker::Pool &pool) : pool(pool) {}

  /// Null if it is not known yet. It lasts until the pool runs again.
  const amdgpu::Answer *find(const amdgpu::Question &question) const;
  /// The same, after a wait. The compiler goes on if that was too short.
  const amdgpu::Answer *await(const amdgpu::Question &question, worker::milliseconds limit);

private:
  void startJobs();
  void start(const amdgpu::Question &question);

  worker::Pool &pool;
  std::list<Client *> clients;
  std::map<amdgpu::Question, amdgpu::Answer> answers;
  std::map<amdgpu::Question, Job> running;
};

} // namespace mlird::features
