#include "amdgpu/lsp/Requests.h"

#include "amdgpu/features/Amdgpu.h"
#include "dialect/amdgpu/Chips.h"
#include "lsp/Workspace.h"

namespace mlird::amdgpu {
namespace {

namespace protocol = lsp::protocol;

struct LanesParams : protocol::PositionParams {
  std::optional<double> waveSize;
};
MLIRD_RECEIVED(LanesParams, textDocument, position, waveSize)

struct LanesResult {
  std::string op;
  protocol::Range range;
  size_t waveSize;
  std::string summary;
  unsigned group;
  std::vector<std::optional<unsigned>> sources;
  std::vector<std::optional<std::string>> otherwise;
};
MLIRD_SENT(LanesResult, op, range, waveSize, summary, group, sources, otherwise)

const char *nameOf(Otherwise otherwise) {
  return otherwise == Otherwise::Old ? "old" : otherwise == Otherwise::Zero ? "zero" : "undefined";
}

Task<std::optional<LanesResult>> lanes(const lsp::View &view, const LanesParams &params) {
  if (params.waveSize && params.waveSize != 32 && params.waveSize != 64)
    throw lsp::RequestError{lsp::ErrorCode::InvalidParams, "waveSize must be 32 or 64"};
  std::optional<Lanes> found = co_await lanesAt(view.revision, view.offsetOf(params.position),
                                                static_cast<unsigned>(params.waveSize.value_or(0)));
  if (!found)
    co_return std::nullopt;
  LanesResult out{found->op->opName().str(), view.toLsp(found->op->range()),
                  found->map.lanes.size(), found->map.summary, found->map.group};
  for (const Lane &lane : found->map.lanes) {
    out.sources.push_back(lane.source);
    out.otherwise.push_back(protocol::ifAny(lane.source ? "" : nameOf(lane.otherwise)));
  }
  co_return out;
}

struct ChipParams {
  protocol::DocumentId textDocument;
  std::optional<protocol::Position> position;
};
MLIRD_RECEIVED(ChipParams, textDocument, position)

struct ChipResult {
  lsp::OrNull<std::string> chip, origin;
  std::vector<std::string> chips;
};
MLIRD_SENT(ChipResult, chip, origin, chips)

Task<ChipResult> chip(const lsp::View &view, const ChipParams &params) {
  ChipChoice choice =
      co_await chipAt(view.revision, params.position ? view.offsetOf(*params.position) : 0);
  ChipResult out{.chips = {knownChips().begin(), knownChips().end()}};
  for (StringRef family : genericChips())
    out.chips.emplace_back(family);
  if (choice.origin != ChipChoice::None) {
    out.chip.value = choice.target;
    out.origin.value = choice.origin == ChipChoice::Target   ? "target"
                       : choice.origin == ChipChoice::Editor ? "editor"
                                                             : "project";
  }
  co_return out;
}

} // namespace

void addRequests(lsp::Workspace &workspace) {
  workspace.onDocumentRequest<LanesParams>("mlird/lanes", lanes);
  workspace.onDocumentRequest<ChipParams>("mlird/chip", chip);
}

} // namespace mlird::amdgpu
