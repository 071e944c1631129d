#include "engine/run/Compare.h"

#include "engine/preview/Stages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include "engine/run/PassProver.h"
#include <cmath>

namespace mlird::engine::run {
namespace {

using llvm::formatv;

/// Each set of inputs is run with both. What differs between the two is undefined.
constexpr std::array<uint8_t, 2> junks{0x3B, 0xC4};
/// Of a printed number, which has about six digits.
constexpr double printedTolerance = 1e-3;
constexpr size_t maxShownElements = 32, maxShownBytes = 400;

struct Observed {
  std::optional<Execution::Stop> stop;
  std::string output;
  std::vector<std::optional<Array>> results, arguments;
};
/// For each set of inputs, with each junk.
using Observations = std::vector<std::array<Observed, 2>>;

bool isClose(double before, double after, double tolerance, double scale) {
  return before == after || (std::isnan(before) && std::isnan(after)) ||
         (std::isfinite(before) && std::isfinite(after) &&
          std::abs(before - after) <=
              tolerance * std::max({scale, std::abs(before), std::abs(after)}));
}

/// The first element that was defined and has changed.
std::optional<size_t> findChange(const Array &before, const Array &again, const Array &after) {
  Array defined = before;
  for (auto [bits, other] : llvm::zip(defined.bits, again.bits))
    bits = bits == other ? bits : 0;
  double scale = scaleOf(defined);
  for (auto [index, bits, other, now] : llvm::enumerate(before.bits, again.bits, after.bits))
    if (bits == other && bits != now && !roundsAlike(before.element, bits, now, scale))
      return index;
  return std::nullopt;
}

/// Addresses and strides, which the runner utilities print with a buffer, are no part of its value.
std::vector<StringRef> wordsOf(StringRef output) {
  llvm::SmallVector<StringRef> words;
  for (StringRef line : llvm::split(output, '\n'))
    llvm::SplitString(line.contains("base@ = ") ? line.split("data =").second : line, words,
                      " \t,()[]");
  return {words.begin(), words.end()};
}

std::string describeChange(const std::string &what, const std::optional<Array> &before,
                           const std::optional<Array> &again, const std::optional<Array> &after) {
  if (!before || !again || !after || before->shape != again->shape ||
      before->element != after->element)
    return "";
  std::optional<size_t> index =
      before->shape == after->shape ? findChange(*before, *again, *after) : 0;
  if (!index)
    return "";
  std::string text =
      formatv("{0} was {1}\n{0} is now {2}", what, format(*before, Style::Short, maxShownElements),
              format(*after, Style::Short, maxShownElements));
  if (*index >= maxShownElements)
    text += formatv("\nelement {0} was {1}, and is now {2}", *index,
                    format({before->element, {}, {before->bits[*index]}}, Style::Short),
                    format({after->element, {}, {after->bits[*index]}}, Style::Short));
  return text;
}

class Comparer {
public:
  Comparer(Program &program, mlir::FunctionOpInterface function, const RunFunction &request,
           llvm::ArrayRef<std::vector<Array>> inputs, Ran &ran)
      : program(&program), name(function.getName()), type(typeOf(function)), request(request),
        inputs(inputs), ran(ran), prover(program, name, ran.parameters) {}

  void compare() {
    std::variant<Observations, Remark> first = observe(/*isFirst=*/true);
    if (auto *refusal = std::get_if<Remark>(&first)) {
      ran.refusal = *refusal;
      return;
    }
    Observations before = std::get<Observations>(std::move(first));
    if (llvm::none_of(before, isDefined)) {
      ran.refusal = remarkOf(before.front()[!before.front()[0].stop].stop,
                             "no pass can be judged, since the function goes wrong before any: ");
      return;
    }

    for (const RunFunction::Stage &stage : request.stages)
      if (!addStep(stage.pass, before, adopt(stage), !stage.piece.text.empty()))
        return;
    for (const Stage &stage :
         stagesOf({.kind = TransformKind::Pipeline, .pipeline = request.pipeline})) {
      mlir::OperationFingerPrint old(*program->module);
      if ((ran.refusal = program->run(stage.name, [&] { return stage.run(*program); })) ||
          !addStep(stage.name, before, "", old != mlir::OperationFingerPrint(*program->module)))
        return;
    }
  }

private:
  /// Goes on with the program that a compiler has made. Says why not, if it cannot.
  std::string adopt(const RunFunction::Stage &stage) {
    if (stage.piece.text.empty())
      return stage.obstacle;
    // In the first one's context, which has the types of the inputs. It is never destroyed either.
    program = new Program(program->heldContext, program->index + 1);
    std::optional<Remark> error = program->load(stage.piece);
    return error ? error->message : "";
  }

  /// False if the pass changes the outcome.
  bool addStep(const std::string &pass, const Observations &before, const std::string &obstacle,
               bool hasChanged) {
    Ran::Step &step = ran.steps.emplace_back(pass);
    if (!hasChanged && obstacle.empty() && unjudged.empty())
      return true;
    Comparison proof =
        obstacle.empty() && hasChanged ? prover.proveLastPass(*program, pass) : Comparison();
    // Arguments that the user gives are the only ones that count.
    if (proof.verdict == Comparison::Differs && request.arguments.empty()) {
      std::tie(step.verdict, step.detail) = std::pair(Ran::Step::Differs, proof.detail);
      return false;
    }
    bool isProved = proof.verdict == Comparison::Proved && unjudged.empty();
    step.hasLimits = isProved && proof.hasLimits;
    if (isProved && !proof.isBounded) {
      std::tie(step.certainty, step.detail) = std::pair(proof.word(), proof.detail);
      return true;
    }
    std::variant<Observations, Remark> after = Remark{.message = obstacle};
    if (obstacle.empty())
      after = observe(/*isFirst=*/false);
    if (auto *refusal = std::get_if<Remark>(&after)) {
      std::tie(step.verdict, step.detail) = std::pair(Ran::Step::Unknown, refusal->message);
      unjudged += (unjudged.empty() ? "" : ", ") + pass;
      return true;
    }
    judge(before, std::get<Observations>(after), step);
    if (step.verdict == Ran::Step::Differs && !unjudged.empty())
      step.detail += "\nThe cause may also be " + unjudged + ", after which it could not be run.";
    if (step.verdict == Ran::Step::Same) {
      unjudged.clear();
      size_t count = llvm::count_if(before, isDefined);
      step.certainty = isProved ? "proved" : "tested";
      step.detail =
          isProved ? proof.detail
                   : formatv("by running it on {0} input{1}", count, count == 1 ? "" : "s").str();
      if (proof.verdict == Comparison::Tested)
        step.detail += ", and by evaluating it " + proof.detail;
    }
    return step.verdict != Ran::Step::Differs;
  }

  static bool isDefined(const std::array<Observed, 2> &runs) {
    return !runs[0].stop && !runs[1].stop;
  }

  Remark remarkOf(const std::optional<Execution::Stop> &stop, const std::string &lead) const {
    return stop->location ? program->remarkAt(*stop->location, lead + stop->message)
                          : Remark{.message = lead + stop->message};
  }

  std::variant<Observations, Remark> observe(bool isFirst) {
    mlir::FunctionOpInterface function = findFunction(*program, name);
    if (!function)
      return Remark{.message = "the function is gone"};
    mlir::FunctionType earlier = type;
    if (function->getName().getDialectNamespace() != "llvm")
      type = typeOf(function);
    // A pass may make an access that is out of bounds by the letter, and harmless.
    auto built = Executable::build(*program, function, inputs.front(),
                                   {{.accesses = isFirst, .isStrict = true}, true, earlier});
    if (auto *refusal = std::get_if<Remark>(&built))
      return *refusal;
    const Executable &executable = *std::get<Executable *>(built);
    Observations all(inputs.size());
    for (auto [given, runs] : llvm::zip(inputs, all)) {
      for (auto [junk, observed] : llvm::zip(junks, runs)) {
        // What went wrong before may do harm, now that nothing checks it.
        if (wentWrong.size() == inputs.size() && wentWrong[&given - inputs.begin()]) {
          observed.stop.emplace();
          continue;
        }
        Execution execution = executable.run(given, {junk, junk}, request.seconds);
        observed = {execution.stop, std::move(execution.output)};
        for (std::optional<unsigned> site : executable.outcome.results)
          observed.results.push_back(executable.valueAt(execution, site));
        for (std::optional<unsigned> site : executable.outcome.arguments)
          observed.arguments.push_back(executable.valueAt(execution, site));
      }
      if (isFirst)
        wentWrong.push_back(!isDefined(runs));
    }
    return all;
  }

  std::string findDifference(const std::array<Observed, 2> &before, const Observed &after) const {
    if (after.stop)
      return "it ran to its end\nnow " + after.stop->message;
    std::string change;
    for (size_t index = 0; change.empty() && before[0].results.size() == after.results.size() &&
                           index < after.results.size();
         ++index)
      change = describeChange(
          after.results.size() > 1 ? formatv("result {0}", index).str() : "the result",
          before[0].results[index], before[1].results[index], after.results[index]);
    for (size_t index = 0; change.empty() && index < after.arguments.size(); ++index)
      change = describeChange(ran.parameters[index].name, before[0].arguments[index],
                              before[1].arguments[index], after.arguments[index]);
    if (change.empty() && !printsAlike(before[0].output, before[1].output, after.output))
      change = formatv("it printed {0}\nit now prints {1}",
                       StringRef(before[0].output).take_front(maxShownBytes).rtrim(),
                       StringRef(after.output).take_front(maxShownBytes).rtrim());
    return change;
  }

  /// Each step is held against the first, so that small errors cannot add up unseen.
  void judge(const Observations &before, const Observations &after, Ran::Step &step) const {
    for (auto [given, old, now] : llvm::zip(inputs, before, after)) {
      for (const Observed &observed :
           isDefined(old) ? llvm::ArrayRef(now) : llvm::ArrayRef<Observed>()) {
        if (observed.stop && observed.stop->isRefusal) {
          std::tie(step.verdict, step.detail) =
              std::pair(Ran::Step::Unknown, observed.stop->message);
          return;
        }
        std::string change = findDifference(old, observed);
        // Native code cannot always tell poison from a number.
        if (change.empty() || prover.agreesWithFirst(given))
          continue;
        std::tie(step.verdict, step.detail) = std::pair(Ran::Step::Differs, "");
        for (auto [parameter, input] : llvm::zip(ran.parameters, given))
          step.detail += formatv("given {0} = {1}\n", parameter.name,
                                 format(input, Style::Short, maxShownElements));
        step.detail += change;
        return;
      }
    }
  }

  Program *program;
  std::string name;
  /// The passes since the last after which the function could be run.
  std::string unjudged;
  /// The last that the function had outside the llvm dialect.
  mlir::FunctionType type;
  const RunFunction &request;
  llvm::ArrayRef<std::vector<Array>> inputs;
  /// For each of those, before any pass.
  std::vector<bool> wentWrong;
  Ran &ran;
  PassProver prover;
};

} // namespace

double scaleOf(const Array &array) {
  double scale = 1;
  for (uint64_t bits : array.bits)
    if (double number = std::abs(numberOf(array.element, bits)); std::isfinite(number))
      scale = std::max(scale, number);
  return scale;
}

bool roundsAlike(mlir::Type element, uint64_t before, uint64_t after, double scale) {
  auto real = llvm::dyn_cast<mlir::FloatType>(element);
  return real &&
         isClose(numberOf(real, before), numberOf(real, after),
                 std::sqrt(std::ldexp(1, 1 - static_cast<int>(real.getFPMantissaWidth()))), scale);
}

bool printsAlike(StringRef before, StringRef again, StringRef after) {
  std::vector<StringRef> first = wordsOf(before), second = wordsOf(again), now = wordsOf(after);
  if (first.size() != second.size())
    return true;
  return first.size() == now.size() && llvm::all_of(llvm::zip(first, second, now), [](auto words) {
           auto [old, other, fresh] = words;
           double a = 0, b = 0;
           bool areFloats = (old + fresh).str().find_first_of(".en") != std::string::npos &&
                            llvm::to_float(old, a) && llvm::to_float(fresh, b);
           return old != other || old == fresh || (areFloats && isClose(a, b, printedTolerance, 1));
         });
}

void comparePasses(Program &program, mlir::FunctionOpInterface function, const RunFunction &request,
                   llvm::ArrayRef<std::vector<Array>> inputs, Ran &ran) {
  Comparer(program, function, request, inputs, ran).compare();
}

} // namespace mlird::engine::run
