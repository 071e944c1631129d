#pragma once

#include "engine/api/Messages.h"
#include "text/Text.h"
#include "worker/Worker.h"

namespace mlird {

/// Keeps a worker in step with a text, and takes requests about the text to it. The worker has one
/// message at a time. If it dies, another is sent the whole text, and nothing is lost.
class EngineLink {
public:
  enum class State : uint8_t {
    /// It has not been given a text, as while the project is loading.
    Unopened,
    /// The worker has been sent the text or edits, and owes a verdict.
    Analysing,
    /// The worker owes the reply to a request.
    Answering,
    Idle,
    /// No worker gets through this text. The verdict says so, and the next edit tries again.
    GaveUp,
  };
  /// Counts the texts that it has been told of: each edit and each opening makes a new one.
  using Version = uint64_t;

  /// `onVerdict` is called from the main loop when the verdict has caught up with the text, and
  /// told whether it is news. It must not destroy or open the link.
  EngineLink(worker::Pool &pool, std::function<const Text &()> currentText,
             std::function<std::vector<Edit>()> wakings, std::function<void(bool isNews)> onVerdict)
      : pool(pool), currentText(std::move(currentText)), wakings(std::move(wakings)),
        onVerdict(std::move(onVerdict)) {}

  /// Starts over. `setup` is an encoded `engine::Setup`.
  void open(std::string setup, StringRef text, bool mayKeepWorker);
  /// The worker is sent edits from the main loop, so those that come together go together.
  void noteEdit(Edit edit);
  /// Passes on the reply to one of the verdict's questions.
  void learn(engine::Question question, std::string answer);

  State state() const { return currentState; }
  Version version() const { return sent + unsent.size(); }
  /// Whether the verdict is that of the latest version.
  bool isCurrent() const { return currentState != State::Unopened && judged == version(); }
  /// Whether it has also been given all that it was to `learn`.
  bool isSettled() const {
    return isCurrent() && answers.empty() && currentState != State::Analysing;
  }
  const engine::Verdict &verdict() const { return lastVerdict; }

  /// Waits until a version has been judged, but only as long as an answer to the user can.
  Task<bool> catchUp(Version version, worker::milliseconds patience);
  /// Has the worker answer an encoded request while it has that version. Later edits wait their
  /// turn. Nothing if that takes too long, or the worker is past the version.
  Task<std::optional<std::string>> ask(Version version, std::string request,
                                       worker::milliseconds patience);
  /// Until this is called with false, `catchUp` and `ask` give up at once.
  void setImpatient(bool impatient) { isImpatient = impatient; }

private:
  struct Query {
    Version version;
    std::string request;
    bool isSent = false, isFinished = false;
    std::optional<std::string> reply;
  };

  Task<> serve();
  void sendText(StringRef text);
  void resend();
  std::shared_ptr<Query> nextQuery() const;
  Version nextVersion() const;
  bool hasWork() const;
  void startWork();
  void conclude(engine::Verdict verdict);
  void recover(const worker::Failure &failure);

  worker::Pool &pool;
  std::function<const Text &()> currentText;
  /// See `Tree::wakings`.
  std::function<std::vector<Edit>()> wakings;
  std::function<void(bool)> onVerdict;
  std::string setup;
  State currentState = State::Unopened;
  std::unique_ptr<worker::Worker> process;
  /// How many workers have died on the latest version.
  unsigned deaths = 0;

  /// The versions that the worker was last sent, that it last judged, and that was last announced.
  Version sent = 0, judged = 0, announced = 0;
  worker::Clock::time_point sentAt;
  std::deque<Edit> unsent;
  decltype(engine::Update::answers) answers;
  engine::Verdict lastVerdict;

  /// Each is here for as long as somebody waits for it.
  std::list<std::shared_ptr<Query>> queries;
  std::shared_ptr<Query> beingAnswered;
  bool isImpatient = false;
  Task<> serving;
};

} // namespace mlird
