#include "features/preview/Apply.h"

#include "features/Addons.h"
#include "features/preview/Patch.h"
#include "features/preview/Scope.h"
#include "features/preview/Soundness.h"

namespace mlird::features {
namespace {

/// The user waits for this with nothing to look at, so it is shorter than for a preview.
constexpr std::chrono::seconds timeLimit(10);
constexpr uint32_t proofSeconds = 1;

/// The tokens of printed IR without its names, which printing again may choose otherwise.
std::vector<std::string> shapeOf(StringRef printed) {
  Text text(printed);
  llvm::StringMap<size_t> numbers;
  std::vector<std::string> shape;
  for (const Token &token : syntax::tokenize(text, {0, text.size()}))
    shape.push_back(
        token.is(TokenKind::Block)
            ? std::to_string(numbers.try_emplace(token.text, numbers.size()).first->second)
            : token.text.str());
  return shape;
}

/// Whether the op, once edited, parses to the IR of `expected`.
Task<bool> gives(const Revision &revision, Item &op, std::vector<Edit> edits, StringRef expected) {
  const Snapshot &snapshot = revision.snapshot();
  // A distinct attribute that is spelled out again is another one.
  if (llvm::any_of(edits,
                   [](const Edit &edit) { return StringRef(edit.text).contains("distinct["); }))
    co_return false;
  const Document *document = revision.settled();
  Excerpt excerpt =
      sliceAround(snapshot, op,
                  document ? ArrayRef(document->verdict().problems) : ArrayRef<Problem>(),
                  {.forCompiler = snapshot.compiler() != nullptr})
          .excerpt;
  Offset shift = excerpt.fromSource(op.begin()) - op.begin(), start = op.begin() + shift;
  for (Edit &edit : edits)
    edit.range = {edit.range.begin + shift, edit.range.end + shift};
  Snapshot edited(snapshot.project(), snapshot.path(), applyEdits(excerpt.str(), std::move(edits)));
  // Comments that were inside the op may now stand before it.
  start = syntax::Lexer(edited.text(), {start, edited.text().size()}).next().begin;
  PreviewRequest reading{.kind = TransformKind::Pipeline,
                         .range = Range{start, start},
                         .elideConstants = false,
                         .timeLimit = timeLimit,
                         .compiler = snapshot.compilerOrNone()};
  Preview check = co_await runPreview(revision.toolkit().pool, edited, reading);
  co_return check.error.empty() && shapeOf(check.before.text) == shapeOf(expected);
}

} // namespace

std::vector<PreviewAction> applicableActions(const Snapshot &snapshot, ArrayRef<Problem> problems,
                                             Range range) {
  const Item *focus = scopeOf(snapshot, range).focus;
  if (!focus || focus->traits().symbolTable)
    return {};
  std::vector<PreviewAction> actions = previewActions(snapshot, problems, range, Addons());
  // A function in the llvm dialect would break its callers.
  llvm::erase_if(actions,
                 [](const PreviewAction &each) { return each.kind == TransformKind::Lower; });
  return actions;
}

Task<llvm::Expected<Application>> applyTransform(const Revision &revision, TransformKind kind,
                                                 Range range) {
  const Snapshot &snapshot = revision.snapshot();
  Item *focus = scopeOf(snapshot, range).focus;
  if (!focus)
    co_return llvm::createStringError("this is not inside a function");
  PreviewRequest request{.kind = kind,
                         .range = range,
                         .elideConstants = false,
                         .timeLimit = timeLimit,
                         .explains = false};
  Preview preview = co_await runPreview(revision, request);
  if (!preview.error.empty())
    co_return llvm::createStringError(preview.error);
  // The first note says that nothing changes. For a call, the last says why.
  if (preview.before.text == preview.after.text)
    co_return llvm::createStringError(kind == TransformKind::Inline ? preview.notes.back()
                                                                    : preview.notes.front());
  auto judging = judgePrinted(revision.toolkit().pool, snapshot, request, preview.before.text,
                              preview.after.text, proofSeconds);
  std::optional<std::vector<Edit>> edits = patch(snapshot, *focus, preview);
  if (!edits || !co_await gives(revision, *focus, *edits, preview.after.text))
    co_return llvm::createStringError(
        "the result cannot be written into this text; the preview shows it");
  Soundness soundness = co_await judging;
  co_return Application{std::move(*edits), soundness.differs() ? soundness.summary()->detail : ""};
}

} // namespace mlird::features
