#include "tablegen/engine/Generator.h"

#include "platform/Files.h"
#include "problem/Wording.h"
#include "text/Spelling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlird::tablegen {
namespace {

/// It stops at its first, so each costs a run.
constexpr unsigned maxErrors = 5;

/// Its first error, with the notes that follow.
struct Complaint {
  std::string message, help;
  /// The first place in the file, with the line and the column from 1; or 0.
  uint32_t line = 0, column = 0;
  /// Of an error in a format: that line of it, and where in the line.
  std::string quoted;
  size_t caret = 0;
};

std::optional<Complaint> readComplaint(StringRef printed, StringRef path) {
  static const llvm::Regex form("^((.*):([0-9]+):([0-9]+): )?(error|note): (.*)$");
  llvm::SmallVector<StringRef> lines;
  printed.split(lines, '\n');
  std::optional<Complaint> complaint;
  for (auto [index, line] : llvm::enumerate(lines)) {
    llvm::SmallVector<StringRef, 7> parts;
    if (!form.match(line, &parts) || (!complaint && parts[5] == "note"))
      continue;
    bool isInFormat =
        parts[1].empty() && index + 2 < lines.size() && lines[index + 2].trim().starts_with("^");
    if (!complaint)
      complaint = {.message = parts[6].str(),
                   .quoted = isInFormat ? lines[index + 1].rtrim().str() : "",
                   .caret = isInFormat ? lines[index + 2].find('^') : 0};
    else if (isInFormat && parts[5] == "note")
      complaint->help = parts[6];
    if (complaint->line == 0 && parts[2].ends_with(path)) {
      parts[3].getAsInteger(10, complaint->line);
      parts[4].getAsInteger(10, complaint->column);
    }
  }
  return complaint;
}

bool isInFormatWord(char c) { return index::isWordCharacter(c) || c == '$' || c == '-'; }

/// Where a record's own text has the element of its format that is to blame; or empty.
StringRef findElement(const Syntax &syntax, const Statement &record, const Complaint &complaint) {
  StringRef rest = StringRef(complaint.quoted).substr(complaint.caret);
  size_t length = std::max<size_t>(
      rest.starts_with("`") ? rest.find('`', 1) + 1 : rest.take_while(isInFormatWord).size(), 1);
  ArrayRef<CodeToken> format = syntax.valueOf(record, "assemblyFormat");
  for (const CodeToken &token : format)
    if (size_t at = token.find(complaint.quoted);
        token.isString() && at != StringRef::npos && !rest.empty())
      return token.substr(at + complaint.caret, length);
  // The format is put together from several strings.
  for (const CodeToken &token : format)
    if (size_t at = token.find(rest.take_front(length)); length > 1 && at != StringRef::npos)
      return token.substr(at, length);
  return format.empty() ? StringRef() : format.front().split('\n').first;
}

void offerFix(const Syntax &syntax, const Statement &record, const schema::Records &records,
              Problem &problem) {
  auto definition =
      std::ranges::find(records.definitions, syntax.nameOf(record), &schema::Definition::record);
  ArrayRef<CodeToken> format = syntax.valueOf(record, "assemblyFormat");
  if (format.empty() || !format.back().isString() || definition == records.definitions.end())
    return;
  StringRef last = format.back().inside().rtrim();
  auto insert = [&](const std::string &what, size_t at, const std::string &text) {
    Offset place = syntax.rangeOf(last).begin + at;
    problem.payload = payload::Remedy{"Add " + what, {{{place, place}, text}}};
  };
  if (says(problem.message, Phrase::LacksAttributeDictionary)) {
    size_t colon = last.find("`:`");
    colon == StringRef::npos ||
            last.take_front(colon).count('(') != last.take_front(colon).count(')')
        ? insert("attr-dict", last.size(), " attr-dict")
        : insert("attr-dict", colon, "attr-dict ");
  } else if (auto directive = findPhrase(problem.help, Phrase::LacksTypeDirective)) {
    insert(directive->front().str(), last.size(),
           (last.contains("type(") ? " `,` " : " `:` ") + directive->front().str());
  } else if (says(problem.message, Phrase::UnknownFormatVariable)) {
    std::vector<std::string> names;
    for (const schema::Field &field : llvm::concat<const schema::Field>(
             definition->operands, definition->attributes, definition->results, definition->regions,
             definition->successors))
      names.push_back("$" + field.name);
    std::vector<StringRef> meant =
        similarWords(StringRef(syntax.text).slice(problem.range.begin, problem.range.end),
                     llvm::to_vector_of<StringRef>(names));
    // With no slip, the one that the format does not have yet.
    std::vector<StringRef> unused;
    llvm::copy_if(names, std::back_inserter(unused),
                  [&](StringRef name) { return !StringRef(definition->format).contains(name); });
    if (meant.empty() && !unused.empty())
      meant = {unused.front()};
    problem.help = "It has " + (names.empty() ? "none" : llvm::join(names, ", ")) + ".";
    if (!meant.empty())
      problem.payload = payload::Replacement{meant.front().str()};
  }
}

} // namespace

Generator::Generator(const schema::TableGenInput &input, const schema::ParsedTableGen &parsed,
                     const std::string &scratchFolder)
    : input(input), mirror(scratchFolder + "/" + platform::randomName()),
      focusText(parsed.mended.at(input.focus)), hasTop(parsed.mended.contains(input.path)) {
  for (const auto &[path, text] : parsed.mended)
    if (llvm::is_contained(parsed.files, path))
      write(path, text);
}

Generator::~Generator() { (void)llvm::sys::fs::remove_directories(mirror); }

void Generator::write(const std::string &path, StringRef text) const {
  (void)llvm::sys::fs::create_directories(llvm::sys::path::parent_path(mirror + path), true,
                                          llvm::sys::fs::owner_all);
  llvm::consumeError(platform::writeOwnFile(mirror + path, text));
}

platform::Finished Generator::run(const Job &job) const {
  std::vector<std::string> command{platform::sharedFolder() + "/tablegen/bin/mlir-tblgen",
                                   (hasTop ? mirror : "") + input.path};
  llvm::append_range(command, job);
  for (const std::string &folder : input.includeFolders)
    llvm::append_values(command, "-I", mirror + folder, "-I", folder);
  // It looks for an include in the current folder first.
  (void)llvm::sys::fs::set_current_path("/");
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
  return platform::runProgram(command, "");
}

std::vector<Problem> Generator::check(const Syntax &syntax, ArrayRef<Job> jobs,
                                      const schema::Records &records) {
  std::vector<Problem> problems;
  Text text(syntax.text);
  for (const Job &job : jobs)
    while (problems.size() < maxErrors) {
      platform::Finished finished = run(job);
      if (finished.status == 0)
        break;
      std::optional<Complaint> complaint = readComplaint(finished.errors, input.focus);
      const Statement *record =
          complaint && complaint->line > 0
              ? syntax.statementAt(
                    text.offsetOf({complaint->line - 1, complaint->column - 1}, Encoding::Utf8))
              : nullptr;
      if (!record) {
        // An error in another file that keeps it from this one is reported where that is open.
        bool isOwn = !complaint || !StringRef(finished.errors).contains(".td:");
        problems.push_back(
            {text.lineRange(0),
             isOwn && finished.obstacle.empty() ? Code::TableGen : Code::TableGenUnknown,
             "mlir-tblgen " + job.front() + " " +
                 (!finished.obstacle.empty() ? "cannot be started: " + finished.obstacle
                  : complaint                ? "stops: " + complaint->message
                                             : "crashes on this file")});
        break;
      }
      StringRef place =
          complaint->quoted.empty() ? StringRef() : findElement(syntax, *record, *complaint);
      if (place.empty())
        place = record->name().empty() ? record->header[0] : record->name();
      Problem &problem = problems.emplace_back(syntax.rangeOf(place), Code::TableGen,
                                               complaint->message, complaint->help);
      offerFix(syntax, *record, records, problem);
      // The next run is without this record, unless another needs it.
      StringRef name = syntax.nameOf(*record);
      if (record->header[0] != "def" || (!name.empty() && llvm::count(syntax.tokens, name) > 1))
        break;
      Range range = syntax.rangeOf(record->text);
      std::replace_if(
          focusText.begin() + range.begin, focusText.begin() + range.end,
          [](char c) { return c != '\n'; }, ' ');
      write(input.focus, focusText);
    }
  return problems;
}

engine::Converted Generator::generate(StringRef op) {
  engine::Converted code;
  for (const char *generator : {"-gen-op-decls", "-gen-op-defs"}) {
    platform::Finished finished =
        run({generator, "-op-include-regex=^" + llvm::Regex::escape(op) + "$"});
    if (std::optional<Complaint> complaint = readComplaint(finished.errors, input.focus);
        finished.status != 0)
      return {.error = "mlir-tblgen fails" + (complaint ? ": " + complaint->message : "")};
    code.output += finished.output;
  }
  return code;
}

} // namespace mlird::tablegen
