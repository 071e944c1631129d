#include "app/Addons.h"

#include "amdgpu/engine/Engine.h"
#include "amdgpu/features/Amdgpu.h"
#include "amdgpu/lsp/Requests.h"
#include "dialect/amdgpu/Targets.h"
#include "engine/Service.h"
#include "engine/analysis/checkers/Checkers.h"
#include "engine/review/Review.h"
#include "index/Service.h"
#include "tablegen/engine/Service.h"
#include "tablegen/lsp/Requests.h"

namespace mlird {

const engine::Addons &engineAddons() {
  static const engine::Addons addons{
      .checkers = {engine::makeAttributeSpellingChecker, engine::makeUnusedResultChecker,
                   amdgpu::makeChipChecker},
      .reviewers = {engine::reviewBounds, engine::reviewLifetimes, engine::reviewArithmetic,
                    engine::reviewUnwritten, engine::reviewNames, engine::reviewBarriers,
                    amdgpu::reviewWorkgroupMemory},
      .assemble = amdgpu::compileToAssembly,
      .waveSizeAt = amdgpu::waveSizeAt,
      .laneSourcesOf = amdgpu::laneSourcesOf};
  return addons;
}

const features::Addons &featureAddons() {
  static const features::Addons addons = [] {
    features::Addons all;
    amdgpu::addFeatures(all);
    return all;
  }();
  return addons;
}

decltype(project::Host::settingsChecks) settingsChecks() { return {amdgpu::checkChipSetting}; }

decltype(lsp::ServerOptions::moreHandlers) moreHandlers() {
  return {amdgpu::addRequests, tablegen::addRequests};
}

void serveEngine(const engine::Environment &environment, worker::Router &router) {
  // It lasts as long as the worker, which ends without unwinding.
  auto &service = *new engine::Service(environment, router);
  index::serve(router);
  tablegen::serve(environment, router);
  router.on<amdgpu::InspectOp>([&service](const amdgpu::InspectOp &op) {
    return amdgpu::inspectOp(service.analysis().stateAt(op.offset), op);
  });
  router.on<amdgpu::AskCompiler>([&environment](const amdgpu::AskCompiler &request) {
    return amdgpu::askCompiler(environment, request.question);
  });
}

} // namespace mlird
