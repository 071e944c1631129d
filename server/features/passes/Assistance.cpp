#include "features/passes/Assistance.h"

#include "features/passes/Passes.h"
#include "syntax/lit/PassFlags.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

/// All that could stand in place of a mention. None for a value that is free.
std::vector<StringRef> choicesFor(const schema::Index &passes, const Mention &mention) {
  std::vector<StringRef> choices;
  const schema::Pass *pass = passes.find<schema::Pass>(mention.pass);
  const schema::Field *option = pass ? findField(pass->options, mention.option) : nullptr;
  if (mention.kind == Mention::Pass) {
    choices = passes.names<schema::Pass>();
  } else if (mention.kind == Mention::Option && pass) {
    for (const schema::Field &each : pass->options)
      choices.emplace_back(each.name);
  } else if (option && option->spelling == schema::Spelling::Unit) {
    choices = {"true", "false"};
  } else if (option) {
    for (const schema::EnumCase &each : option->cases)
      choices.emplace_back(each.name);
  }
  return choices;
}

const std::string &wordOf(const Mention &mention) {
  return mention.kind == Mention::Pass     ? mention.pass
         : mention.kind == Mention::Option ? mention.option
                                           : mention.value;
}

/// What an option wants that a value, or one in a list of them, is not; or nothing.
StringRef findWanted(const schema::Field &option, StringRef values) {
  for (StringRef value : llvm::split(values.trim("\"'{}[]"), ',')) {
    llvm::APInt number;
    value = value.trim();
    if (value.empty())
      continue;
    if (option.spelling == schema::Spelling::Unit &&
        !llvm::is_contained({"true", "false", "1", "0"}, value.lower()))
      return "true or false";
    if (!option.cases.empty() && !option.findCase(value))
      return "one of its cases";
    bool isSigned = option.cppType == "int" || option.cppType == "long";
    if (isSigned)
      value.consume_front("-");
    if ((isSigned || option.cppType == "uint" || option.cppType == "ulong") &&
        value.getAsInteger(0, number))
      return isSigned ? "an integer" : "an integer that is not negative";
  }
  return "";
}

std::string findFault(const schema::Index &passes, const Mention &mention) {
  const schema::Pass *pass = passes.find<schema::Pass>(mention.pass);
  if (mention.kind == Mention::Pass)
    return pass ? "" : "there is no pass '" + mention.pass + "'";
  if (!pass || !pass->listsOptions)
    return "";
  const schema::Field *option = findField(pass->options, mention.option);
  if (mention.kind == Mention::Option)
    return option ? "" : "'" + mention.pass + "' has no option '" + mention.option + "'";
  StringRef wanted = option ? findWanted(*option, mention.value) : "";
  return wanted.empty() ? ""
                        : "the option '" + mention.option + "' of '" + mention.pass + "' takes " +
                              wanted.str() + ", not '" + mention.value + "'";
}

} // namespace

std::optional<Problem> checkMention(const schema::Index &passes, const Mention &mention) {
  Problem problem{mention.range, Code::MisspelledPass,
                  mention.range.empty() ? "" : findFault(passes, mention)};
  if (problem.message.empty())
    return std::nullopt;
  std::vector<StringRef> choices = choicesFor(passes, mention);
  if (std::vector<StringRef> similar = similarWords(wordOf(mention), choices); !similar.empty()) {
    problem.help = "Did you mean '" + similar.front().str() + "'?";
    problem.payload = payload::Replacement{similar.front().str()};
  } else if (mention.kind != Mention::Pass && !choices.empty()) {
    problem.help = "It has " + llvm::join(choices, ", ") + ".";
  } else if (std::vector<Completion> near = completeMention(passes, mention); !near.empty()) {
    problem.help = "Did you mean '" + near.front().label + "'?";
  }
  return problem;
}

std::vector<Problem> checkPipeline(const schema::Index &passes, StringRef text) {
  std::vector<Problem> problems;
  for (const Mention &mention : findMentions(text, syntax::areFlags(text)))
    if (std::optional<Problem> problem = checkMention(passes, mention))
      problems.push_back(std::move(*problem));
  return problems;
}

std::vector<Completion> completeMention(const schema::Index &passes, const Mention &mention) {
  std::vector<std::pair<int, StringRef>> ranked;
  for (StringRef choice : choicesFor(passes, mention))
    if (std::optional<int> score = fuzzyScore(wordOf(mention), choice); score > scatteredScore)
      ranked.emplace_back(-*score, choice);
  llvm::stable_sort(ranked, llvm::less_first());
  std::vector<Completion> items;
  for (StringRef choice : llvm::make_second_range(ranked)) {
    const schema::Pass &pass =
        *passes.find<schema::Pass>((mention.kind == Mention::Pass ? choice.str() : mention.pass));
    const schema::Field *option =
        mention.kind == Mention::Pass
            ? nullptr
            : findField(pass.options, mention.kind == Mention::Option ? choice : mention.option);
    if (mention.kind == Mention::Value)
      items.push_back({choice.str(), Completion::EnumCase,
                       option->findCase(choice) ? option->findCase(choice)->meaning : ""});
    else if (option)
      items.push_back({choice.str(), Completion::AttributeName, option->constraint,
                       describePass(pass, option)});
    else
      items.push_back({.label = choice.str(),
                       .kind = Completion::Op,
                       .detail = pass.documentation.summary,
                       .docsKey = pass.name,
                       .isPass = true});
  }
  return items;
}

} // namespace mlird::features
