#include "features/preview/Apply.h"

#include "features/preview/Patch.h"
#include "features/preview/Scope.h"

namespace mlird::features {
namespace {

/// The front process waits for this, so it is shorter than for a preview.
constexpr std::chrono::seconds timeLimit(10);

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
bool gives(Document &document, Item &op, std::vector<Edit> edits, StringRef expected) {
  // A distinct attribute that is spelled out again is another one.
  if (llvm::any_of(edits,
                   [](const Edit &edit) { return StringRef(edit.text).contains("distinct["); }))
    return false;
  Excerpt excerpt = sliceAround(document, op).excerpt;
  Offset shift = excerpt.fromSource(op.begin()) - op.begin(), start = op.begin() + shift;
  for (Edit &edit : edits)
    edit.range = {edit.range.begin + shift, edit.range.end + shift};
  Document edited(document, applyEdits(excerpt.str(), std::move(edits)));
  // Comments that were inside the op may now stand before it.
  start = syntax::Lexer(edited.text(), {start, edited.text().size()}).next().begin;
  Preview check = runPreview(edited, {.kind = TransformKind::Pipeline,
                                      .range = Range{start, start},
                                      .elideConstants = false,
                                      .timeLimit = timeLimit,
                                      .mayUseTool = false});
  return check.error.empty() && shapeOf(check.before.text) == shapeOf(expected);
}

} // namespace

std::vector<PreviewAction> applicableActions(const Document &document, Range range) {
  const Item *focus = scopeOf(document, range).focus;
  // A tool does not say where each op came from, so the engine must be able to do it.
  if (!focus || focus->traits().symbolTable || !engineCanParse(*focus))
    return {};
  std::vector<PreviewAction> actions = previewActions(document, range, /*mayUseTool=*/false);
  llvm::erase_if(actions,
                 [](const PreviewAction &action) { return action.kind == TransformKind::Isa; });
  return actions;
}

llvm::Expected<std::vector<Edit>> applyTransform(Document &document, TransformKind kind,
                                                 Range range) {
  Item *focus = scopeOf(document, range).focus;
  if (!focus)
    return llvm::createStringError("this is not inside a function");
  Preview preview = runPreview(document, {.kind = kind,
                                          .range = range,
                                          .elideConstants = false,
                                          .timeLimit = timeLimit,
                                          .mayUseTool = false});
  if (!preview.error.empty())
    return llvm::createStringError(preview.error);
  // The first note says that nothing changes. For a call, the last says why.
  if (preview.before.text == preview.after.text)
    return llvm::createStringError(kind == TransformKind::Inline ? preview.notes.back()
                                                                 : preview.notes.front());
  std::optional<std::vector<Edit>> edits = patch(document, *focus, preview);
  if (!edits || !gives(document, *focus, *edits, preview.after.text))
    return llvm::createStringError(
        "the result cannot be written into this text; the preview shows it");
  return std::move(*edits);
}

} // namespace mlird::features
