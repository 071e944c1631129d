#include "engine/compiler/Inquiry.h"

#include "engine/compiler/Complaints.h"
#include "problem/Wording.h"
#include "syntax/Scopes.h"
#include "llvm/ADT/MapVector.h"

namespace mlird::engine::compiler {
namespace {

using syntax::Item, syntax::ItemKind, syntax::Ref, syntax::RefKind;

/// A block's label has no stand-in of its own.
const Item *replaceableAt(const syntax::Tree &tree, Offset offset) {
  const Item *item = tree.itemAt(offset);
  if (item && item->kind == ItemKind::Label)
    item = item->parent();
  return item && item->kind != ItemKind::Root ? item : nullptr;
}

/// Whether a complaint is at an op's own location, as a verifier's is. A parser may set that to the
/// token after the name.
bool isAtOp(const Text &text, const Item &op, const Problem &error) {
  syntax::Token after = syntax::Lexer(text, {op.nameRange().end, op.range().end}).next();
  return error.range.begin == op.nameRange().begin ||
         (error.range.begin == after.begin && after.opens());
}

bool uses(const Item &user, const Item &producer) {
  return llvm::any_of(user.refs, [&](const Ref &use) {
    return use.kind == RefKind::Value &&
           syntax::resolve({const_cast<Item *>(&user), &use}).item == &producer;
  });
}

/// Whether an op, or one inside it, may define a symbol that a complaint about `user` is about. Of
/// an op with no record, the tree does not know that.
bool mayDefineSymbolFor(const Item &op, const Item &user, const Problem &error) {
  bool may = false;
  op.walk([&](const Item &inner) {
    const Ref *symbol =
        inner.symbol() || inner.traits().known ? inner.symbol() : inner.firstRef(RefKind::Symbol);
    if (symbol && (symbol == inner.symbol() || !syntax::findSymbol(symbol->name, inner)))
      may |= StringRef(error.message).contains(symbol->str().drop_front()) ||
             llvm::is_contained(llvm::map_range(user.refs, std::mem_fn(&Ref::name)), symbol->name);
    return !may;
  });
  return may;
}

} // namespace

Inquiry::Inquiry(const Judge::Part &part, syntax::Vocabulary vocabulary, bool mayLackDialects)
    : tree(part.text, std::move(vocabulary)), next(tree), stopsAtFirstError(part.stopsAtFirstError),
      mayLackDialects(mayLackDialects) {
  next.write();
}

Judged::Part Inquiry::result() const {
  return hasEnded ? found : Judged::Part{found.problems, {{0, tree.text().size()}}};
}

void Inquiry::giveUp(std::optional<Problem> reason) {
  if (reason)
    report(placed(std::move(*reason)));
  found.unjudged = {{0, tree.text().size()}};
  hasEnded = true;
}

Problem Inquiry::placed(Problem problem) const {
  auto place = [&](Range range) {
    if (range == nowhere)
      return syntax::Lexer(tree.text(), {0, tree.text().size()}).next().range();
    Offset begin = next.toSource(range.begin);
    return Range{begin, std::min(begin + range.size(), tree.text().size())};
  };
  problem.range = place(problem.range);
  for (Note &note : problem.notes)
    note.range = place(note.range);
  return problem;
}

void Inquiry::report(Problem problem) {
  if (!llvm::is_contained(found.problems, problem))
    found.problems.push_back(std::move(problem));
}

void Inquiry::holdBack(const Item &item) {
  found.unjudged.push_back(item.range());
  standIn(item);
}

void Inquiry::standIn(const Item &item) {
  if (!next.standIns.try_emplace(&item, tree.text(), item).second)
    return;
  for (const auto &region : item.regions)
    if (region->first())
      found.unjudged.push_back(region->range());
  // No stand-in can define a symbol or an alias, so their users go too, unless there is a namesake.
  for (const Ref &ref : item.refs) {
    if ((ref.kind != RefKind::SymbolDefinition && ref.kind != RefKind::AliasDefinition) ||
        item.region()->definitionsOf(ref.name).front() != &item)
      continue;
    for (syntax::Occurrence use : syntax::findOccurrences({const_cast<Item *>(&item), &ref}))
      if (use.ref->kind != ref.kind && use.ref->kind != RefKind::LocationAlias)
        holdBack(use.item->kind == ItemKind::Label ? *use.item->parent() : *use.item);
  }
}

/// Apart from its operands: a verifier may also look at the op's regions, symbols, users and
/// neighbours, and a parser may have needed the line that the tree took for another op.
bool Inquiry::mayFollowFromStandIn(const Item &item, const Problem &error) const {
  if ((item.doubtful && next.standIns.contains(item.previous)) ||
      (item.next && item.next->doubtful && next.standIns.contains(item.next)))
    return true;
  if (!isAtOp(tree.text(), item, error) || says(error.message, Phrase::OwnConstraint) ||
      says(error.message, Phrase::UnknownOp))
    return false;
  // Few verifiers look at those, and holding back all would lose one error in ten.
  bool isAboutOthers = says(error.message, Phrase::AboutOtherOps);
  return llvm::any_of(llvm::make_first_range(next.standIns), [&](const Item *other) {
    return item.range().covers(other->range()) || says(error.message, Phrase::BreaksIsolation) ||
           mayDefineSymbolFor(*other, item, error) ||
           (isAboutOthers && (other->region() == item.region() || uses(*other, item)));
  });
}

/// True if the error is about the type of a value that has, or now gets, a stand-in.
bool Inquiry::learnType(const Item &user, const Problem &error) {
  auto atUse = findPhrase(error.message, Phrase::UseConflictsWithType);
  syntax::Occurrence use = syntax::occurrenceAt(tree, error.range.begin + 1);
  syntax::Occurrence definition = atUse && use ? syntax::resolve(use) : syntax::Occurrence();
  if (!definition || definition.ref->kind != RefKind::Result)
    return false;
  Value value{definition.item, syntax::resultNumberOf(definition, *use.ref)};
  std::string wanted = atUse->front().str();
  if (!next.standIns.contains(value.first)) {
    // When a second use wants the same other type, the mistake is one, and at the definition.
    if (conflicts.emplace(value, wanted).second)
      return false;
    holdBack(*value.first);
  }
  std::vector<std::string> &types = next.standIns.at(value.first).types;
  if (value.second >= types.size())
    return false;
  auto [known, isNew] = corrections.try_emplace(value, types[value.second], error);
  auto &[guess, complaint] = known->second;
  if (isNew) {
    types[value.second] = wanted;
  } else if (const Item *corrector = replaceableAt(tree, complaint.range.begin);
             wanted == guess && corrector && !next.standIns.contains(corrector)) {
    // The op's own text and another use agree, so the use that corrected them is wrong.
    types[value.second] = guess;
    report(complaint);
    standIn(*corrector);
  } else {
    holdBack(user);
  }
  return true;
}

void Inquiry::hearOfStandIn(const Item &item, const Problem &error) {
  StandIn &standing = next.standIns.at(&item);
  // A use that stands above its definition has the type that counts.
  if (auto parts = error.notes.empty()
                       ? std::nullopt
                       : findPhrase(error.notes[0].message, Phrase::EarlierUseHasType);
      parts && standing.types.size() == 1 && standing.types[0] != parts->front() &&
      corrections.try_emplace({&item, 0}, standing.types[0], error).second) {
    standing.types[0] = parts->front();
    return;
  }
  const Item *before = item.previous;
  switch (setbacks[&item]++) {
  case 0:
    std::ranges::fill(standing.types, "none");
    break;
  case 1:
    // An op that is cut short reads on into the next.
    if (before && before->kind == ItemKind::Op && !next.standIns.contains(before) &&
        !says(error.message, Phrase::ValueRedefined)) {
      holdBack(*before);
      break;
    }
    ++setbacks[&item];
    [[fallthrough]];
  case 2:
    standing.isGone = true;
    for (const Ref &result : item.results())
      for (syntax::Occurrence use : syntax::findOccurrences({const_cast<Item *>(&item), &result}))
        if (use.item != &item)
          holdBack(*use.item);
    break;
  default:
    giveUp();
  }
}

void Inquiry::reportOrHoldBack(const Item &item, std::vector<Problem> errors) {
  const Problem &first = errors.front();
  if (first.code == Code::ToolFailure)
    return reportAndStandIn(item, std::move(errors));
  if (learnType(item, first))
    return;
  if (mayFollowFromStandIn(item, first) ||
      (mayLackDialects && tree.text().view(item.nameRange()).contains('.') &&
       says(first.message, Phrase::LacksPlugin)))
    return holdBack(item);
  if (isAtOp(tree.text(), item, first) && !next.standInsSeenBy(item).empty() &&
      !says(first.message, Phrase::OwnConstraint) && !says(first.message, Phrase::UnknownOp)) {
    witnesses.emplace_back(&item, std::move(errors));
    return;
  }
  reportAndStandIn(item, std::move(errors));
}

/// One mistake often has two errors: its cause, and that the op has failed for it.
void Inquiry::reportAndStandIn(const Item &item, std::vector<Problem> errors) {
  Problem first = errors.front();
  for (Problem &other : llvm::drop_begin(errors))
    if (other.range == first.range)
      first.notes.push_back({other.range, other.message});
    else
      report(std::move(other));
  if (isAtOp(tree.text(), item, first))
    first.range = item.nameRange();
  report(std::move(first));
  standIn(item);
}

/// True if the run was that for a witness, which then tells nothing else.
bool Inquiry::hearOfWitness(ArrayRef<Problem> errors) {
  if (witnesses.empty())
    return false;
  auto [item, complaints] = std::move(witnesses.back());
  witnesses.pop_back();
  bool isRepeated = llvm::any_of(errors, [&, &first = complaints.front()](const Problem &error) {
    return error.message == first.message && placed(error).range == first.range;
  });
  if (!isRepeated) {
    holdBack(*item);
    return true;
  }
  reportAndStandIn(*item, std::move(complaints));
  return true;
}

void Inquiry::keep(Understood understood) {
  understood.offset = next.toSource(understood.offset);
  if (const Item *op = understood.op.empty() ? nullptr : tree.itemAt(understood.offset + 1))
    understood.offset = op->nameRange().begin;
  // What an op's parser has added, such as a terminator, has the place of that op.
  if (found.understood.empty() || found.understood.back().offset < understood.offset)
    found.understood.push_back(std::move(understood));
}

void Inquiry::hear(std::vector<Problem> said, std::vector<Understood> understood) {
  std::vector<Problem> errors;
  for (Problem &problem : said)
    if (problem.isError())
      errors.push_back(std::move(problem));
    else if (witnesses.empty() && !next.standInAt(problem.range.begin))
      report(placed(std::move(problem)));
  if (hearOfWitness(errors)) {
    errors.clear();
  } else if (errors.empty() || stopsAtFirstError) {
    for (Problem &error : errors)
      report(placed(std::move(error)));
    for (Understood &each : understood)
      if (!next.standInAt(each.offset))
        keep(std::move(each));
    hasEnded = true;
    return;
  }

  llvm::MapVector<const Item *, std::vector<Problem>> byItem;
  for (const Problem &error : errors) {
    const Item *standing = next.standInAt(error.range.begin);
    Problem here = placed(error);
    const Item *item = error.range == nowhere ? nullptr : replaceableAt(tree, here.range.begin);
    if (standing) {
      hearOfStandIn(*standing, here);
      break;
    }
    if (std::optional<Range> location = next.dropLocationAt(error.range.begin)) {
      here.range = *location;
      // The alias that it names may be one that has been left out.
      if (llvm::all_of(llvm::make_first_range(next.standIns),
                       [](const Item *each) { return each->kind == ItemKind::Op; }))
        report(std::move(here));
    } else if (item && !next.standIns.contains(item) && tree.chunks().front()->repairs.empty()) {
      byItem[item].push_back(std::move(here));
    } else {
      // Where braces do not balance, the tree's ops are not those that the compiler sees.
      return giveUp(next.standIns.empty() ? std::optional(error) : std::nullopt);
    }
  }
  for (auto &[item, complaints] : byItem)
    reportOrHoldBack(*item, std::move(complaints));
  llvm::erase_if(witnesses, [&](const auto &each) { return next.standIns.contains(each.first); });
  next.write(witnesses.empty() ? nullptr : witnesses.back().first);
}

} // namespace mlird::engine::compiler
