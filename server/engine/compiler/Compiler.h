#pragma once

#include "dialect/schema/Index.h"
#include "engine/api/Judging.h"
#include "engine/api/WhyNot.h"
#include "engine/compiler/Driver.h"
#include "llvm/ADT/STLFunctionalExtras.h"

// What a project's compiler does in the engine's place. These block, and belong in a throw-away
// process. `schema` is the project's, and helps only to tell where ops begin and end.

namespace mlird::engine::compiler {

void awaitJudge(Driver &driver, const Judging &how);
Judged judge(Driver &driver, const Judge &request, const schema::Index &schema,
             llvm::function_ref<void(const Judged &)> report);
Transformed transform(Driver &driver, const Transform &request, const schema::Index &schema,
                      llvm::function_ref<void(Progress)> report);
Simplifications findSimplifications(Driver &driver, const WhyNot &request,
                                    const schema::Index &schema);
Tried tryCommand(Driver &driver, const TryCommand &request);
Described listPasses(Driver &driver);
Converted convert(Driver &driver, const Convert &request);

} // namespace mlird::engine::compiler
