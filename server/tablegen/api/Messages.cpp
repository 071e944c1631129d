#include "tablegen/api/Messages.h"

#include "engine/api/SharedFields.h"

namespace mlird::tablegen {

/// There are thousands, so each goes without the names of its fields.
static void to_json(nlohmann::json &out, const Entity &entity) {
  out = std::tie(entity.kind, entity.name, entity.file, entity.line, entity.column,
                 entity.parameters, entity.summary, entity.irName, entity.isClass);
}

static void from_json(const nlohmann::json &in, Entity &entity) {
  entity = {in.at(0), in.at(1), in.at(2), in.at(3), in.at(4),
            in.at(5), in.at(6), in.at(7), in.at(8)};
}

MLIRD_FIELDS(Source, file, top)
MLIRD_FIELDS(Checked, problems, top, files, includeFolders, entities)
MLIRD_FIELDS(Check, source, surroundings, hasOwnMlir)
MLIRD_FIELDS(Description::Field, name, type, value, comment, file, line)
MLIRD_FIELDS(Description, fields, variables, comment, syntaxLine)
MLIRD_FIELDS(Describe, source, names)
MLIRD_FIELDS(Generate, source, op)

} // namespace mlird::tablegen

MLIRD_MESSAGE(tablegen::Check)
MLIRD_MESSAGE(tablegen::Checked)
MLIRD_MESSAGE(tablegen::Describe)
MLIRD_MESSAGE(tablegen::Description)
MLIRD_MESSAGE(tablegen::Generate)
