// Semantic tokens: of a range, of a whole document, or as a change to those that the client has.

#include "features/SemanticTokens.h"
#include "lsp/Handlers.h"
#include "lsp/answers/Reading.h"

namespace mlird::lsp {
namespace {

/// Other messages get a turn after each so many bytes.
constexpr Offset sliceBytes = 64 << 10;
constexpr size_t numbersPerToken = 5;

struct Tokens {
  std::vector<uint32_t> data;
  std::optional<std::string> resultId;
};
MLIRD_SENT(Tokens, data, resultId)

struct TokensEdit {
  size_t start, deleteCount;
  std::vector<uint32_t> data;
};
MLIRD_SENT(TokensEdit, start, deleteCount, data)

struct TokensParams : protocol::DocumentParams {
  std::optional<std::string> previousResultId;
};
MLIRD_RECEIVED(TokensParams, textDocument, previousResultId)

Tokens tokensInRange(const View &view, const protocol::RangeParams &params) {
  TokenEncoder encoder;
  for (const features::SemanticToken &token :
       features::semanticTokens(view.snapshot(), view.rangeOf(params.range)))
    encoder.add(view, token);
  return {std::move(encoder.data)};
}

TokensEdit difference(ArrayRef<uint32_t> old, ArrayRef<uint32_t> now) {
  size_t head = llvm::alignDown(std::ranges::mismatch(old, now).in1 - old.begin(), numbersPerToken);
  size_t tail = llvm::alignDown(
      std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
          old.rbegin(),
      numbersPerToken);
  return {head, old.size() - head - tail, now.drop_front(head).drop_back(tail)};
}

class Colours {
public:
  explicit Colours(Workspace &workspace) : workspace(workspace) {}

  Task<json> findAll(TokensParams params) {
    TokenEncoder encoder;
    bool isMore = addSlice(encoder, co_await workspace.viewAtPause(params.textDocument), 0);
    for (Offset begin = sliceBytes; isMore; begin += sliceBytes)
      isMore = addSlice(
          encoder, co_await workspace.viewAtPause(params.textDocument, worker::milliseconds(0)),
          begin);
    Tokens &latest = sent[params.textDocument.uri];
    Tokens old = std::exchange(latest, {std::move(encoder.data), std::to_string(++results)});
    if (!old.resultId || old.resultId != params.previousResultId)
      co_return co_await workspace.answerAside(params.textDocument,
                                               [&](const View &) { return json(latest); });
    co_return json{{"resultId", *latest.resultId},
                   {"edits", std::array{difference(old.data, latest.data)}}};
  }

  void forget(const OpenDocument &open) { sent.erase(open.uri); }

private:
  /// False if it was the last.
  static bool addSlice(TokenEncoder &encoder, const View &view, Offset begin) {
    Offset end = std::min(begin + sliceBytes, view.text.size());
    for (const features::SemanticToken &token :
         features::semanticTokens(view.snapshot(), {begin, end}))
      if (token.range.begin >= begin && token.range.begin < end)
        encoder.add(view, token);
    return end < view.text.size();
  }

  Workspace &workspace;
  std::map<std::string, Tokens> sent;
  uint64_t results = 0;
};

} // namespace

void addColours(Workspace &workspace) {
  workspace.capabilities["semanticTokensProvider"] = {
      {"legend", TokenEncoder::legend()}, {"full", {{"delta", true}}}, {"range", true}};
  workspace.onSyntaxRequest<protocol::RangeParams>("textDocument/semanticTokens/range",
                                                   tokensInRange);
  auto colours = std::make_shared<Colours>(workspace);
  for (const char *method :
       {"textDocument/semanticTokens/full", "textDocument/semanticTokens/full/delta"})
    workspace.connection.onRequest<TokensParams>(method,
                                                 std::bind_front(&Colours::findAll, colours));
  workspace.closeListeners.emplace_back(std::bind_front(&Colours::forget, colours));
}

} // namespace mlird::lsp
