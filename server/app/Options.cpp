#include "app/Options.h"

#include "dialect/amdgpu/Chips.h"
#include "platform/Log.h"
#include "problem/CodeNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/LSP/Logging.h"

namespace mlird {
namespace {

namespace cl = llvm::cl;
using features::TransformKind;
using llvm::lsp::Logger;

cl::OptionCategory category("mlird options");

/// Those of the server, and of each command but `find` and `fmt`.
struct ProjectFlags {
  explicit ProjectFlags(cl::SubCommand &command) : command(command) {}

  cl::SubCommand &command;
  cl::opt<bool> trust{"trust", cl::desc("Run the tool and the plugins that a project names"),
                      cl::sub(command), cl::cat(category)};
  cl::opt<std::string> chip{"chip", cl::desc("The AMD chip, such as gfx942"), cl::value_desc("GFX"),
                            cl::sub(command), cl::cat(category)};
  cl::list<std::string> dialectPlugins{"load-dialect-plugin", cl::desc("Load a plugin's dialects"),
                                       cl::value_desc("FILE"), cl::sub(command), cl::cat(category)};
  cl::list<std::string> passPlugins{"load-pass-plugin", cl::desc("Load a plugin's passes"),
                                    cl::value_desc("FILE"), cl::sub(command), cl::cat(category)};
  cl::list<std::string> irdl{"irdl-file", cl::desc("Load the dialects of an IRDL file"),
                             cl::value_desc("FILE"), cl::sub(command), cl::cat(category)};

  bool read(project::UserSettings &user) const {
    auto paths = [](const cl::list<std::string> &list) {
      std::vector<std::string> absolute;
      llvm::transform(list, std::back_inserter(absolute), cli::absolutePath);
      return absolute;
    };
    user.trusted = trust;
    user.flags = {.chip = chip,
                  .dialectPlugins = paths(dialectPlugins),
                  .passPlugins = paths(passPlugins),
                  .irdl = paths(irdl)};
    if (chip.empty() || amdgpu::isKnownTarget(chip))
      return true;
    llvm::errs() << "mlird: there is no chip '" << cli::printable(chip) << "'. The chips are "
                 << llvm::join(amdgpu::knownChips(), ", ") << ".\n";
    return false;
  }
};

struct ServerFlags {
  enum InputStyle : uint8_t { Standard, Delimited };
  cl::opt<InputStyle> inputStyle{
      "input-style", cl::desc("How messages are framed"), cl::cat(category),
      cl::values(clEnumValN(Standard, "standard", "By LSP's headers"),
                 clEnumValN(Delimited, "delimited", "By `// -----` lines"))};
  cl::opt<bool> litTest{
      "lit-test", cl::cat(category),
      cl::desc(
          "Delimited input, pretty output and a verbose log, with one message handled at a time")};
  cl::opt<Logger::Level> log{
      "log", cl::desc("What to log on standard error"), cl::init(Logger::Level::Error),
      cl::cat(category),
      cl::values(clEnumValN(Logger::Level::Error, "error", "Errors"),
                 clEnumValN(Logger::Level::Info, "info", "Also each request's name"),
                 clEnumValN(Logger::Level::Debug, "verbose", "Also each message"))};
  cl::opt<bool> pretty{"pretty", cl::desc("Indent the JSON output"), cl::cat(category)};
  cl::opt<bool> stdio{"stdio", cl::desc("Use standard input and output, as always"),
                      cl::cat(category)};
  cl::opt<std::string> clientProcess{"clientProcessId",
                                     cl::desc("Ignored: the server ends when its input does"),
                                     cl::value_desc("PID"), cl::cat(category)};

  Command read() const {
    Logger::setLogLevel(litTest ? Logger::Level::Debug : log);
    if (litTest || log == Logger::Level::Debug)
      platform::logVerbosely = [](const std::string &line) { Logger::debug("{0}", line); };
    return lsp::ServerOptions{litTest || inputStyle == Delimited, litTest || pretty, litTest,
                              MLIRD_VERSION};
  }
};

struct CheckFlags {
  cl::SubCommand command{"check", "Report the problems in files and folders"};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, cl::desc("PATH..."), cl::sub(command),
                              cl::cat(category)};
  cl::opt<cli::ReportFormat> format{
      "format", cl::desc("The form of the report"), cl::sub(command), cl::cat(category),
      cl::values(clEnumValN(cli::ReportFormat::Text, "text", "For people"),
                 clEnumValN(cli::ReportFormat::Json, "json", "For scripts"),
                 clEnumValN(cli::ReportFormat::Sarif, "sarif", "For code scanning"))};
  cl::opt<Severity> failOn{
      "fail-on",
      cl::desc("What makes the status 1"),
      cl::init(Severity::Error),
      cl::sub(command),
      cl::cat(category),
      cl::values(clEnumValN(Severity::Error, "error", "An error"),
                 clEnumValN(Severity::Warning, "warning", "An error or a warning"))};
  cl::list<std::string> only{"only",
                             cl::desc("Report only the problems with these codes"),
                             cl::value_desc("CODE,..."),
                             cl::CommaSeparated,
                             cl::sub(command),
                             cl::cat(category)};

  std::optional<Command> read() const {
    for (const std::string &code : only)
      if (std::optional<std::string> help = adviseOnCode(code)) {
        llvm::errs() << "mlird check: there is no code '" << cli::printable(code) << "'. " << *help
                     << "\n";
        return std::nullopt;
      }
    return cli::CheckOptions{
        {paths.begin(), paths.end()}, format, MLIRD_VERSION, failOn, {only.begin(), only.end()}};
  }
};

struct PreviewFlags {
  cl::SubCommand command{"preview",
                         "Show what a transformation makes of a file, which stays as it is"};
  cl::opt<std::string> path{cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(command),
                            cl::cat(category)};
  cl::list<TransformKind> kinds{
      cl::desc("The transformation:"), cl::sub(command), cl::cat(category),
      cl::values(clEnumValN(TransformKind::Fold, "fold", "Fold ops and merge constants"),
                 clEnumValN(TransformKind::Canonicalize, "canonicalize", "Canonicalize"),
                 clEnumValN(TransformKind::Inline, "inline", "Inline calls"),
                 clEnumValN(TransformKind::Isa, "isa", "Compile to AMD assembly"),
                 clEnumValN(TransformKind::Lower, "lower", "Find the passes that lead to LLVM"))};
  cl::opt<engine::Language> emit{
      "emit", cl::desc("What --lower ends in"), cl::sub(command), cl::cat(category),
      cl::values(clEnumValN(engine::Language::Mlir, "mlir", "The llvm dialect"),
                 clEnumValN(engine::Language::Llvm, "llvm", "LLVM IR"),
                 clEnumValN(engine::Language::Assembly, "asm", "Assembly for this machine"))};
  cl::opt<std::string> pipeline{"pass-pipeline", cl::desc("Run these passes"), cl::sub(command),
                                cl::cat(category)};
  cl::opt<bool> reproducer{"reproducer", cl::desc("Run the passes of the file's mlir_reproducer"),
                           cl::sub(command), cl::cat(category)};
  cl::opt<unsigned> line{"line", cl::desc("Transform only the op or function on this line"),
                         cl::sub(command), cl::cat(category)};
  cl::opt<bool> rewrites{"rewrites",
                         cl::desc("Print a diff for each fold, pattern and inlined call"),
                         cl::sub(command), cl::cat(category)};
  cl::opt<bool> prove{"prove", cl::desc("Also say whether the functions still do the same"),
                      cl::sub(command), cl::cat(category)};
  cl::opt<bool> diff{"diff", cl::desc("Print a unified diff"), cl::sub(command), cl::cat(category)};

  std::optional<Command> read(const std::string &chip) const {
    if (kinds.size() + pipeline.getNumOccurrences() + reproducer != 1) {
      llvm::errs()
          << "mlird preview: give one of --fold, --canonicalize, --inline, --isa, --lower, "
             "--pass-pipeline and --reproducer\n";
      return std::nullopt;
    }
    if (emit.getNumOccurrences() && !llvm::is_contained(kinds, TransformKind::Lower)) {
      llvm::errs() << "mlird preview: --emit goes with --lower\n";
      return std::nullopt;
    }
    if (prove && !kinds.empty() &&
        (kinds[0] == TransformKind::Isa || kinds[0] == TransformKind::Lower)) {
      llvm::errs() << "mlird preview: --prove does not go with --isa or --lower\n";
      return std::nullopt;
    }
    if (rewrites &&
        (kinds.empty() || kinds[0] == TransformKind::Isa || kinds[0] == TransformKind::Lower)) {
      llvm::errs() << "mlird preview: --rewrites goes with --fold, --canonicalize or --inline\n";
      return std::nullopt;
    }
    return cli::PreviewOptions{path,
                               {.kind = kinds.empty() ? TransformKind::Pipeline : kinds[0],
                                .pipeline = pipeline,
                                .steps = rewrites,
                                .chip = chip,
                                .emit = emit,
                                .rewrites = rewrites},
                               line.getNumOccurrences() ? std::optional<unsigned>(line)
                                                        : std::nullopt,
                               diff,
                               reproducer,
                               /*reduces=*/false,
                               prove};
  }
};

struct ReduceFlags {
  cl::SubCommand command{
      "reduce",
      "Print the smallest IR on which the passes fail, or miscompile, as they do on a file"};
  cl::opt<std::string> path{cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(command),
                            cl::cat(category)};
  cl::opt<std::string> pipeline{"pass-pipeline", cl::desc("Run these passes"), cl::sub(command),
                                cl::cat(category)};
  cl::opt<bool> reproducer{"reproducer", cl::desc("Run the passes of the file's mlir_reproducer"),
                           cl::sub(command), cl::cat(category)};

  std::optional<Command> read() const {
    if (pipeline.getNumOccurrences() + reproducer != 1) {
      llvm::errs() << "mlird reduce: give one of --pass-pipeline and --reproducer\n";
      return std::nullopt;
    }
    return cli::PreviewOptions{.path = path,
                               .request = {.kind = TransformKind::Pipeline, .pipeline = pipeline},
                               .usesReproducer = reproducer,
                               .reduces = true};
  }
};

struct RunFlags {
  cl::SubCommand command{"run", "Run a function on this machine, and print its results"};
  cl::opt<std::string> path{cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(command),
                            cl::cat(category)};
  cl::opt<std::string> entry{"entry", cl::desc("The function, if not main or the only one"),
                             cl::value_desc("NAME"), cl::sub(command), cl::cat(category)};
  cl::list<std::string> arguments{"arg", cl::desc("The next argument, such as 7 or [3, 4]"),
                                  cl::value_desc("VALUE"), cl::sub(command), cl::cat(category)};
  cl::opt<unsigned> seed{"seed", cl::desc("For the arguments that are not given"), cl::sub(command),
                         cl::cat(category)};
  cl::opt<unsigned> seconds{"time-limit", cl::desc("How many seconds the program may compute"),
                            cl::init(30), cl::sub(command), cl::cat(category)};
  cl::opt<std::string> pipeline{"pass-pipeline",
                                cl::desc("Also run it after each of these passes, and compare"),
                                cl::sub(command), cl::cat(category)};

  Command read() const {
    return cli::RunOptions{path,
                           entry,
                           {arguments.begin(), arguments.end()},
                           seed,
                           std::max(1U, seconds.getValue()),
                           pipeline};
  }
};

struct CompareFlags {
  cl::SubCommand command{"compare",
                         "Prove or test that each function of AFTER does what that of BEFORE does"};
  cl::opt<std::string> before{cl::Positional, cl::Required, cl::desc("BEFORE"), cl::sub(command),
                              cl::cat(category)};
  cl::opt<std::string> after{cl::Positional, cl::Required, cl::desc("AFTER"), cl::sub(command),
                             cl::cat(category)};
  cl::opt<unsigned> seconds{"time-limit", cl::desc("About how many seconds each function may take"),
                            cl::init(10), cl::sub(command), cl::cat(category)};
  cl::opt<cli::ReportFormat> format{
      "format", cl::desc("The form of the verdicts"), cl::sub(command), cl::cat(category),
      cl::values(clEnumValN(cli::ReportFormat::Text, "text", "For people"),
                 clEnumValN(cli::ReportFormat::Json, "json", "For scripts"))};

  Command read() const {
    return cli::CompareOptions{before, after, format == cli::ReportFormat::Json,
                               std::clamp(seconds.getValue(), 1U, 86400U)};
  }
};

struct TestFlags {
  cl::SubCommand command{"test", "Run the lit tests among files and folders"};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, cl::desc("PATH..."), cl::sub(command),
                              cl::cat(category)};
  cl::opt<bool> update{"update", cl::desc("Update the CHECK lines that fail, in the files"),
                       cl::sub(command), cl::cat(category)};
  cl::opt<bool> verbose{"verbose", cl::desc("Print lit's whole output for each failure"),
                        cl::sub(command), cl::cat(category)};

  Command read() const { return cli::TestOptions{{paths.begin(), paths.end()}, update, verbose}; }
};

struct FindFlags {
  cl::SubCommand command{
      "find",
      "List the definition, the C++ and the tests of an op, a type, an attribute or a pass"};
  cl::list<std::string> words{cl::Positional, cl::desc("NAME [PATH]"), cl::sub(command),
                              cl::cat(category)};
  cl::opt<bool> untested{"untested",
                         cl::desc("In place of a NAME: the ops and passes that no test has"),
                         cl::sub(command), cl::cat(category)};
  cl::opt<cli::ReportFormat> format{
      "format", cl::desc("The form of the list"), cl::sub(command), cl::cat(category),
      cl::values(clEnumValN(cli::ReportFormat::Text, "text", "For people"),
                 clEnumValN(cli::ReportFormat::Json, "json", "For scripts"))};

  std::optional<Command> read() const {
    size_t names = untested ? 0 : 1;
    if (words.size() < names || words.size() > names + 1 || (!untested && words[0].empty())) {
      llvm::errs() << "mlird find: give a NAME or --untested, and at most one PATH\n";
      return std::nullopt;
    }
    return cli::FindOptions{untested ? "" : words[0], words.size() > names ? words[names] : ".",
                            format == cli::ReportFormat::Json};
  }
};

struct FormatFlags {
  cl::SubCommand command{"fmt", "Tidy the white space of files and folders"};
  cl::list<std::string> paths{cl::Positional, cl::OneOrMore, cl::desc("PATH..."), cl::sub(command),
                              cl::cat(category)};
  cl::opt<bool> check{"check", cl::desc("Only list the files that would change"), cl::sub(command),
                      cl::cat(category)};

  Command read() const { return cli::FormatOptions{{paths.begin(), paths.end()}, check}; }
};

} // namespace

std::optional<Command> parseCommandLine(int argc, char **argv, project::UserSettings &user) {
  static ServerFlags server;
  static CheckFlags check;
  static PreviewFlags preview;
  static ReduceFlags reduce;
  static RunFlags run;
  static CompareFlags compare;
  static TestFlags test;
  static FindFlags find;
  static FormatFlags format;
  static ProjectFlags ofServer(cl::SubCommand::getTopLevel()), ofCheck(check.command),
      ofPreview(preview.command), ofReduce(reduce.command), ofRun(run.command),
      ofCompare(compare.command), ofTest(test.command);
  cl::HideUnrelatedOptions(category);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "mlird " MLIRD_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "A language server and checker for MLIR. With no subcommand, it serves LSP.\n",
          &llvm::errs()))
    return std::nullopt;
  const ProjectFlags *given = &ofServer;
  for (const ProjectFlags *flags : {&ofCheck, &ofPreview, &ofReduce, &ofRun, &ofCompare, &ofTest})
    given = flags->command ? flags : given;
  if (!given->read(user))
    return std::nullopt;
  // To ask for a run is to trust what is run.
  user.trusted |= run.command || test.command;
  if (run.command)
    return run.read();
  if (compare.command)
    return compare.read();
  if (test.command)
    return test.read();
  if (find.command)
    return find.read();
  if (reduce.command)
    return reduce.read();
  if (check.command)
    return check.read();
  if (preview.command)
    return preview.read(user.flags.chip);
  return format.command ? format.read() : server.read();
}

} // namespace mlird
