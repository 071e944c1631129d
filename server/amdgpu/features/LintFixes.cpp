#include "amdgpu/features/LintFixes.h"

#include "features/docs/WrittenAttribute.h"
#include "syntax/OpText.h"

namespace mlird::amdgpu {
namespace {

using features::Fix, features::Fixes, features::Flaw;
using enum syntax::TokenKind;

Task<Fixes> useOperand(const Flaw &flaw) {
  const Text &text = flaw.snapshot.text();
  Item &op = *flaw.item;
  auto operand =
      llvm::find_if(llvm::reverse(op.refs), [](const Ref &ref) { return ref.isValue(); });
  auto withNumber = [&](Range name) {
    Token next = syntax::Lexer(text, {name.end, text.lineAround(name.end).end}).next();
    return next.is(Hash) && next.begin == name.end ? name.joinedWith(next.range()) : name;
  };
  std::string name = text.slice(withNumber(op.rangeOf(*operand)));
  Range removal = op.range(),
        lines = text.lineAround(removal.begin).joinedWith(text.lineAround(removal.end));
  if (StringRef(text.slice(lines)).trim().size() == removal.size())
    removal = {lines.begin, text.lineRange(text.lineOf(lines.end) + 1).begin};
  Fix fix{"Use " + name + " directly", {{removal, ""}}};
  for (const Ref &result : op.results())
    for (Occurrence use : syntax::findOccurrences({&op, &result}))
      if (use.item != &op)
        fix.edits.push_back({withNumber(use.range()), name});
  co_return Fixes{fix};
}

Fixes addFlag(const Snapshot &snapshot, const Item &op, StringRef flag) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  // The matrix ops have their dictionary before `blgp`, or else before their types.
  auto place = llvm::find_if(
      tokens, [](const Token &token) { return token.is(LBrace, Colon) || token.isWord("blgp"); });
  if (place == tokens.end())
    return {};
  Edit edit = !place->is(LBrace) ? Edit{{place->begin, place->begin}, ("{" + flag + "} ").str()}
                                 : Edit{{place->end(), place->end()},
                                        (flag + ((place + 1)->is(RBrace) ? "" : ", ")).str()};
  return {{("Add " + flag).str(), {edit}}};
}

Task<Fixes> mendAttribute(const Flaw &flaw) {
  using Remedy = payload::Attribute::Remedy;
  const auto &[name, remedy, value] = std::get<payload::Attribute>(flaw.problem.payload);
  if (remedy == Remedy::Add)
    co_return addFlag(flaw.snapshot, *flaw.item, name);
  auto written = features::findAttribute(flaw.snapshot, *flaw.item, name);
  if (!written || remedy == Remedy::None)
    co_return {};
  if (remedy == Remedy::Remove)
    co_return Fixes{{"Remove " + name, {{written->removal, ""}}}};
  co_return Fixes{{"Change to " + value, {{written->value, value}}}};
}

} // namespace

std::vector<features::Fixer> lintFixers() {
  using enum Code;
  return {
      {{AmdgpuIdentity}, useOperand},
      {{AmdgpuMaskRange, AmdgpuFieldRange, AmdgpuArgumentKind, AmdgpuNoEffect, AmdgpuHardwareUse},
       mendAttribute}};
}

} // namespace mlird::amdgpu
