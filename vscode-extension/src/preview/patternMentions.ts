/** Where `text` has one of `patterns` as a whole word: `FoldAdd` is in `acme::FoldAdd<T>`, but not in `FoldAddZero`. */
export function patternMentions(text: string, patterns: string[]): { name: string; offset: number }[] {
  return [...text.matchAll(/\w+/g)]
    .filter(([word]) => patterns.includes(word))
    .map((match) => ({ name: match[0], offset: match.index }));
}
