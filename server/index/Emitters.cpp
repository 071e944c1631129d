#include "index/Emitters.h"

#include "index/Answer.h"
#include "index/CppScopes.h"
#include "llvm/Support/Parallel.h"

namespace mlird::index {
namespace {

/// Less than this is a common word, and tells nothing.
constexpr size_t minMatchedBytes = 10;
constexpr size_t maxAnswers = 5;

/// The length of the longest end of `first` that `second` starts with.
size_t overlap(StringRef first, StringRef second) {
  size_t length = std::min(first.size(), second.size());
  while (length > 0 && !second.starts_with(first.take_back(length)))
    --length;
  return length;
}

struct Fit {
  void add(size_t length) {
    matched += length;
    longest = std::max(longest, length);
  }

  size_t matched = 0, longest = 0, missed = 0;
};

/// Between the pieces a message has values. A part of one may begin or end inside a piece.
Fit fitOf(ArrayRef<std::string> pieces, StringRef message, bool isPart) {
  constexpr size_t minOverlap = 4;
  Fit fit;
  StringRef rest = message;
  for (StringRef piece : pieces) {
    if (isPart && piece.contains(message))
      return {message.size(), message.size()};
    size_t at = rest.find(piece);
    size_t start = isPart && fit.matched == 0 ? overlap(piece, rest) : 0,
           end = isPart ? overlap(rest, piece) : 0;
    if (at != StringRef::npos) {
      fit.add(piece.size());
      // A comma or a quote may be found far ahead, past what the next piece matches.
      if (piece.size() >= minOverlap)
        rest = rest.drop_front(at + piece.size());
    } else if (start >= minOverlap) {
      fit.add(start);
      rest = rest.drop_front(start);
    } else if (end >= minOverlap) {
      fit.add(end);
      break;
    } else if (!isPart) {
      fit.missed += piece.size();
    }
  }
  return fit;
}

/// Without MLIR's own start, such as `'acme.add' op `.
StringRef withoutOpName(StringRef message) {
  if (message.starts_with("custom op '"))
    return message.split("' ").second;
  if (message.starts_with("'") && message.split(' ').second.starts_with("op "))
    message = message.split(' ').second;
  message.consume_front("op ");
  return message;
}

} // namespace

std::vector<Emitters::Emitter> Emitters::read(const File &source, uint32_t number) {
  FilePlaces file(source.path, readText(source.path));
  std::vector<CodeToken> tokens = tokenize(file.text, Language::Cpp);
  CppScopes scopes(tokens);
  std::vector<Emitter> found;
  StringRef owner;
  for (size_t index = 2; index + 1 < tokens.size(); ++index) {
    if (tokens[index + 1] != "(" || !tokens[index].isWord())
      continue;
    if (scopes.advanceTo(index); scopes.isAtTop())
      owner = tokens[index - 1] == "::" ? StringRef(tokens[index - 2]) : "";
    if (!emitsDiagnostic(tokens[index]))
      continue;
    Emitter emitter{file.add(tokens[index], Role::Cpp), {}, owner.str()};
    emitter.place.file = number;
    for (size_t at = index + 1;
         at < tokens.size() && tokens[at] != ";" && tokens[at] != "attachNote";) {
      if (!tokens[at].isString()) {
        ++at;
        continue;
      }
      // `formatv` has its values in braces.
      std::string string = takeString(tokens, at);
      for (StringRef piece : llvm::split(string, '{'))
        if (piece = !piece.empty() && llvm::isDigit(piece[0]) ? piece.split('}').second : piece;
            !piece.empty())
          emitter.pieces.push_back(piece.str());
    }
    if (!emitter.pieces.empty())
      found.push_back(std::move(emitter));
  }
  return found;
}

Emitters::Emitters(const Store &store) {
  std::vector<const File *> sources = store.with(emitsMark, Language::Cpp);
  std::vector<std::vector<Emitter>> parts(sources.size());
  llvm::parallelFor(0, sources.size(),
                    [&](size_t index) { parts[index] = read(*sources[index], index); });
  for (auto [source, part] : llvm::zip(sources, parts)) {
    files.push_back(source->path);
    std::ranges::move(part, std::back_inserter(all));
  }
}

Places Emitters::find(const FindEmitter &question) const {
  StringRef message = withoutOpName(StringRef(question.message).trim());
  std::vector<const Emitter *> best;
  std::pair<size_t, bool> bestMerit;
  for (const Emitter &emitter : all) {
    Fit fit = fitOf(emitter.pieces, message, question.isPart);
    // A statement may choose between two short strings, but the most of it must be there.
    if (fit.longest < minMatchedBytes || fit.missed * 2 > fit.matched ||
        fit.matched * 4 < message.size())
      continue;
    std::pair merit(fit.matched - fit.missed,
                    !emitter.owner.empty() && emitter.owner == question.cppClass);
    if (merit > bestMerit)
      best.clear();
    if (merit >= bestMerit)
      best.push_back(&emitter);
    bestMerit = std::max(merit, bestMerit);
  }
  Places answer;
  for (const Emitter *emitter : ArrayRef(best).take_front(maxAnswers)) {
    Place &place = answer.places.emplace_back(emitter->place);
    answer.files.push_back(files[std::exchange(place.file, answer.files.size())]);
    place.isGuess = best.size() > 1;
  }
  return answer;
}

} // namespace mlird::index
