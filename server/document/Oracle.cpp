#include "document/Oracle.h"

#include "llvm/Support/Threading.h"

namespace mlird {
namespace {

constexpr std::chrono::seconds timeLimit(60);
constexpr size_t maxEntries = 20000;

} // namespace

worker::Job<std::string> Oracle::ask(engine::Question question, bool isUrgent) {
  static const unsigned cores = llvm::hardware_concurrency().compute_thread_count();
  if (!isUrgent && !entries.contains(question))
    co_await pool.until([this] { return running < cores; });
  if (entries.size() >= maxEntries)
    std::erase_if(entries, [](const auto &entry) { return entry.second->reply.has_value(); });

  std::shared_ptr<Entry> &known = entries[question];
  if (!known || (known->reply && !*known->reply)) {
    known = std::make_shared<Entry>();
    known->job = answer(question, *known);
  }
  std::shared_ptr<Entry> entry = known;
  co_await pool.until([&] { return entry->reply.has_value(); });
  co_return *entry->reply;
}

Task<> Oracle::answer(engine::Question question, Entry &entry) {
  ++running;
  std::vector<std::string> requests{std::move(question)};
  worker::Result<std::string> reply =
      co_await worker::startJob(pool, std::move(requests), timeLimit);
  --running;
  entry.reply =
      reply || reply.failure().kind == worker::Failure::Shortage ? std::move(reply) : std::string();
}

} // namespace mlird
