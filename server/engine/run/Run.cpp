#include "engine/run/Run.h"

#include "engine/analysis/verify/Explain.h"
#include "engine/preview/Stages.h"
#include "engine/run/Arguments.h"
#include "engine/run/Compare.h"
#include "engine/run/Shadow.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine::run {
namespace {

using llvm::formatv;

/// Passes are compared on a set of generated arguments of each of these kinds. A run uses the
/// first.
constexpr std::array kindsOfInputs{
    ArgumentMaker::Plain, ArgumentMaker::Signed, ArgumentMaker::Signed, ArgumentMaker::Zeros,
    ArgumentMaker::Ones,  ArgumentMaker::Edges,  ArgumentMaker::Edges,  ArgumentMaker::Edges};
constexpr size_t maxSpelledElements = 256, labelElements = 8, labelSamples = 4;

/// Nothing, with the reason in `ran`, if the arguments do not fit.
std::optional<std::vector<Array>> makeInputs(const Program &program,
                                             mlir::FunctionOpInterface function,
                                             const RunFunction &request, unsigned set, Ran &ran) {
  auto refuse = [&](const std::string &message, bool isBadUsage) {
    std::tie(ran.refusal, ran.isBadUsage) =
        std::pair(program.remarkAt(function.getLoc(), message), isBadUsage);
    return std::nullopt;
  };
  if (request.arguments.size() > function.getNumArguments())
    return refuse(formatv("@{0} takes {1} arguments, and is given {2}", function.getName(),
                          function.getNumArguments(), request.arguments.size()),
                  true);
  std::vector<Array> inputs;
  std::mt19937 random(request.seed + set);
  const Environment &environment = program.context.environment;
  unsigned threads =
      needsWorkgroup(*function)
          ? workgroupOf(*function, environment.addons.waveSizeAt(*function, environment.chip))
                .threads()
          : 1;
  ArgumentMaker maker(function, threads);
  ran.parameters.clear();
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    std::string name = program.nameOf(function.getArgument(index));
    StringRef given =
        index < request.arguments.size() ? StringRef(request.arguments[index]).trim() : "";
    if (!isPlain(partsOf(type)))
      return refuse("mlird cannot pass an argument of type " + print(type), false);
    llvm::Expected<Array> input =
        given.empty() ? maker.make(function.getArgument(index), kindsOfInputs[set], random)
                      : parseArray(given, type);
    if (!input)
      return refuse(
          formatv("{0} is no {1}: {2}", name, print(type), llvm::toString(input.takeError())),
          true);
    ran.parameters.push_back({name, print(type),
                              !given.empty()                        ? given.str()
                              : input->size() <= maxSpelledElements ? format(*input, Style::Short)
                                                                    : "",
                              given.empty()});
    inputs.push_back(std::move(*input));
  }
  return inputs;
}

std::vector<std::string> lanesOf(const Trace &trace) {
  std::vector<std::string> lanes;
  for (const std::optional<Array> &own : trace.threads)
    lanes.push_back(own ? format(*own, Style::Short, labelElements) : "–");
  return lanes;
}

Ran::Value describe(const Site &site, const Trace &trace) {
  Ran::Value value{.name = site.text, .lanes = lanesOf(trace)};
  bool isScalar = trace.samples.front().shape.empty();
  auto join = [&](size_t most, size_t elements, StringRef separator) {
    llvm::ArrayRef<Array> shown = llvm::ArrayRef(trace.samples).take_front(most);
    return llvm::join(
               llvm::map_range(
                   shown, [&](const Array &each) { return format(each, Style::Short, elements); }),
               separator) +
           (trace.count > shown.size() ? separator.str() + "…" : "");
  };
  std::string times = trace.count > 1 ? formatv(" ×{0:N}", trace.count).str() : "";
  value.label = join(isScalar ? labelSamples : 1, labelElements, ", ") + times;
  value.detail = (trace.count > 1 ? formatv("{0:N} times:\n", trace.count).str() : "") +
                 join(SIZE_MAX, SIZE_MAX, isScalar ? ", " : "\n");
  if (value.lanes.empty() || llvm::all_equal(value.lanes))
    return value;
  value.label =
      "lanes " +
      llvm::join(llvm::ArrayRef(value.lanes).take_front(isScalar ? labelElements : 2), ", ") +
      ", …" + times;
  value.detail =
      (trace.count > 1 ? "The first in each lane:\n" : "In each lane:\n") +
      llvm::join(value.lanes, isScalar ? ", " : "\n") +
      (trace.count > 1 ? formatv("\nIn lane {0}, ", trace.sampledThread).str() + value.detail : "");
  return value;
}

void addValues(const Program &program, const Executable &executable, const Execution &execution,
               Ran &ran) {
  std::map<Offset, std::vector<std::string>> operands;
  for (auto [number, site, trace] : llvm::enumerate(executable.sites, execution.traces)) {
    std::optional<Offset> offset = program.remarkAt(site.location, "").offset;
    if (!offset)
      continue;
    if (site.kind == Site::Op && trace.count == 0 && site.parent &&
        execution.traces[*site.parent].count > 0)
      ran.unreached.push_back(*offset);
    if (site.kind != Site::Value || trace.samples.empty())
      continue;
    // That of a lane op's operand has no name.
    if (site.text.empty())
      operands[*offset] = lanesOf(trace);
    else
      ran.values.emplace_back(describe(site, trace)).offset = *offset;
  }
  for (Ran::Value &value : ran.values)
    if (auto operand = operands.extract(value.offset))
      value.lanesBefore = operand.mapped();
}

void runOnce(Program &program, mlir::FunctionOpInterface function, const RunFunction &request,
             llvm::ArrayRef<Array> inputs, Ran &ran) {
  auto built =
      Executable::build(program, function, inputs,
                        {{.values = request.goal == RunFunction::Values}, /*showsUndefined=*/true});
  if (std::holds_alternative<Remark>(built)) {
    // Some ops cannot be lowered with calls among them.
    built = Executable::build(program, function, inputs, {{.accesses = false}});
    ran.notes.emplace_back("It could be lowered only as it is, so its accesses are not checked, "
                           "its values not shown, and poison may show as a number.");
  }
  if (auto *refusal = std::get_if<Remark>(&built)) {
    ran.notes.clear();
    ran.refusal = *refusal;
    return;
  }
  const Executable &executable = *std::get<Executable *>(built);
  Shadow shadow(executable, inputs, request.seconds,
                program.context.environment.scratchFolder + "/passes");
  Execution execution = executable.run(inputs, Junk(), request.seconds);
  if (!execution.stop || !execution.stop->isRefusal)
    llvm::append_range(ran.notes, shadow.compareWith(execution));
  ran.output = std::move(execution.output);
  if (request.goal == RunFunction::Values)
    addValues(program, executable, execution, ran);
  if (executable.workgroup.waveSize > 0)
    ran.notes.push_back(formatv("It ran as one workgroup of {0} threads, in waves of {1}.",
                                executable.workgroup.threads(), executable.workgroup.waveSize));
  if (const auto &stop = execution.stop) {
    (stop->isRefusal ? ran.refusal : ran.failure) =
        program.remarkAt(stop->location.value_or(function.getLoc()), stop->message);
    return;
  }
  Style style = request.goal == RunFunction::Values ? Style::Short : Style::Exact;
  size_t most = request.goal == RunFunction::Values ? maxSpelledElements : SIZE_MAX;
  for (auto [site, type] : llvm::zip(executable.outcome.results, function.getResultTypes())) {
    std::optional<Array> value = executable.valueAt(execution, site);
    ran.results.push_back(value ? format(*value, style, most)
                                : "(" + print(type) + " cannot be shown)");
  }
  for (auto [site, input, parameter] :
       llvm::zip(executable.outcome.arguments, inputs, ran.parameters))
    if (std::optional<Array> value = executable.valueAt(execution, site);
        value && (value->bits != input.bits ||
                  llvm::any_of(value->states, [](State state) { return state != State::Defined; })))
      ran.memory.emplace_back(parameter.name, format(*value, style, most));
}

bool shows(const Ran &ran, State state) {
  auto isUndefined = [&](StringRef shown) { return shown.contains(wordFor(state)); };
  return llvm::any_of(ran.results, isUndefined) ||
         llvm::any_of(llvm::make_second_range(ran.memory), isUndefined) ||
         llvm::any_of(ran.values,
                      [&](const Ran::Value &value) { return isUndefined(value.detail); });
}

} // namespace

Ran runFunction(const Environment &environment, const RunFunction &request) {
  Ran ran;
  if (std::optional<std::string> complaint = checkPipeline(request.pipeline))
    return {.refusal = Remark{.message = *complaint}, .isBadUsage = true};
  // Never destroyed: the user's program may leave the heap in any state, and the process ends soon.
  Program &program = *new Program(environment, 0);
  if ((ran.refusal = program.load(request.piece)))
    return ran.refusal->message.insert(0, "this has an error, so it cannot be run: "), ran;
  auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(program.shown());
  if (!function || function.isExternal())
    return {.refusal = Remark{0, request.piece.focus, "this is no function that mlird can run"}};

  std::vector<std::vector<Array>> inputs;
  // The parameters that stay in `ran` are those of the first set.
  for (unsigned set = request.comparesPasses() ? kindsOfInputs.size() : 1; set-- > 0;) {
    std::optional<std::vector<Array>> made = makeInputs(program, function, request, set, ran);
    if (!made)
      return ran;
    llvm::erase(inputs, *made);
    inputs.insert(inputs.begin(), std::move(*made));
  }
  if (request.goal == RunFunction::Parameters)
    return ran;
  runOnce(program, function, request, inputs.front(), ran);
  if (shows(ran, State::Unwritten))
    ran.notes.emplace_back("undef is a value from memory that was never written.");
  if (shows(ran, State::Poison))
    ran.notes.emplace_back("poison is a value that MLIR leaves undefined, such as that of an "
                           "overflow which a flag rules out.");
  if (request.comparesPasses() && !ran.refusal)
    comparePasses(program, function, request, inputs, ran);
  return ran;
}

} // namespace mlird::engine::run
