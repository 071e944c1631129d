#include "index/Service.h"

#include "index/Emitters.h"
#include "index/Questions.h"
#include "platform/Process.h"

namespace mlird::index {
namespace {

struct State {
  const Store &current() {
    if (store->refresh()) {
      emitters.reset();
      strings.reset();
    }
    return *store;
  }

  std::optional<Store> store;
  /// Each takes a look at all of the C++, so it is kept until a file changes.
  std::optional<Emitters> emitters;
  std::optional<Strings> strings;
};

} // namespace

void serve(worker::Router &router) {
  auto state = std::make_shared<State>();
  router.on<Open>([state](const Open &workspace) {
    platform::runInBackground();
    state->store.emplace(workspace);
  });
  router.on<Refresh>([state](const Refresh &) {
    return Size{static_cast<uint32_t>(state->current().files().size())};
  });
  router.on<FindUses>(
      [state](const FindUses &question) { return findUses(state->current(), question); });
  router.on<FindUnused>(
      [state](const FindUnused &question) { return findUnused(state->current(), question); });
  router.on<FindClass>(
      [state](const FindClass &question) { return findClass(state->current(), question); });
  router.on<FindExamples>(
      [state](const FindExamples &question) { return findExamples(state->current(), question); });
  router.on<FindEmitter>([state](const FindEmitter &question) {
    const Store &store = state->current();
    return (state->emitters ? *state->emitters : state->emitters.emplace(store)).find(question);
  });
  router.on<ListStrings>([state](const ListStrings &) {
    const Store &store = state->current();
    return state->strings ? *state->strings : state->strings.emplace(listStrings(store));
  });
}

} // namespace mlird::index
