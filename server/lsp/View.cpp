#include "lsp/View.h"

#include "features/docs/Markdown.h"

namespace mlird::lsp {

std::optional<protocol::Markup> toMarkup(const std::string &markdown, bool takesMarkdown) {
  if (markdown.empty())
    return std::nullopt;
  return takesMarkdown ? protocol::Markup{markdown, "markdown"}
                       : protocol::Markup{features::toPlainText(markdown), "plaintext"};
}

Offset Places::offsetOf(protocol::Position position) const {
  return text.offsetOf({position.line, position.character}, client.encoding);
}

Range Places::rangeOf(const protocol::Range &range) const {
  auto [begin, end] = std::minmax({offsetOf(range.start), offsetOf(range.end)});
  return {begin, end};
}

Range Places::rangeOf(const std::optional<protocol::Range> &range) const {
  return range ? rangeOf(*range) : Range{0, text.size()};
}

protocol::Position Places::toLsp(Offset offset) const {
  Position position = text.positionOf(offset, client.encoding);
  return {position.line, position.column};
}

std::vector<protocol::TextEdit> Places::toLsp(ArrayRef<Edit> edits) const {
  std::vector<protocol::TextEdit> list;
  for (const Edit &edit : edits)
    list.push_back({toLsp(edit.range), edit.text});
  return list;
}

protocol::Diagnostic Places::toLsp(const Problem &problem) const {
  protocol::Diagnostic out{toLsp(problem.range),
                           static_cast<protocol::DiagnosticSeverity>(problem.severity),
                           nameOf(problem.code), problem.fullMessage()};
  if (client.hasTags && infoOf(problem.code).has(CodeInfo::Dims))
    out.tags = {protocol::DiagnosticTag::Unnecessary};
  if (client.hasRelatedInformation && !problem.notes.empty())
    out.relatedInformation.emplace();
  for (const Note &note : problem.notes) {
    if (out.relatedInformation)
      out.relatedInformation->push_back({locationOf(note.range), note.message});
    else
      out.message +=
          "\nline " + std::to_string(text.lineOf(note.range.begin) + 1) + ": " + note.message;
  }
  return out;
}

protocol::WorkspaceEdit Places::workspaceEdit(int64_t version, ArrayRef<Edit> edits) const {
  protocol::WorkspaceEdit out;
  if (client.hasVersionedEdits)
    out.documentChanges.emplace().push_back({{uri, version}, toLsp(edits)});
  else
    out.changes.emplace()[uri] = toLsp(edits);
  return out;
}

} // namespace mlird::lsp
