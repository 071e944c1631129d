#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// The ops that an unknown one may have been meant as, the likeliest first.
std::vector<std::string> respellOp(const Snapshot &snapshot, const Item &op);

/// The names in sight that an undefined one may have been meant as.
std::vector<StringRef> respellName(const Snapshot &snapshot, Occurrence undefined);

/// For an op written with no dialect, as before upstream split up `std`: the ops of that name.
std::vector<std::string> opsNamed(const schema::Index &schema, StringRef bareName);

/// A word that stands for a type and is none, without the `4x` of a shape before it.
struct MisspelledType {
  Range range;
  std::vector<StringRef> meant;
};
std::optional<MisspelledType> findMisspelledType(const Snapshot &snapshot, const Item &item,
                                                 const Problem &problem);

/// For the first use of an unknown dialect: that name in the known dialects which have it.
std::vector<std::string> respellDialect(const Snapshot &snapshot, const Problem &problem);

} // namespace mlird::features
