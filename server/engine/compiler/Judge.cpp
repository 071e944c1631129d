#include "engine/api/Vocabulary.h"
#include "engine/compiler/Compiler.h"
#include "engine/compiler/Input.h"
#include "engine/compiler/Inquiry.h"
#include "engine/compiler/Understanding.h"

#include "syntax/PlainTree.h"
#include <deque>

namespace mlird::engine::compiler {
namespace {

using Clock = std::chrono::steady_clock;

/// After either, what is left stays unjudged.
constexpr unsigned maxRounds = 300;
constexpr std::chrono::seconds maxTime(20);

Flags flagsOf(const Judging &how) {
  Flags flags{splitInput, "--mlir-print-op-on-diagnostic=false", printGeneric,
              "--mlir-elide-elementsattrs-if-larger=64"};
  if (how.explains)
    flags.emplace_back(printLocations);
  if (how.allowsUnregistered)
    flags.emplace_back(allowUnregistered);
  return flags;
}

/// Gives the compiler the drafts of many inquiries in each run, as the chunks of one input.
class Session {
public:
  Session(Driver &driver, const Judge &request, const schema::Index &schema)
      : driver(driver), how(request.how) {
    for (const Judge::Part &part : request.parts)
      inquiries.emplace_back(part, vocabularyOf(schema), driver.compiler.isPython());
  }

  Judged judge(llvm::function_ref<void(const Judged &)> report) {
    Clock::time_point deadline = Clock::now() + maxTime;
    // The first report also shows that the compiler is alive.
    size_t reported = SIZE_MAX;
    for (unsigned round = 0; !failure && round < maxRounds && Clock::now() < deadline; ++round) {
      // Each kind of draft has flags of its own.
      std::array<std::vector<Inquiry *>, 2> open;
      for (Inquiry &inquiry : inquiries)
        if (!inquiry.isOver())
          open[inquiry.draft().hasUnregisteredOp].push_back(&inquiry);
      if (open[0].empty() && open[1].empty())
        break;
      if (round > 0)
        reportNews(reported, report);
      for (ArrayRef<Inquiry *> some : open)
        if (!some.empty())
          ask(some, /*expectsMore=*/round > 0);
    }
    return result();
  }

private:
  Judged result() const {
    Judged judged{.failure = failure};
    for (const Inquiry &inquiry : inquiries)
      judged.parts.push_back(inquiry.result());
    return judged;
  }

  void reportNews(size_t &reported, llvm::function_ref<void(const Judged &)> report) const {
    Judged soFar = result();
    size_t count = 0;
    for (Judged::Part &part : soFar.parts) {
      count += part.problems.size();
      part.understood.clear();
    }
    if (std::exchange(reported, count) != count)
      report(soFar);
  }

  /// An opt tool prints the IR that it accepts.
  static void noteSilence(const Compiler &compiler, Run &run) {
    if (run.succeeded && run.output.empty() && run.problems.empty())
      run.failure = {.range = nowhere,
                     .code = Code::ToolFailure,
                     .message = compiler.name + " prints nothing, so it does not judge this file",
                     .severity = Severity::Warning};
  }

  /// Whether a failure is the compiler's own, and no text's.
  bool failsOnAnything() {
    if (!isKnownToWork) {
      Run run = driver.run(flagsOf(how), "module {}");
      noteSilence(driver.compiler, run);
      failure = run.failure;
      isKnownToWork = !failure;
    }
    return !isKnownToWork;
  }

  void ask(ArrayRef<Inquiry *> some, bool expectsMore = false) {
    std::string input;
    std::vector<Offset> starts;
    for (const Inquiry *inquiry : some) {
      input += starts.empty() ? "" : ("\n" + chunkMarker + "\n").str();
      starts.push_back(input.size());
      input += inquiry->draft().str();
    }
    Judging now = how;
    now.allowsUnregistered |= some.front()->draft().hasUnregisteredOp;
    if (expectsMore)
      driver.startAhead(flagsOf(now));
    Run run = driver.run(flagsOf(now), input);
    noteSilence(driver.compiler, run);
    if (run.failure && failsOnAnything())
      return;

    bool isUnplaced = run.failure || llvm::any_of(run.problems, [](const Problem &problem) {
                        return problem.range == nowhere;
                      });
    if (isUnplaced && some.size() > 1) {
      ask(some.take_front(some.size() / 2));
      return ask(some.drop_front(some.size() / 2));
    }
    if (run.failure)
      return blame(*some.front(), flagsOf(now), *run.failure);
    share(some, starts, std::move(run), input);
  }

  /// For a crash, or a failure with no word. If parsing does it, it is the fault of the first op
  /// with which a text that is cut short fails too. Any other such text has an ordinary error at
  /// its end.
  void blame(Inquiry &inquiry, const Flags &flags, Problem failure) {
    StringRef text = inquiry.draft().str();
    syntax::Tree tree = syntax::parsePlainly(text);
    std::vector<const syntax::Item *> ops;
    tree.walk([&](const syntax::Item &item) {
      if (item.kind == syntax::ItemKind::Op)
        ops.push_back(&item);
      return true;
    });
    auto fails = [&](const syntax::Item *op) {
      return driver.run(flags, text.take_front(op->ownRanges().front().end).str() + "\n^")
          .failure.has_value();
    };
    if (ops.empty() || !fails(ops.back()))
      return inquiry.giveUp(std::move(failure));
    failure.range = (*std::ranges::partition_point(ops, std::not_fn(fails)))->nameRange();
    failure.message += " on this op";
    inquiry.hear({std::move(failure)}, {});
  }

  /// Gives each inquiry what is about its chunk.
  void share(ArrayRef<Inquiry *> some, ArrayRef<Offset> starts, Run run, StringRef input) const {
    auto chunkAt = [&](Offset offset) {
      return llvm::upper_bound(starts, offset) - starts.begin() - 1;
    };
    std::vector<std::vector<Problem>> said(some.size());
    for (Problem &problem : run.problems) {
      size_t chunk = chunkAt(problem.range.begin);
      auto shift = [&](Range &range) {
        if (range != nowhere)
          range = {range.begin - starts[chunk], range.end - starts[chunk]};
      };
      shift(problem.range);
      for (Note &note : problem.notes)
        shift(note.range);
      said[chunk].push_back(std::move(problem));
    }
    std::vector<std::vector<Understood>> printed(some.size());
    for (Understood &each :
         how.explains ? understand(run.output, Text(input)) : std::vector<Understood>()) {
      size_t chunk = chunkAt(each.offset);
      each.offset -= starts[chunk];
      printed[chunk].push_back(std::move(each));
    }
    llvm::SmallVector<StringRef> outputs;
    StringRef(run.output).split(outputs, (chunkMarker + "\n").str());
    for (auto [index, inquiry, own, facts] : llvm::enumerate(some, said, printed))
      // A chunk may fail without a word. That shows once the others' errors are out of the way.
      if (run.succeeded || outputs.size() != some.size() || !outputs[index].trim().empty() ||
          llvm::any_of(own, std::mem_fn(&Problem::isError)))
        inquiry->hear(std::move(own), std::move(facts));
  }

  Driver &driver;
  Judging how;
  std::deque<Inquiry> inquiries;
  std::optional<Problem> failure;
  bool isKnownToWork = false;
};

} // namespace

void awaitJudge(Driver &driver, const Judging &how) { driver.startAhead(flagsOf(how)); }

Judged judge(Driver &driver, const Judge &request, const schema::Index &schema,
             llvm::function_ref<void(const Judged &)> report) {
  return Session(driver, request, schema).judge(report);
}

} // namespace mlird::engine::compiler
