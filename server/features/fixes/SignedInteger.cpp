#include "features/fixes/Fixers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

class Retyper {
public:
  Retyper(const Snapshot &snapshot, StringRef from)
      : snapshot(snapshot), from(from), to(from.drop_front().str()) {}

  /// Changes the type throughout the function, and in those that it shares a signature with.
  Fix retypeEverywhere(Item &op) {
    llvm::SetVector<Item *> scopes;
    scopes.insert(&scopeOf(op));
    std::vector<Edit> edits;
    for (size_t index = 0; index < scopes.size(); ++index) {
      Item &scope = *scopes[index];
      retype(scope.range(), edits);
      if (scope.symbol() && showsType(scope))
        for (Occurrence use : syntax::findOccurrences({&scope, scope.symbol()}))
          scopes.insert(&scopeOf(*use.item));
      scope.walk([&](Item &item) {
        for (const Ref &ref : item.refs)
          if (Occurrence used = ref.isValue() ? Occurrence() : syntax::resolve({&item, &ref});
              used && used.item->kind != ItemKind::Label && showsType(*used.item))
            scopes.insert(&scopeOf(*used.item));
        return true;
      });
    }
    std::ranges::sort(edits, {}, &Edit::range);
    edits.erase(std::ranges::unique(edits, {}, &Edit::range).begin(), edits.end());
    return {("Change " + from + " to " + to).str(), edits, Fix::Standing::Guess};
  }

  /// Changes the type in the op alone, with casts on either side.
  Task<Fix> castAround(const Revision &revision, Item &op) {
    const Text &text = snapshot.text();
    std::string lineBreak = (text.lineBreak() + text.indentAt(op.begin())).str();
    std::vector<Offset> offsets;
    auto values = llvm::make_filter_range(op.refs, [](const Ref &ref) { return ref.isValue(); });
    for (const Ref &ref : values)
      offsets.push_back(op.rangeOf(ref).begin);
    Edit before{{op.begin(), op.begin()}}, after{{op.range().end, op.range().end}};
    std::vector<Edit> edits;
    llvm::SmallPtrSet<syntax::Name, 4> cast;
    std::vector<engine::ValueFacts> known = co_await revision.inspect(offsets);
    for (auto [ref, facts] : llvm::zip(values, known)) {
      std::string type = facts.types.size() == 1 ? facts.types.front() : "", signless = type;
      if (size_t at = signless.find(from); at != std::string::npos)
        signless.replace(at, from.size(), to);
      if (signless == type)
        continue;
      std::string name = freshName(ref.str()), own = ref.str().str();
      edits.push_back({op.rangeOf(ref), name});
      if (ref.kind == RefKind::Result)
        after.text += lineBreak + own + " = builtin.unrealized_conversion_cast " + name + " : " +
                      signless + " to " + type;
      else if (cast.insert(ref.name).second)
        before.text += name + " = builtin.unrealized_conversion_cast " + own + " : " + type +
                       " to " + signless + lineBreak;
    }
    edits.insert(edits.begin(), before);
    retype(op.range(), edits);
    edits.push_back(after);
    co_return Fix{("Cast " + from + " to " + to + " around this op").str(), edits,
                  Fix::Standing::Guess};
  }

private:
  static Item &scopeOf(Item &item) {
    Item *scope = &item;
    while (!scope->symbol() && scope->parent()->kind != ItemKind::Root)
      scope = scope->parent();
    // Outside any function, values pass between the ops at the top.
    return scope->symbol() || scope->kind == ItemKind::Alias ? *scope : *scope->parent();
  }

  std::string freshName(StringRef value) const {
    std::string name =
        ((llvm::isDigit(value[1]) ? "%v" : "%") + value.drop_front() + "_" + to).str();
    while (snapshot.tree().names().find(name))
      name += "_";
    return name;
  }

  void retype(Range range, std::vector<Edit> &edits) const {
    syntax::Lexer lexer(snapshot.text(), range);
    for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
      StringRef dimensions = token.text;
      if (token.is(TokenKind::Word) && dimensions.consume_back(from) &&
          dimensions.ltrim("x0123456789").empty())
        edits.push_back({{static_cast<Offset>(token.end() - from.size()), token.end()}, to});
    }
  }

  bool showsType(const Item &item) const {
    std::vector<Edit> edits;
    retype(item.ownRanges().front(), edits);
    return !edits.empty() || item.firstRef(RefKind::Alias);
  }

  const Snapshot &snapshot;
  StringRef from;
  std::string to;
};

} // namespace

Task<Fixes> fixSignedInteger(const Flaw &flaw) {
  Retyper retyper(flaw.snapshot, std::get<payload::SignedType>(flaw.problem.payload).type);
  Fixes fixes{retyper.retypeEverywhere(*flaw.item)};
  fixes.push_back(co_await retyper.castAround(flaw.revision, *flaw.item));
  co_return fixes;
}

} // namespace mlird::features
