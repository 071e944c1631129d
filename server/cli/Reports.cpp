#include "cli/Reports.h"

#include "cli/Inputs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json.hpp>

namespace mlird::cli {
namespace {

using json = nlohmann::ordered_json;

/// How much of a long line is shown on either side of the place.
constexpr Offset contextBytes = 160;

bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

Position positionOf(const Text &text, Offset offset) {
  Position position = text.positionOf(offset, Encoding::Utf32);
  bool afterMark =
      position.line == 0 && position.column > 0 && text.pageFrom(0).starts_with(byteOrderMark);
  return {position.line + 1, position.column + 1 - afterMark};
}

Location locate(const Text &text, Range range) {
  Range line = text.lineAround(range.begin);
  Offset place = std::min(range.begin, line.end);
  StringRef before =
      text.view({line.begin, place}).take_back(contextBytes).drop_while(continuesCharacter);
  before.consume_front(byteOrderMark);
  StringRef after = text.view({place, line.end});
  size_t shown = std::min<size_t>(after.size(), contextBytes);
  while (shown < after.size() && continuesCharacter(after[shown]))
    ++shown;
  std::string caret;
  for (char byte : before)
    if (!continuesCharacter(byte))
      caret += byte == '\t' ? '\t' : ' ';
  return {positionOf(text, range.begin), positionOf(text, range.end),
          printable((before + after.take_front(shown)).str()) + "\n" + caret + "^\n"};
}

const char *wordFor(Severity severity) {
  constexpr std::array names{"error", "warning", "information", "hint"};
  return names[static_cast<size_t>(severity) - 1];
}

void printText(const Row &row, llvm::raw_ostream &out) {
  auto heading = [&](const Location &location, StringRef kind,
                     StringRef message) -> llvm::raw_ostream & {
    return out << printable(row.file) << ":" << location.begin.line << ":" << location.begin.column
               << ": " << kind << ": " << printable(message);
  };
  heading(row.location, wordFor(row.problem.severity), row.problem.message)
      << " [" << nameOf(row.problem.code) << "]\n"
      << row.location.excerpt;
  for (StringRef line : llvm::split(row.problem.help, '\n'))
    if (!line.empty())
      out << "note: " << printable(line) << "\n";
  for (auto [note, location] : llvm::zip(row.problem.notes, row.notes))
    heading(location, "note", note.message) << "\n" << location.excerpt;
}

json toJson(ArrayRef<Row> rows) {
  json list = json::array();
  for (const Row &row : rows)
    list.push_back({{"file", row.file},
                    {"line", row.location.begin.line},
                    {"column", row.location.begin.column},
                    {"severity", wordFor(row.problem.severity)},
                    {"code", nameOf(row.problem.code)},
                    {"message", row.problem.fullMessage()}});
  return list;
}

json sarifLocation(StringRef file, const Location &location) {
  std::string uri = file.starts_with("/") ? "file://" : "";
  for (char c : file)
    uri += llvm::isAlnum(c) || StringRef("/-._~").contains(c) ? std::string(1, c)
                                                              : "%" + llvm::toHex(StringRef(&c, 1));
  json region{{"startLine", location.begin.line},
              {"startColumn", location.begin.column},
              {"endLine", location.end.line},
              {"endColumn", location.end.column}};
  return {{"physicalLocation", {{"artifactLocation", {{"uri", uri}}}, {"region", region}}}};
}

/// In SARIF's messages, a single brace starts a placeholder.
json sarifMessage(StringRef message) {
  std::string text;
  for (char c : message)
    text.append(c == '{' || c == '}' ? 2 : 1, c);
  return {{"text", text}};
}

json toSarif(ArrayRef<Row> rows, StringRef version) {
  json results = json::array(), rules = json::array();
  for (const Row &row : rows) {
    if (json rule{{"id", nameOf(row.problem.code)}}; llvm::find(rules, rule) == rules.end())
      rules.push_back(rule);
    json &result = results.emplace_back(
        json{{"ruleId", nameOf(row.problem.code)},
             {"level",
              row.problem.severity <= Severity::Warning ? wordFor(row.problem.severity) : "note"},
             {"message", sarifMessage(row.problem.fullMessage())},
             {"locations", json::array({sarifLocation(row.file, row.location)})}});
    for (auto [index, note, location] : llvm::enumerate(row.problem.notes, row.notes)) {
      json &related = result["relatedLocations"].emplace_back(sarifLocation(row.file, location));
      related.update({{"id", index}, {"message", sarifMessage(note.message)}});
    }
  }
  json run{
      {"tool", {{"driver", {{"name", "mlird"}, {"version", version.str()}, {"rules", rules}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", results}};
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({run})}};
}

} // namespace

Row makeRow(StringRef file, const Text &text, const Problem &problem) {
  Row row{file.str(), problem, locate(text, problem.range)};
  for (const Note &note : problem.notes)
    row.notes.push_back(locate(text, note.range));
  return row;
}

void printReport(ArrayRef<Row> rows, ReportFormat format, StringRef version,
                 llvm::raw_ostream &out) {
  if (format == ReportFormat::Text) {
    for (const Row &row : rows)
      printText(row, out);
    return;
  }
  json report = format == ReportFormat::Json ? toJson(rows) : toSarif(rows, version);
  out << report.dump(2, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace) << "\n";
}

} // namespace mlird::cli
