#include "document/Revision.h"

namespace mlird {

/// Of all the values that the name at an offset stands for.
static std::vector<std::string> typesByCompiler(const CompilerVerdict &verdict,
                                                const syntax::Tree &tree, Offset offset) {
  Occurrence named = syntax::occurrenceAt(tree, offset);
  Occurrence definition = named && named.ref->isValue() ? syntax::resolve(named) : Occurrence();
  if (!definition)
    return {};
  bool isResult = definition.ref->kind == RefKind::Result;
  const engine::Understood *understood =
      verdict.understoodAt((isResult ? definition.item->nameRange() : definition.range()).begin);
  if (!understood || !isResult)
    return understood ? understood->types : std::vector<std::string>();
  ArrayRef<std::string> all = understood->types;
  return all.drop_front(std::min<size_t>(syntax::resultNumberOf(definition, Ref{}), all.size()))
      .take_front(std::max(definition.ref->number, 1U));
}

Task<const Document *> Revision::settle() const {
  co_await document->link.catchUp(version, patience());
  co_return settled();
}

Task<std::vector<engine::ValueFacts>> Revision::inspect(engine::Inspect request) const {
  engine::Values values;
  if (!request.offsets.empty())
    values = co_await ask(request);
  values.facts.resize(request.offsets.size());
  for (auto [offset, facts] : llvm::zip(request.offsets, values.facts))
    if (compilerVerdict() && (facts.types.empty() || llvm::is_contained(facts.types, "?")))
      if (std::vector<std::string> types =
              typesByCompiler(*compilerVerdict(), held->tree(), offset);
          !types.empty())
        facts.types = std::move(types);
  co_return std::move(values.facts);
}

} // namespace mlird
