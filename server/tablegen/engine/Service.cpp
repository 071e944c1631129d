#include "tablegen/engine/Service.h"

#include "dialect/schema/TableGenReader.h"
#include "engine/project/TableGen.h"
#include "index/Store.h"
#include "platform/Memory.h"
#include "platform/Process.h"
#include "tablegen/engine/Errors.h"
#include "tablegen/engine/Generator.h"
#include "tablegen/engine/Records.h"
#include "tablegen/engine/Warnings.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlird::tablegen {
namespace {

/// A file that includes itself grows without end.
constexpr size_t maxBytes = size_t{2} << 30;
/// Each costs a parse of all that the file includes.
constexpr unsigned maxLosses = 30;

schema::TableGenInput inputOf(const Source &source, const engine::Environment &environment) {
  platform::limitMemory(maxBytes);
  schema::TableGenInput input{source.top,
                              engine::includeFoldersFor(source.file, environment.schema), maxLosses,
                              source.file.unsaved, source.file.path};
  input.includeFolders.push_back(llvm::sys::path::parent_path(source.top).str());
  return input;
}

/// Whether the CMake or Bazel file beside it gives it to `mlir-tblgen`.
bool isBuiltAlone(StringRef file) {
  namespace path = llvm::sys::path;
  std::string name = llvm::Regex::escape(path::filename(file)),
              stem = llvm::Regex::escape(path::stem(file));
  llvm::Regex names("LLVM_TARGET_DEFINITIONS +" + name + "|td_file *= *\"" + name +
                    "|add_mlir_(dialect|interface)\\( *" + stem + "[ )]");
  return llvm::any_of(std::array{"CMakeLists.txt", "BUILD", "BUILD.bazel"}, [&](const char *build) {
    return names.match(index::readText(path::parent_path(file).str() + "/" + build));
  });
}

/// One reading of a file, through itself or one that includes it.
struct Reading {
  schema::TableGenInput input;
  schema::ParsedTableGen parsed;
  std::vector<Entity> entities;
  schema::Records records;
  std::vector<Job> jobs;

  /// What does not show in the errors are the statements that are lost with those that have them.
  size_t lostBytes(const Syntax &syntax) const {
    const std::string &mended = parsed.mended.at(input.focus);
    if (!parsed.hasRecords || !llvm::is_contained(parsed.files, input.focus))
      return syntax.text.size() + 1;
    return llvm::count(mended, ' ') - llvm::count(syntax.text, ' ');
  }
};

Checked check(const Check &request, const engine::Environment &environment,
              const worker::Router &router) {
  const std::string &path = request.source.file.path;
  Syntax syntax(request.source.file.unsaved.at(path));
  std::vector<std::string> tops{request.source.top.empty() ? path : request.source.top};
  if (request.source.top.empty() && !isBuiltAlone(path))
    llvm::append_range(tops, request.surroundings.includers);

  std::optional<Reading> best;
  std::vector<Problem> errorsAlone;
  for (const std::string &top : tops) {
    Reading reading{inputOf({request.source.file, top}, environment)};
    reading.input.onError = [&](const schema::TableGenError &error) {
      router.report(Checked{{problemOf(syntax, path, error)}});
    };
    reading.parsed = schema::parseTableGen(
        reading.input, [&](llvm::SourceMgr &sources, const llvm::RecordKeeper &records) {
          reading.entities = listEntities(sources, records);
          reading.jobs = findJobs(sources, records, path);
          if (!reading.jobs.empty())
            reading.records = schema::readRecords(sources, records);
        });
    if (top == path)
      errorsAlone = explainErrors(request, syntax, reading.parsed, reading.entities,
                                  reading.input.includeFolders, environment.schema);
    if (!best || reading.lostBytes(syntax) < best->lostBytes(syntax))
      best = std::move(reading);
    if (best->lostBytes(syntax) == 0)
      break;
  }

  Checked checked{
      best->input.path == path ? errorsAlone
                               : explainErrors(request, syntax, best->parsed, best->entities,
                                               best->input.includeFolders, environment.schema),
      best->input.path, best->parsed.files, best->input.includeFolders, std::move(best->entities)};
  if (best->input.path != path && syntax.hasIncludes() && !errorsAlone.empty()) {
    Problem &lack = checked.problems.emplace_back(errorsAlone.front());
    std::tie(lack.code, lack.severity) = std::pair(Code::TableGenUnknown, Severity::Information);
    lack.help = "So this file is valid only as a part of " +
                llvm::sys::path::filename(best->input.path).str() +
                ". It is an error if your build reads it by itself.";
  }
  Generator generator(best->input, best->parsed, environment.scratchFolder);
  for (Problem &problem : generator.check(syntax, best->jobs, best->records)) {
    excuseUpstreamOp(request, checked.entities, environment.schema, problem);
    checked.problems.push_back(std::move(problem));
  }
  llvm::erase_if(best->records.definitions, [&](const schema::Definition &definition) {
    return llvm::any_of(checked.problems, [&](const Problem &problem) {
      const Statement *statement = syntax.statementAt(problem.range.begin);
      return problem.isError() && (!statement || syntax.nameOf(*statement) == definition.record);
    });
  });
  llvm::append_range(checked.problems,
                     findWarnings(syntax, path, std::move(best->records), environment));
  std::ranges::stable_sort(checked.problems, {}, &Problem::range);
  return checked;
}

} // namespace

void serve(const engine::Environment &environment, worker::Router &router) {
  router.on<Check>([&](const Check &request) { return check(request, environment, router); });
  router.on<Describe>([&](const Describe &request) {
    Description description;
    schema::parseTableGen(inputOf(request.source, environment),
                          [&](llvm::SourceMgr &sources, const llvm::RecordKeeper &records) {
                            description = describe(sources, records, request.names);
                          });
    return description;
  });
  router.on<Generate>([&](const Generate &request) {
    schema::TableGenInput input = inputOf(request.source, environment);
    schema::ParsedTableGen parsed =
        schema::parseTableGen(input, [](llvm::SourceMgr &, const llvm::RecordKeeper &) {});
    return Generator(input, parsed, environment.scratchFolder).generate(request.op);
  });
}

} // namespace mlird::tablegen
