#pragma once

#include "engine/api/Question.h"
#include "worker/Job.h"

namespace mlird {

/// Has each question answered by a process of its own, and remembers the replies for all documents.
class Oracle {
public:
  explicit Oracle(worker::Pool &pool) : pool(pool) {}

  /// The encoded reply; empty if the worker crashed or hung. It fails only for a limit of the
  /// machine. Unless it `isUrgent`, it waits for a free core, and is never asked if it is cancelled
  /// before that. Once asked it goes on, so that the reply is there next time.
  worker::Job<std::string> ask(engine::Question question, bool isUrgent = false);

private:
  struct Entry {
    std::optional<worker::Result<std::string>> reply;
    Task<> job;
  };
  Task<> answer(engine::Question question, Entry &entry);

  worker::Pool &pool;
  std::map<engine::Question, std::shared_ptr<Entry>> entries;
  unsigned running = 0;
};

} // namespace mlird
