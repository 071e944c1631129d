#include "document/Revision.h"

namespace mlird {

Task<const Document *> Revision::settle() const {
  co_await document->link.catchUp(version, patience());
  co_return settled();
}

Task<std::vector<engine::ValueFacts>> Revision::inspect(engine::Inspect request) const {
  engine::Values values;
  if (!request.offsets.empty())
    values = co_await ask(request);
  values.facts.resize(request.offsets.size());
  co_return std::move(values.facts);
}

} // namespace mlird
