#include "dialect/schema/TableGenParser.h"

#include "dialect/schema/Statements.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

namespace mlird::schema {
namespace {

using llvm::StringRef;
using Use = llvm::function_ref<void(llvm::SourceMgr &, const llvm::RecordKeeper &)>;

TableGenError errorAt(const llvm::SMDiagnostic &place, StringRef message) {
  const llvm::SourceMgr *sources = place.getSourceMgr();
  unsigned buffer =
      sources && place.getLoc().isValid() ? sources->FindBufferContainingLoc(place.getLoc()) : 0;
  if (buffer == 0)
    return {.message = message.str()};
  return {place.getFilename().str(), message.str(),
          static_cast<uint32_t>(place.getLoc().getPointer() -
                                sources->getMemoryBuffer(buffer)->getBufferStart()),
          static_cast<uint32_t>(place.getLineNo())};
}

/// Refuses a file that keeps including itself, on which TableGen would run out of memory.
class CycleBreaker : public llvm::vfs::ProxyFileSystem {
public:
  CycleBreaker(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files, std::string &refused)
      : ProxyFileSystem(std::move(files)), refused(refused) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    // A file with a guard is opened once more inside itself.
    constexpr unsigned maxNesting = 3;
    if (nestingOf(path.str()) < maxNesting)
      return ProxyFileSystem::openFileForRead(path);
    refused = path.str();
    return std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }

private:
  /// How often the file is among the includers of its latest reading.
  static unsigned nestingOf(StringRef path) {
    // TableGen parses with this one.
    const llvm::SourceMgr &sources = llvm::SrcMgr;
    unsigned count = 0;
    // Two readings of an unsaved text share their bytes, so an includer is the latest that fits.
    const char *include = nullptr;
    for (unsigned id = sources.getNumBuffers(); id > 0; --id) {
      const llvm::MemoryBuffer &buffer = *sources.getMemoryBuffer(id);
      bool isIt = buffer.getBufferIdentifier() == path;
      if (count == 0 ? !isIt : include < buffer.getBufferStart() || include > buffer.getBufferEnd())
        continue;
      count += isIt;
      include = sources.getParentIncludeLoc(id).getPointer();
    }
    return count;
  }

  std::string &refused;
};

class Parser {
public:
  explicit Parser(const TableGenInput &input) : input(input), directories(input.includeFolders) {
    directories.push_back(llvm::sys::path::parent_path(input.path).str());
    result.mended = input.unsaved;
  }

  /// False if it has left a statement out, and is worth another try.
  bool attempt(Use use) {
    auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
        llvm::vfs::createPhysicalFileSystem());
    // TableGen looks for an include in the current folder first, and would then give a relative
    // path.
    files->setCurrentWorkingDirectory("/");
    auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    for (const auto &[name, text] : result.mended)
      overlay->addFile(name, 0, llvm::MemoryBuffer::getMemBufferCopy(text, name));
    files->pushOverlay(overlay);
    auto buffer = files->getBufferForFile(input.path);
    if (!buffer) {
      result.errors.push_back({input.path, buffer.getError().message()});
      return result.lacksFile = true;
    }
    llvm::SourceMgr sources;
    cyclic.clear();
    sources.setVirtualFileSystem(llvm::makeIntrusiveRefCnt<CycleBreaker>(files, cyclic));
    sources.AddNewSourceBuffer(std::move(*buffer), llvm::SMLoc());
    sources.setIncludeDirs(directories);
    sources.setDiagHandler([](const llvm::SMDiagnostic &diagnostic,
                              void *self) { static_cast<Parser *>(self)->note(diagnostic); },
                           this);
    blamed.reset();
    llvm::RecordKeeper records;
    bool failed = llvm::TableGenParseFile(sources, records);
    for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
      if (StringRef name = sources.getMemoryBuffer(id)->getBufferIdentifier();
          !llvm::is_contained(result.files, name))
        result.files.push_back(name.str());
    // An assertion that fails is an error, and yet the parse goes on.
    if (!failed && (!blamed || input.focus.empty())) {
      result.errors.resize(result.errors.size() - blamed.has_value());
      use(sources, records);
      return result.hasRecords = true;
    }
    if (!blamed)
      result.errors.push_back({input.path, "TableGen rejects it"});
    return !blamed || !leaveOut(sources, *blamed, result.errors.back().message);
  }

  ParsedTableGen result;

private:
  /// The first error of an attempt counts. What follows it may say where the class with it was
  /// used.
  void note(const llvm::SMDiagnostic &diagnostic) {
    bool isFirst = !blamed && diagnostic.getKind() == llvm::SourceMgr::DK_Error;
    if (!isFirst && !(blamed && blamed->getFilename() != input.focus &&
                      diagnostic.getFilename() == input.focus))
      return;
    blamed = diagnostic;
    if (isFirst)
      result.errors.push_back({.message = cyclic.empty()
                                              ? diagnostic.getMessage().str()
                                              : llvm::sys::path::filename(cyclic).str() +
                                                    " includes itself, directly or through other "
                                                    "files, and has no #ifndef guard"});
    result.errors.back() = errorAt(diagnostic, result.errors.back().message);
    if (input.onError)
      input.onError(result.errors.back());
  }

  /// Blanks the statement with an error, and at once all that would fail for the same reason or for
  /// the lack of those. So one missing include costs a few attempts, however much depends on it.
  bool leaveOut(const llvm::SourceMgr &sources, const llvm::SMDiagnostic &error,
                StringRef message) {
    std::vector<std::pair<const llvm::MemoryBuffer *, Statement>> statements;
    for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
      for (Statement &each : splitStatements(sources.getMemoryBuffer(id)->getBuffer()))
        statements.emplace_back(sources.getMemoryBuffer(id), std::move(each));
    const char *place = error.getLoc().getPointer();
    auto culprit = llvm::find_if(statements, [&](const auto &each) {
      return each.second.text.begin() <= place && place <= each.second.text.end();
    });
    if (culprit == statements.end())
      culprit = llvm::find_if(statements, [&](const auto &each) {
        return each.first->getBufferEnd() == place && each.second.included().empty() &&
               !StringRef(";}").contains(each.second.text.back());
      });
    if (culprit == statements.end())
      return false;
    if (StringRef included = culprit->second.included(); !included.empty() && cyclic.empty()) {
      result.lacksFile = true;
      bool followsRecords = culprit != statements.begin() &&
                            std::prev(culprit)->first == culprit->first &&
                            std::prev(culprit)->second.included().empty();
      result.errors.back().missingFile = included;
      result.lacksPart |=
          followsRecords || llvm::sys::path::parent_path(culprit->first->getBufferIdentifier())
                                .ends_with(llvm::sys::path::parent_path(included));
    }

    llvm::StringSet<> undefined;
    StringRef quoted = message.split('\'').second.split('\'').first;
    // The message may also quote a record that is there, or a field of a class.
    auto declares = [&](const auto &each) {
      return each.second.name() == quoted ||
             (each.first != culprit->first && each.second.isClass() &&
              llvm::is_contained(each.second.body, quoted));
    };
    if (!quoted.empty() && llvm::none_of(statements, declares))
      undefined.insert(quoted);
    auto isUndefined = [&](StringRef word) { return undefined.contains(word); };
    auto drop = [&](const auto &each) {
      blank(*each.first, each.second);
      bool isAnonymous =
          each.second.text.drop_front(each.second.header[0].size()).ltrim().starts_with(":");
      if (each.second.included().empty() && !isAnonymous)
        undefined.insert(each.second.name());
    };
    drop(*culprit);
    for (const auto &each : llvm::make_range(std::next(culprit), statements.end()))
      if (each.first == culprit->first &&
          llvm::any_of(llvm::concat<const StringRef>(each.second.header, each.second.body),
                       isUndefined))
        drop(each);
    return true;
  }

  /// It keeps the statement's lines.
  void blank(const llvm::MemoryBuffer &buffer, const Statement &statement) {
    for (StringRef word : statement.header)
      if (word.consume_front("\""))
        result.lostStrings.push_back(word.drop_back().str());
    std::string &text =
        result.mended.try_emplace(buffer.getBufferIdentifier().str(), buffer.getBuffer())
            .first->second;
    auto start = text.begin() + (statement.text.begin() - buffer.getBufferStart());
    std::replace_if(start, start + statement.text.size(), [](char c) { return c != '\n'; }, ' ');
  }

  const TableGenInput &input;
  std::vector<std::string> directories;
  std::optional<llvm::SMDiagnostic> blamed;
  /// The file that this attempt has found to include itself; or empty.
  std::string cyclic;
};

} // namespace

ParsedTableGen parseTableGen(const TableGenInput &input, Use use) {
  Parser parser(input);
  for (unsigned losses = 0; !parser.attempt(use) && losses < input.maxLosses;)
    ++losses;
  return std::move(parser.result);
}

} // namespace mlird::schema
