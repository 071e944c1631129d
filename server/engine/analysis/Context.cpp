#include "engine/analysis/Context.h"

#include "engine/analysis/Scaffold.h"
#include "mlir/Dialect/IRDL/IRDLLoading.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "text/Text.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::engine {
namespace {

/// A message can quote a constant of any size.
constexpr size_t maxMessageBytes = 2000;

std::string messageOf(const mlir::Diagnostic &diagnostic) {
  std::string message = diagnostic.str();
  if (message.size() > maxMessageBytes)
    return message.substr(0, maxMessageBytes) + "...";
  return llvm::StringRef(message).rtrim().str();
}

Severity severityOf(const mlir::Diagnostic &diagnostic) {
  switch (diagnostic.getSeverity()) {
  case mlir::DiagnosticSeverity::Error:
    return Severity::Error;
  case mlir::DiagnosticSeverity::Warning:
    return Severity::Warning;
  default:
    return Severity::Information;
  }
}

} // namespace

Context::Context(const Environment &environment)
    : environment(environment), mlir(environment.registry, mlir::MLIRContext::Threading::DISABLED),
      scaffold(*mlir.getOrLoadDialect<ScaffoldDialect>()),
      nodeLocation(mlir::AbstractAttribute::lookup(NodeLoc::getTypeID(), &mlir)) {
  mlir.allowUnregisteredDialects();
  // Printing the op would number every value of its function.
  mlir.printOpOnDiagnostic(false);
  mlir.getDiagEngine().registerHandler([this](mlir::Diagnostic &diagnostic) {
    Diagnostic copy{severityOf(diagnostic), diagnostic.getLocation(), messageOf(diagnostic), {}};
    for (const mlir::Diagnostic &note : diagnostic.getNotes())
      copy.notes.emplace_back(note.getLocation(), messageOf(note));
    reported.push_back(std::move(copy));
  });
  for (const std::string &path : environment.irdl)
    loadIrdl(path);
}

void Context::loadIrdl(const std::string &path) {
  Outcome outcome = run([&] {
    auto file = llvm::MemoryBuffer::getFile(path);
    llvm::StringRef text = file ? (*file)->getBuffer() : "";
    text.consume_front(byteOrderMark);
    auto module = mlir::parseSourceString<mlir::ModuleOp>(text, &mlir, path);
    return module && mlir::succeeded(mlir::irdl::loadDialects(*module));
  });
  if (outcome.succeeded)
    return;
  irdlError = outcome.fault ? "MLIR crashes (" + outcome.fault->cause + ")" : "MLIR rejects it";
  if (outcome.diagnostics.empty())
    return;
  auto place = outcome.diagnostics.front().location->findInstanceOf<mlir::FileLineColLoc>();
  irdlError = (place ? "line " + std::to_string(place.getLine()) + ": " : "") +
              outcome.diagnostics.front().message;
}

Outcome Context::run(llvm::function_ref<bool()> work, std::chrono::seconds limit) {
  Outcome outcome;
  outcome.fault = platform::runGuarded([&] { outcome.succeeded = work(); }, limit);
  outcome.diagnostics = std::exchange(reported, {});
  return outcome;
}

bool Context::knowsDialect(llvm::StringRef name) const {
  return name == "builtin" || environment.registry.getDialectAllocator(name) ||
         (name != scaffold.getNamespace() && scaffold.getContext()->getLoadedDialect(name));
}

} // namespace mlird::engine
