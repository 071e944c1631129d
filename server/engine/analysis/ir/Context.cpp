#include "engine/analysis/ir/Context.h"

#include "mlir/Dialect/IRDL/IRDLLoading.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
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

/// Says nothing but that a type may be an element of a memref, or of a vector.
template <typename Interface>
struct Element : Interface::template ExternalModel<Element<Interface>, mlir::OpaqueType> {};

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

std::vector<mlir::Attribute> quotedIn(const mlir::Diagnostic &diagnostic) {
  using Kind = mlir::DiagnosticArgument::DiagnosticArgumentKind;
  std::vector<mlir::Attribute> quoted;
  for (const mlir::DiagnosticArgument &argument : diagnostic.getArguments()) {
    if (argument.getKind() == Kind::Attribute && argument.getAsAttribute())
      quoted.push_back(argument.getAsAttribute());
    else if (argument.getKind() == Kind::Type && argument.getAsType())
      quoted.push_back(mlir::TypeAttr::get(argument.getAsType()));
  }
  return quoted;
}

} // namespace

Context::Context(const Environment &environment)
    : environment(environment), mlir(environment.registry, mlir::MLIRContext::Threading::DISABLED) {
  mlir.allowUnregisteredDialects();
  // Otherwise no op with a `memref<4x!acme.cell>` would parse.
  mlir::OpaqueType::attachInterface<Element<mlir::MemRefElementTypeInterface>,
                                    Element<mlir::VectorElementTypeInterface>>(mlir);
  // Printing the op would number every value of its function.
  mlir.printOpOnDiagnostic(false);
  mlir.getDiagEngine().registerHandler([this](mlir::Diagnostic &diagnostic) {
    if (onMessage)
      onMessage();
    Diagnostic copy{severityOf(diagnostic),
                    diagnostic.getLocation(),
                    messageOf(diagnostic),
                    {},
                    quotedIn(diagnostic)};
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
  irdlError = outcome.fault ? outcome.fault->culprit() + " crashes (" + outcome.fault->cause + ")"
                            : "MLIR rejects it";
  if (outcome.diagnostics.empty())
    return;
  auto place = outcome.diagnostics.front().location->findInstanceOf<mlir::FileLineColLoc>();
  irdlError = (place ? "line " + std::to_string(place.getLine()) + ": " : "") +
              outcome.diagnostics.front().message;
}

Outcome Context::run(llvm::function_ref<bool()> work, std::chrono::seconds limit,
                     llvm::function_ref<void()> beforeMessage) {
  onMessage = beforeMessage;
  Outcome outcome;
  outcome.fault = platform::runGuarded([&] { outcome.succeeded = work(); }, limit);
  outcome.diagnostics = std::exchange(reported, {});
  onMessage = nullptr;
  return outcome;
}

} // namespace mlird::engine
