#pragma once

#include "dialect/schema/Definition.h"

#include <tuple>

namespace mlird::schema {

struct Dialect : Documented {
  /// Those in its C++ namespace.
  std::vector<Field> enums;
  /// It has no other types, or attributes, than those that TableGen defines.
  bool listsTypes = false, listsAttributes = false;
  /// A file that its `.td` files include is missing, so it may have any other op.
  bool isIncomplete = false;
  /// Only a project's `.td` file has it.
  bool isForeign = false;
};

/// A pass or a named pipeline, by its name on a command line.
struct Pass : Documented {
  /// A switch is spelled `Unit`. The `cppType` of any other is the kind of its value, as `uint`.
  std::vector<Field> options;
  /// It has no other options than those.
  bool listsOptions = false;
};

/// By its C++ name.
struct Enum : Documented {
  Field values;
};

/// An interface of types or of attributes, by its C++ name.
struct Interface {
  std::string name;
  bool isOfTypes = false;
};

/// The types and attributes whose C++ class has one name, in whichever namespace.
struct CppClass {
  struct Member {
    std::string qualifiedName, definition;
    bool operator==(const Member &) const = default;
  };
  std::string name;
  std::vector<Member> members;
};

/// What upstream has put in place of an op or a type that it removed or changed. `std.` is the name
/// for all ops of that dialect.
struct Change {
  std::string name;
  /// The names to use now, the likeliest first.
  std::vector<std::string> heirs;
  /// What to do, where a new name is not enough.
  std::string advice;
  /// A regular expression for the old text, and the new text with `\1` for its groups.
  std::string pattern, replacement;
};

/// A string in a `.td` statement that could not be read. It may be an op's mnemonic.
struct Unreadable {
  std::string name;
};

/// Records of all kinds, as they are read and before they are indexed.
struct Records {
  std::vector<Definition> definitions;
  std::vector<Dialect> dialects;
  std::vector<Pass> passes;
  std::vector<Enum> enums;
  std::vector<Interface> interfaces;
  std::vector<CppClass> classes;
  std::vector<Change> changes;
  std::vector<Unreadable> unreadable;

  /// Calls `visit` with the list of each kind.
  template <typename Visit>
  void forEachKind(Visit visit) {
    std::apply([&](auto &...lists) { (visit(lists), ...); }, all());
  }
  template <typename Kind>
  std::vector<Kind> &of() {
    return std::get<std::vector<Kind> &>(all());
  }
  bool empty() const {
    return definitions.empty() && dialects.empty() && passes.empty() && enums.empty() &&
           interfaces.empty() && classes.empty() && changes.empty() && unreadable.empty();
  }
  void append(Records other) {
    other.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
      std::ranges::move(list, std::back_inserter(of<Kind>()));
    });
  }

private:
  std::tuple<std::vector<Definition> &, std::vector<Dialect> &, std::vector<Pass> &,
             std::vector<Enum> &, std::vector<Interface> &, std::vector<CppClass> &,
             std::vector<Change> &, std::vector<Unreadable> &>
  all() {
    return {definitions, dialects, passes, enums, interfaces, classes, changes, unreadable};
  }
};

} // namespace mlird::schema
