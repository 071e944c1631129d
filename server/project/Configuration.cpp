#include "project/Configuration.h"

#include "syntax/Lexer.h"
#include "text/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include "problem/CodeNames.h"
#include <nlohmann/json.hpp>

namespace mlird::project {
namespace {

namespace fs = llvm::sys::fs;
using json = nlohmann::ordered_json;
using enum syntax::TokenKind;

constexpr uint64_t maxFileBytes = 1 << 20;
constexpr size_t maxBrackets = 1000;

constexpr std::array<std::pair<StringRef, std::vector<std::string> Settings::*>, 5> pathLists{
    {{"dialectPlugins", &Settings::dialectPlugins},
     {"passPlugins", &Settings::passPlugins},
     {"irdl", &Settings::irdl},
     {"tablegen", &Settings::tablegen},
     {"tablegenIncludeDirs", &Settings::tablegenIncludeDirs}}};

constexpr std::array<std::pair<StringRef, std::string Settings::*>, 2> compilers{
    {{"optTool", &Settings::optTool}, {"python", &Settings::python}}};

/// Reads one JSON object into a configuration, over what that has.
class Reader {
public:
  /// The editor's settings have no text, and other keys beside ours.
  Reader(Configuration &out, StringRef folder, StringRef root, StringRef source = "")
      : out(out), folder(folder), root(root.empty() ? folder : root), text(source),
        tokens(syntax::tokenize(text, {0, text.size()})) {}

  void read(const json &object) {
    for (const auto &[name, value] : object.items()) {
      key = name;
      bool isBlank = value.is_string() ? value.get<std::string>().empty()
                                       : !value.is_object() && value.empty();
      if (isBlank || key == "$schema")
        continue;
      auto isKey = [&](const auto &each) { return each.first == key; };
      const auto *list = llvm::find_if(pathLists, isKey);
      if (list != pathLists.end())
        out.settings.*list->second = readList(value, /*arePaths=*/true);
      else if (key == "silence")
        readSilence(value);
      else if (key == "exclude")
        readExclude(value);
      else if (key == "chip" && expect(value.is_string(), "a string"))
        out.settings.chip = note(value, value);
      else if (const auto *program = llvm::find_if(compilers, isKey); program != compilers.end())
        readProgram(value, out.settings.*program->second);
      else if (key == "selectedPython" && tokens.empty())
        readProgram(value, out.settings.selectedPython);
      else if (key == "findCompiler")
        out.settings.findCompiler &= !expect(value.is_boolean(), "true or false") || value == true;
      else if (key == "findDialects")
        out.settings.findDialects &= !expect(value.is_boolean(), "true or false") || value == true;
      else if (key == "pipelines")
        llvm::append_range(out.settings.pipelines, readPairs(value, "names and pipelines"));
      else if (key == "litSubstitutions")
        readSubstitutions(value);
      else if (key == "litToolFolders")
        out.settings.lit.toolFolders = readList(value, /*arePaths=*/true);
      else if (key == "litFeatures")
        out.settings.lit.features = readList(value, /*arePaths=*/false);
      else if (key == "fileCheckOptions")
        out.settings.lit.fileCheckOptions = expect(value.is_string(), "a string") ? value : "";
      else if (!tokens.empty() && key != "chip")
        refuseKey();
    }
  }

private:
  std::string absolute(StringRef path) const {
    llvm::SmallString<256> result;
    fs::expand_tilde(llvm::join(llvm::split(path, "${workspaceFolder}"), root), result);
    llvm::sys::path::make_absolute(folder, result);
    // The folder may be a link, and then only the system knows what `..` is.
    llvm::sys::path::remove_dots(result);
    return result.str().str();
  }

  /// Where the current key is written or, if it is given, its value.
  Range placeOf(const json &value = json()) const {
    auto spells = [](const syntax::Token &token, const json &string) {
      return token.is(String) && json::parse(token.text.str(), nullptr, false) == string;
    };
    auto name = std::ranges::adjacent_find(
        tokens, [&](auto &first, auto &second) { return second.is(Colon) && spells(first, key); });
    if (name == tokens.end())
      return {};
    auto written =
        std::find_if(name + 1, tokens.end(), [&](auto &each) { return spells(each, value); });
    return (written == tokens.end() ? name : written)->range();
  }

  std::string note(const json &written, std::string value) {
    if (tokens.empty())
      out.places.erase({key, value});
    else
      out.places[{key, value}] = placeOf(written);
    return value;
  }

  bool expect(bool holds, StringRef what) {
    if (!holds)
      out.problems.push_back({placeOf(), Code::Settings, "'" + key + "' must be " + what.str()});
    return holds;
  }

  static bool holdsStrings(const json &values) {
    return std::ranges::all_of(values, [](const json &each) { return each.is_string(); });
  }

  std::vector<std::string> readList(const json &list, bool arePaths) {
    std::vector<std::string> values;
    if (expect(list.is_array() && holdsStrings(list), "a list of strings"))
      for (const std::string &value : list.get<std::vector<std::string>>())
        if (std::string full = arePaths ? absolute(value) : value;
            !value.empty() && !llvm::is_contained(values, full))
          values.push_back(note(value, full));
    return values;
  }

  void readExclude(const json &globs) {
    size_t problemsBefore = out.problems.size();
    llvm::append_range(out.settings.exclude, readList(globs, /*arePaths=*/false));
    out.isExcludeUnknown |= out.problems.size() > problemsBefore;
  }

  std::vector<std::pair<std::string, std::string>> readPairs(const json &named, StringRef what) {
    std::vector<std::pair<std::string, std::string>> pairs;
    if (expect(named.is_object() && holdsStrings(named), "an object of " + what.str()))
      for (const auto &[name, value] : named.items())
        pairs.emplace_back(name, value);
    return pairs;
  }

  void readSilence(const json &codes) {
    out.settings.silence = readList(codes, /*arePaths=*/false);
    for (const std::string &code : out.settings.silence)
      if (std::optional<std::string> help = adviseOnCode(code); help && !tokens.empty())
        out.problems.push_back({placeOf(code),
                                Code::Settings,
                                "there is no code '" + code + "'",
                                *help,
                                {},
                                Severity::Warning});
  }

  /// lit runs a test in a folder of its choice, so a path at the start of a value is made absolute.
  void readSubstitutions(const json &named) {
    auto &all = out.settings.lit.substitutions;
    for (auto [name, value] : readPairs(named, "substitutions and their values")) {
      StringRef first = StringRef(value).split(' ').first;
      if (std::string path = absolute(first); first.contains('/') && fs::exists(path))
        value.replace(0, first.size(), StringRef(path).contains(' ') ? "'" + path + "'" : path);
      llvm::erase_if(all, [&](const auto &earlier) { return earlier.first == name; });
      if (!name.empty())
        all.emplace_back(name, llvm::join(llvm::split(value, "${workspaceFolder}"), root));
    }
  }

  /// A bare name is on PATH, unless the folder has it.
  std::string findProgram(const std::string &name) const {
    std::string path = absolute(name);
    llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name);
    return StringRef(name).contains('/') || fs::can_execute(path) ? path : found ? *found : name;
  }

  void readProgram(const json &name, std::string &path) {
    if (expect(name.is_string(), "a string"))
      path = note(name, findProgram(name));
  }

  void refuseKey() {
    std::vector<StringRef> keys{"chip",           "optTool",      "silence",
                                "pipelines",      "findDialects", "litSubstitutions",
                                "litToolFolders", "litFeatures",  "fileCheckOptions",
                                "python",         "findCompiler", "exclude"};
    llvm::append_range(keys, llvm::make_first_range(pathLists));
    std::vector<StringRef> similar = similarWords(key, keys);
    out.problems.push_back({placeOf(),
                            Code::Settings,
                            "there is no setting '" + key + "'",
                            similar.empty() ? "The settings are " + llvm::join(keys, ", ") + "."
                                            : "Did you mean '" + similar.front().str() + "'?",
                            {},
                            Severity::Warning});
  }

  Configuration &out;
  StringRef folder, root;
  Text text;
  std::vector<syntax::Token> tokens;
  std::string key;
};

void readFile(Configuration &out, StringRef root) {
  auto refuse = [&](size_t offset, const std::string &message) {
    Offset begin = std::min(offset, std::max<size_t>(out.text.size(), 1) - 1);
    out.problems.push_back({{begin, begin + 1}, Code::Settings, message});
    out.isExcludeUnknown = true;
  };
  uint64_t size = 0;
  if (!fs::file_size(out.file, size) && size > maxFileBytes)
    return refuse(0, "the settings are larger than mlird's limit of 1 MiB");
  auto file = llvm::MemoryBuffer::getFile(out.file, false, false, /*IsVolatile=*/true);
  if (!file)
    return refuse(0, "the settings cannot be read: " + file.getError().message());
  StringRef text = out.text = (*file)->getBuffer();
  if (text.count('[') + text.count('{') > maxBrackets)
    return refuse(0, "the settings have more than 1,000 brackets, which is mlird's limit");
  try {
    json object = text.trim().empty() ? json::object() : json::parse(out.text);
    if (!object.is_object())
      return refuse(0, "the settings must be a JSON object");
    Reader(out, llvm::sys::path::parent_path(out.file), root, text).read(object);
  } catch (const json::parse_error &error) {
    refuse(error.byte - 1, "this is not JSON: " + StringRef(error.what()).split(": ").second.str());
  } catch (const json::out_of_range &error) {
    refuse(0, StringRef(error.what()).split("] ").second.str());
  }
}

void noteSkipped(Configuration &out, std::vector<std::string> programs, const llvm::Twine &reason) {
  for (std::string &program : programs)
    program = llvm::sys::path::filename(program).str();
  programs.erase(llvm::unique(programs), programs.end());
  if (programs.empty())
    return;
  out.skipped = ("skipped " + llvm::join(programs, ", ") + ", since " + reason).str();
  out.skippedPrograms = programs;
}

/// Takes the compilers and the plugins for which `isDropped` holds out of the settings.
std::vector<std::string> takePrograms(Settings &settings,
                                      llvm::function_ref<bool(StringRef)> isDropped) {
  std::vector<std::string> taken;
  for (auto [key, path] : compilers)
    if (!(settings.*path).empty() && isDropped(settings.*path))
      taken.push_back(std::exchange(settings.*path, ""));
  for (std::vector<std::string> *plugins : {&settings.dialectPlugins, &settings.passPlugins}) {
    llvm::copy_if(*plugins, std::back_inserter(taken), isDropped);
    llvm::erase_if(*plugins, isDropped);
  }
  return taken;
}

/// Why the settings file may not name what runs, though the workspace is trusted; or empty.
std::string findDistrustOfFile(const Configuration &configuration) {
  const Root &root = configuration.root;
  if (root.isForeign)
    return configuration.file + " is outside the workspace";
  if (!root.holds(configuration.file))
    return configuration.file + " is outside " + root.folder + ", the folder that is trusted";
  return root.isOwn(configuration.file) ? "" : configuration.file + " belongs to another user";
}

void dropUntrustedFile(Configuration &out) {
  std::string reason = findDistrustOfFile(out);
  if (reason.empty())
    return;
  std::vector<std::string> programs = takePrograms(out.settings, [](StringRef) { return true; });
  engine::LitSettings &lit = out.settings.lit;
  if (programs.empty() && !(lit.toolFolders.empty() && lit.substitutions.empty()))
    programs.emplace_back("the settings for lit");
  lit = {.features = lit.features};
  noteSkipped(out, programs, reason);
}

/// A program outside the root is the choice of whoever named it. One inside is only what happens to
/// lie at that path.
void dropOtherUsersPrograms(Configuration &out) {
  auto isOthers = [&](StringRef path) {
    return out.root.holds(path) && fs::exists(path) && !out.root.isOwn(path);
  };
  noteSkipped(out, takePrograms(out.settings, isOthers), "another user owns that");
  llvm::erase_if(out.settings.lit.toolFolders, isOthers);
}

void dropWhatIsMissing(Configuration &out) {
  Settings &settings = out.settings;
  for (auto [key, list] : pathLists)
    llvm::erase_if(settings.*list, [&](const std::string &path) {
      bool exists = fs::is_regular_file(path) || fs::is_directory(path);
      if (!exists)
        out.complain(key, path, "there is no " + path);
      return !exists;
    });
  for (auto [key, field] : compilers) {
    std::string &path = settings.*field;
    if (path.empty() || (path.starts_with('/') && fs::can_execute(path)))
      continue;
    out.complain(key, path,
                 path + (fs::exists(path) ? " is not executable"
                         : StringRef(path).contains('/')
                             ? " was not found"
                             : " was not found, on PATH or beside the settings"));
    path.clear();
  }
}

} // namespace

void Configuration::complain(StringRef key, StringRef value, const std::string &message) {
  auto place = places.find({key.str(), value.str()});
  problems.push_back({place == places.end() ? Range() : place->second, Code::Settings,
                      key.str() + ": " + message});
}

std::string findSettingsFile(StringRef path) {
  while (!(path = llvm::sys::path::parent_path(path)).empty())
    if (std::string file = (path + "/" + settingsFileName).str(); fs::is_regular_file(file))
      return file;
  return "";
}

StringRef Configuration::distrust() const {
  return !isWorkspaceTrusted ? "the workspace is not trusted"
         : root.isForeign    ? "this file is outside the trusted workspace; add its folder to that"
                             : "";
}

Configuration configure(const std::string &file, const Root &root, StringRef editorFolder,
                        const UserSettings &user) {
  Configuration out{.root = root, .isWorkspaceTrusted = user.trusted, .file = file};
  if (!file.empty())
    readFile(out, editorFolder);
  auto noteCompilers = [&] {
    out.namesTool |= !out.settings.optTool.empty();
    out.namesPython |= !out.settings.python.empty();
  };
  noteCompilers();
  if (!file.empty() && user.trusted)
    dropUntrustedFile(out);
  auto own = user.editorByFolder.find(editorFolder.str());
  if (json editor =
          json::parse(own == user.editorByFolder.end() ? user.editor : own->second, nullptr, false);
      editor.is_object())
    Reader(out, editorFolder, editorFolder).read(editor);
  noteCompilers();
  if (user.trusted)
    dropOtherUsersPrograms(out);
  else
    noteSkipped(out, takePrograms(out.settings, [](StringRef) { return true; }), out.distrust());
  for (auto [key, list] : pathLists)
    for (const std::string &path : user.flags.*list)
      if (!llvm::is_contained(out.settings.*list, path))
        (out.settings.*list).push_back(path);
  if (!user.flags.chip.empty())
    out.settings.chip = user.flags.chip;
  dropWhatIsMissing(out);
  return out;
}

} // namespace mlird::project
