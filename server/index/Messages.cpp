#include "index/Messages.h"

#include "worker/MessageFormat.h"

namespace mlird::index {

MLIRD_FIELDS(Subject, kind, name, record, cppClass, cppNamespace, mayBeShort)
MLIRD_FIELDS(Open, root, exclude)
MLIRD_FIELDS(Size, files)
MLIRD_FIELDS(FindUses, subject, onlyImplementation, withLines, unsaved)
MLIRD_FIELDS(FindExamples, op)
MLIRD_FIELDS(FindEmitter, message, isPart, cppClass)
MLIRD_FIELDS(FindClass, cppClass)
MLIRD_FIELDS(Unused, names)
MLIRD_FIELDS(FindUnused, subjects)
MLIRD_FIELDS(Strings::Pass, name, summary, file, line)
MLIRD_FIELDS(Strings, passes, words)

/// There may be tens of thousands, so each goes without the names of its fields.
static void to_json(nlohmann::json &out, const Place &place) {
  out = std::tie(place.file, place.line, place.column, place.wideColumn, place.length, place.role,
                 place.isGuess, place.text);
}

static void from_json(const nlohmann::json &in, Place &place) {
  place = {in.at(0), in.at(1), in.at(2), in.at(3), in.at(4), in.at(5), in.at(6), in.at(7)};
}

MLIRD_FIELDS(Places, files, places, tests)

} // namespace mlird::index

MLIRD_MESSAGE(index::Open)
MLIRD_MESSAGE(index::Refresh)
MLIRD_MESSAGE(index::Size)
MLIRD_MESSAGE(index::FindUses)
MLIRD_MESSAGE(index::FindExamples)
MLIRD_MESSAGE(index::FindEmitter)
MLIRD_MESSAGE(index::FindClass)
MLIRD_MESSAGE(index::Places)
MLIRD_MESSAGE(index::FindUnused)
MLIRD_MESSAGE(index::Unused)
MLIRD_MESSAGE(index::ListStrings)
MLIRD_MESSAGE(index::Strings)
