// The requests about AMD chips and lanes.

#include "features/amdgpu/Amdgpu.h"
#include "lsp/Workspace.h"

namespace mlird::lsp {
namespace {

json lanes(OpenDocument &open, Offset offset, const json &params) {
  json size = params.value("waveSize", json());
  if (!size.is_null() && size != 32 && size != 64)
    throw RequestError{ErrorCode::InvalidParams, "waveSize must be 32 or 64"};
  std::optional<features::Lanes> found =
      features::lanesAt(*open.document, offset, size.is_null() ? 0 : size.get<unsigned>());
  if (!found)
    return nullptr;
  json out{{"op", found->op->opName().str()},
           {"range", open.toJson(found->op->range())},
           {"waveSize", found->map.lanes.size()},
           {"summary", found->map.summary},
           {"group", found->map.group}};
  for (const amdgpu::Lane &lane : found->map.lanes) {
    constexpr std::array names{"old", "zero", "undefined"};
    out["sources"].push_back(orNull(lane.source));
    out["otherwise"].push_back(lane.source ? json() : json(names[size_t(lane.otherwise)]));
  }
  return out;
}

json chip(OpenDocument &open, const json &params) {
  constexpr std::array origins{"", "target", "editor", "project"};
  bool hasPosition = !params.value("position", json()).is_null();
  features::ChipChoice choice =
      features::chipAt(*open.document, hasPosition ? open.offsetOf(params["position"]) : 0);
  json out{{"chip", choice.origin ? json(choice.target) : json()},
           {"origin", choice.origin ? json(origins[choice.origin]) : json()}};
  for (StringRef name : amdgpu::knownChips())
    out["chips"].push_back(name.str());
  return out;
}

} // namespace

void addAmdgpu(Workspace &workspace) {
  workspace.onPositionRequest("mlird/lanes", lanes);
  workspace.onDocumentRequest("mlird/chip", chip);
}

} // namespace mlird::lsp
