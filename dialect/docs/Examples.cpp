#include "dialect/docs/Examples.h"

#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace mlird::docs {

using namespace schema;

namespace {

using llvm::StringRef;

constexpr size_t maxLines = 6, maxBytes = 400;

bool verifies(mlir::Operation &op, const Definition &expected) {
  auto isSymbol = [](const Field &field) { return field.spelling == Spelling::Symbol; };
  bool needsSurroundings = !expected.parents.empty() || expected.has(IsTerminator) ||
                           op.getNumRegions() > 0 || llvm::any_of(expected.attributes, isSymbol) ||
                           expected.hasTrait("TransformOpInterface");
  return needsSurroundings || mlir::succeeded(op.getName().verifyInvariants(&op));
}

/// The op's name is first on the line, or follows its results.
bool startsOp(StringRef line, StringRef name) {
  line = line.ltrim();
  if (line.starts_with("%"))
    line = line.split('=').second.ltrim();
  return line.consume_front(name) && !line.starts_with(".") && !line.starts_with("_");
}

} // namespace

ExampleChecker::ExampleChecker(mlir::MLIRContext &context) : context(context) {
  // MLIR complains of undefined values only at the end of the text. This op looks before that.
  auto parseHolder = [this](mlir::OpAsmParser &parser, mlir::OperationState &state) {
    mlir::Region &region = *state.addRegion();
    mlir::ParseResult parsed = parser.parseRegion(region);
    isParsed = mlir::succeeded(parsed) && llvm::hasSingleElement(region.getOps()) &&
               region.op_begin()->getName().getStringRef() == expected->name;
    isVerified = isParsed && verifies(*region.op_begin(), *expected);
    return parsed;
  };
  auto holds = [](mlir::Operation *) { return mlir::success(); };
  context.getOrLoadDynamicDialect("_example", [&](mlir::DynamicDialect *dialect) {
    dialect->registerDynamicOp(
        mlir::DynamicOpDefinition::get("holder", dialect, holds, holds, parseHolder,
                                       [](mlir::Operation *, mlir::OpAsmPrinter &, StringRef) {}));
  });
}

bool ExampleChecker::parses(StringRef text, const Definition &op) {
  expected = &op;
  isParsed = isVerified = false;
  mlir::ScopedDiagnosticHandler quiet(&context, [](mlir::Diagnostic &) {});
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext().RunSafely([&] {
    mlir::Block parsed;
    (void)mlir::parseSourceString(("_example.holder {\n" + text + "\n}").str(), &parsed,
                                  {&context, /*verifyAfterParse=*/false});
  });
  llvm::CrashRecoveryContext::Disable();
  return isParsed;
}

std::string ExampleChecker::findExample(const Definition &op) {
  std::vector<StringRef> lines;
  llvm::append_range(lines, llvm::split(op.documentation.description, '\n'));
  for (auto [first, start] : llvm::enumerate(lines)) {
    if (!startsOp(start, op.name))
      continue;
    StringRef indent = start.take_while(llvm::isSpace);
    std::string text;
    for (StringRef line : llvm::ArrayRef(lines).drop_front(first).take_front(maxLines)) {
      line.consume_front(indent);
      text += (text.empty() ? "" : "\n") + line.rtrim().str();
      if (text.size() <= maxBytes && accepts(text, op))
        return text;
    }
  }
  return "";
}

} // namespace mlird::docs
