#include "features/preview/Soundness.h"

#include "features/preview/Scope.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::features {
namespace {

using engine::Comparison;

constexpr uint32_t previewSeconds = 2;
/// After so long, the functions that are left are unknown.
constexpr std::chrono::seconds totalTime(30);

bool isPrivate(const Snapshot &snapshot, const Item &function) {
  Range head{function.begin(), function.rangeOf(*function.symbol()).begin};
  return llvm::any_of(syntax::tokenize(snapshot.text(), head), [](const Token &word) {
    return word.isWord("private") || word.isWord("nested") || word.isWord("internal");
  });
}

/// The private functions that others refer to. A pass may fit one to its callers.
llvm::StringSet<> findHelpers(const Snapshot &snapshot) {
  llvm::StringSet<> mentioned;
  snapshot.tree().walk([&](const Item &item) {
    for (const Ref &ref : item.refs)
      if (&ref != item.symbol() && ref.str().starts_with("@"))
        mentioned.insert(ref.str());
    return true;
  });
  llvm::StringSet<> helpers;
  for (const Item *function : functionsOf(snapshot))
    if (mentioned.contains(function->symbol()->str()) && isPrivate(snapshot, *function))
      helpers.insert(function->symbol()->str());
  return helpers;
}

/// For two whole texts of a snapshot's project.
Task<Soundness> judgeChange(worker::Pool &pool, const Snapshot &origin, std::string before,
                            std::string after, uint32_t seconds, bool mayFitHelpers,
                            std::string only) {
  Snapshot old(origin.project(), origin.path(), before),
      now(origin.project(), origin.path(), after);
  llvm::StringSet<> helpers = mayFitHelpers ? findHelpers(old) : llvm::StringSet<>();
  auto hasChanged = [&](const Item &function, const Item *other) {
    if (!other)
      return !isPrivate(old, function);
    // A helper's fault shows only in its callers.
    return (old.text().view(function.range()) != now.text().view(other->range()) ||
            (!helpers.empty() && before != after && hasCalls(old, const_cast<Item *>(&function))));
  };
  Comparer comparer{pool, old, now, seconds};
  worker::Clock::time_point end = worker::Clock::now() + totalTime;
  std::vector<Compared> late;
  auto isWanted = [&](const Item &function, const Item *other) {
    bool counts = (only.empty() || only == function.symbol()->str()) && hasChanged(function, other);
    if (counts && worker::Clock::now() > end)
      late.push_back({function.symbol()->str().str(), {.detail = "there was no time left for it"}});
    return counts && late.empty();
  };
  Soundness soundness{co_await comparer.compareByName(isWanted)};
  for (Compared &each : soundness.functions)
    if (each.comparison.verdict == Comparison::Differs && helpers.contains(each.function))
      each.comparison = {.detail = "it is private, and a pass may have fitted it to its callers"};
  llvm::append_range(soundness.functions, late);
  co_return soundness;
}

/// Finds the first step after which a function differs from the start.
Task<> blameStep(worker::Pool &pool, const Snapshot &snapshot, const PreviewRequest &request,
                 const Preview &stepped, Compared &faulty) {
  size_t first = 0, last = stepped.steps.size();
  while (first < last) {
    size_t middle = (first + last) / 2;
    Soundness soFar =
        co_await judgePrinted(pool, snapshot, request, stepped.before.text,
                              stepped.steps[middle].after.text, previewSeconds, faulty.function);
    (soFar.differs() ? last : first) = middle + !soFar.differs();
  }
  if (first == stepped.steps.size())
    co_return;
  faulty.faultyStep = first;
  faulty.comparison.detail += "\nthe step at fault: " + stepped.steps[first].pass;
}

} // namespace

bool Soundness::differs() const {
  return llvm::any_of(functions, [](const Compared &each) {
    return each.comparison.verdict == Comparison::Differs;
  });
}

std::optional<Comparison> Soundness::summary() const {
  if (functions.empty())
    return std::nullopt;
  const Compared &worst = *std::ranges::min_element(functions, {}, [](const Compared &each) {
    return std::pair(each.comparison.verdict, !each.comparison.hasLimits);
  });
  Comparison all = worst.comparison;
  if (functions.size() == 1)
    return all;
  std::map<std::string, unsigned> counts;
  for (const Compared &each : functions)
    ++counts[each.comparison.word()];
  auto spell = [](const auto &count) { return std::to_string(count.second) + " " + count.first; };
  all.detail = llvm::formatv("{0}: {1}\nOf {2} functions: {3}.", worst.function, all.detail,
                             functions.size(), llvm::join(llvm::map_range(counts, spell), ", "));
  return all;
}

Task<Soundness> judgePrinted(worker::Pool &pool, const Snapshot &snapshot, PreviewRequest request,
                             std::string before, std::string after, uint32_t seconds,
                             std::string only) {
  Item *focus =
      request.range && !request.wholeChunk ? scopeOf(snapshot, *request.range).focus : nullptr;
  if (focus) {
    // Only that op was printed. It needs its aliases and the symbols that it refers to.
    Excerpt excerpt = sliceAround(snapshot, *focus, {}).excerpt;
    Offset start = excerpt.fromSource(focus->begin());
    for (std::string *printed : {&before, &after})
      *printed = applyEdits(excerpt.str(), {{{start, start + focus->range().size()}, *printed}});
  }
  return judgeChange(pool, snapshot, std::move(before), std::move(after), seconds,
                     request.kind == TransformKind::Pipeline, std::move(only));
}

Task<llvm::Expected<Soundness>> judgePreview(Revision revision, PreviewRequest request) {
  worker::Pool &pool = revision.toolkit().pool;
  std::shared_ptr<const Snapshot> snapshot = revision.share();
  // A pipeline may change more than the function that its preview shows.
  request.wholeChunk |= request.kind == TransformKind::Pipeline;
  request.elideConstants = request.explains = request.steps = request.rewrites = false;
  Preview preview = co_await runPreview(std::move(revision), request);
  if (!preview.error.empty())
    co_return llvm::createStringError(preview.error);
  Soundness soundness = co_await judgePrinted(pool, *snapshot, request, preview.before.text,
                                              preview.after.text, previewSeconds);
  if (!soundness.differs())
    co_return soundness;
  request.steps = true;
  request.rewrites = request.kind != TransformKind::Pipeline;
  Preview stepped = co_await runPreview(pool, *snapshot, request);
  worker::Clock::time_point end = worker::Clock::now() + totalTime;
  for (Compared &each : soundness.functions)
    if (each.comparison.verdict == Comparison::Differs && worker::Clock::now() < end)
      co_await blameStep(pool, *snapshot, request, stepped, each);
  co_return soundness;
}

} // namespace mlird::features
