#include "problem/Code.h"

namespace mlird {
namespace {

using enum Severity;
using enum CodeInfo::Trait;

constexpr CodeInfo table[] = {
    {Code::Parse, "parse", Error, SaidByMlir | OffersSilencing},
    {Code::Verify, "verify", Error, SaidByMlir | FromVerifier | OffersSilencing},
    {Code::SignedInteger, "signed-integer", Error, SaidByMlir | FromVerifier},
    {Code::UnknownOp, "unknown-op", Error, SaidByMlir},
    {Code::UndefinedValue, "undefined-value", Error, SaidByMlir},
    {Code::UndefinedBlock, "undefined-block", Error, SaidByMlir},
    {Code::Redefinition, "redefinition", Error, SaidByMlir},
    {Code::TypeMismatch, "type-mismatch", Error, SaidByMlir},
    {Code::MissingTerminator, "missing-terminator", Error, SaidByMlir | FromVerifier},
    {Code::Tool, "tool", Error, SaidByMlir | OffersSilencing},
    {Code::UnbalancedBrace, "unbalanced-brace", Error, StumblesMlir},
    {Code::BlockComment, "block-comment", Error, StumblesMlir},
    {Code::Crash, "mlir-crash", Error},
    {Code::Hang, "mlir-hang", Error},
    {Code::Limit, "limit", Error},
    {Code::UnmetExpectation, "unmet-expectation", Error},
    {Code::UnexpectedNote, "unexpected-note", Error},
    {Code::TestFailure, "test-failure", Error},
    {Code::ToolFailure, "tool-failure", Error},
    {Code::Logged, "logged", Error},
    {Code::Settings, "settings", Error},
    {Code::MisspelledDialect, "misspelled-dialect", Warning, OffersSilencing},
    {Code::MisspelledAttribute, "misspelled-attribute", Warning, OffersSilencing},
    {Code::UndefinedCheckVariable, "undefined-check-variable", Warning, OffersSilencing},
    {Code::MisspelledDirective, "misspelled-directive", Warning, OffersSilencing},
    {Code::DeadDirective, "dead-directive", Warning, OffersSilencing},
    {Code::BadDirective, "bad-directive", Warning},
    {Code::VacuousCheck, "vacuous-check", Warning, OffersSilencing},
    {Code::MisspelledPass, "misspelled-pass", Warning},
    {Code::UnknownDialect, "unknown-dialect", Information},
    {Code::UndefinedOp, "undefined-op", Information, OffersSilencing},
    {Code::StaleCompiler, "stale-compiler", Information},
    {Code::LossyDump, "lossy-dump", Information},
    {Code::UnusedResult, "unused-result", Hint, Dims},
    {Code::OutOfBounds, "out-of-bounds", Warning, OffersSilencing | AboutRunning},
    {Code::UseAfterFree, "use-after-free", Warning, OffersSilencing | AboutRunning},
    {Code::DoubleFree, "double-free", Warning, OffersSilencing | AboutRunning},
    {Code::DanglingReturn, "dangling-return", Warning, OffersSilencing | AboutRunning},
    {Code::DivisionByZero, "division-by-zero", Warning, OffersSilencing | AboutRunning},
    {Code::ShiftPastWidth, "shift-past-width", Warning, OffersSilencing | AboutRunning},
    {Code::LoopStep, "loop-step", Warning, OffersSilencing | AboutRunning},
    {Code::UnwrittenRead, "unwritten-read", Warning, OffersSilencing | AboutRunning},
    {Code::BadResource, "bad-resource", Warning, OffersSilencing | AboutRunning},
    {Code::DivergentBarrier, "divergent-barrier", Warning, OffersSilencing | AboutRunning},
    {Code::WorkgroupMemory, "workgroup-memory", Warning, OffersSilencing | AboutRunning},
    {Code::ConsumedHandle, "consumed-handle", Warning, OffersSilencing},
    {Code::UnmatchableOp, "unmatchable-op", Warning, OffersSilencing},
    {Code::RunFailure, "run-failure", Error},
    {Code::TableGen, "tablegen", Error},
    {Code::TableGenUnknown, "tablegen-unknown", Information},
    {Code::UnreadableFormat, "unreadable-format", Warning},
    {Code::StaleExample, "stale-example", Warning},
    {Code::AmdgpuMaskRange, "amdgpu-mask-range", Warning, OffersSilencing},
    {Code::AmdgpuFieldRange, "amdgpu-field-range", Warning, OffersSilencing},
    {Code::AmdgpuArgumentKind, "amdgpu-argument-kind", Warning, OffersSilencing},
    {Code::AmdgpuType, "amdgpu-type", Warning, OffersSilencing},
    {Code::AmdgpuNoEffect, "amdgpu-no-effect", Warning, OffersSilencing},
    {Code::AmdgpuHardwareUse, "amdgpu-hardware-use", Information, OffersSilencing},
    {Code::AmdgpuIdentity, "amdgpu-identity", Hint, OffersSilencing},
    {Code::AmdgpuChip, "amdgpu-chip", Warning, OffersSilencing},
};

constexpr bool isInOrder() {
  for (size_t index = 0; index < std::size(table); ++index)
    if (static_cast<size_t>(table[index].code) != index)
      return false;
  return true;
}
static_assert(isInOrder(), "the rows must be in the order of `Code`");

} // namespace

llvm::ArrayRef<CodeInfo> allCodes() { return table; }

} // namespace mlird
