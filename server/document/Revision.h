#pragma once

#include "document/Document.h"

namespace mlird {

/// A snapshot, with the means to ask MLIR about that very text. It stays valid whatever happens to
/// its document. Each wait is brief: a feature does without what the engine cannot tell in time.
class Revision {
public:
  explicit Revision(Document &document)
      : document(document.shared_from_this()), held(document.latest),
        version(document.link.version()) {}
  /// For an excerpt of the document, of which the engine knows nothing.
  Revision(Document &document, std::shared_ptr<const Snapshot> excerpt)
      : document(document.shared_from_this()), held(std::move(excerpt)) {}

  const Snapshot &snapshot() const { return *held; }
  /// While anyone holds it, an edit has to copy it.
  std::shared_ptr<const Snapshot> share() const { return held; }
  Toolkit &toolkit() const { return document->toolkit; }

  /// The document, if it is settled and still has this text; else null.
  const Document *settled() const {
    return document->isSettled() && document->link.version() == version ? document.get() : nullptr;
  }
  /// What the project's compiler has said so far, if the document still has this text; else null.
  const CompilerVerdict *compilerVerdict() const {
    return document->link.version() == version ? document->compilerVerdict() : nullptr;
  }
  /// The settled document, after a wait for the verdict.
  Task<const Document *> settle() const;

  /// The worker's reply; an empty one if it is busy for too long.
  template <typename Request>
  Task<typename Request::Reply> ask(const Request &request) const {
    return decoded<typename Request::Reply>(
        document->link.ask(version, worker::encodeRequest(request), patience()));
  }
  /// What MLIR knows of the value that is named at each offset.
  Task<std::vector<engine::ValueFacts>> inspect(engine::Inspect request) const;
  /// Only their types.
  Task<std::vector<engine::ValueFacts>> inspect(std::vector<Offset> offsets) const {
    return inspect(engine::Inspect{std::move(offsets)});
  }

  /// Lets go of the snapshot and the document. Nothing else may be called afterwards.
  void release() {
    held.reset();
    document.reset();
  }

private:
  worker::milliseconds patience() const {
    return worker::milliseconds(version == 0 ? 0 : held->isLarge() ? 5 : 1000);
  }

  template <typename Reply>
  static Task<Reply> decoded(Task<std::optional<std::string>> asked) {
    std::optional<std::string> bytes = co_await asked;
    co_return (bytes ? worker::decode<Reply>(*bytes) : std::nullopt).value_or(Reply());
  }

  std::shared_ptr<Document> document;
  std::shared_ptr<const Snapshot> held;
  /// 0 for an excerpt.
  EngineLink::Version version = 0;
};

} // namespace mlird
