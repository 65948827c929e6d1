// `Intl.Segmenter` is not used, because its dictionaries differ between engines, and results must not.

/** Scripts that are written without spaces between words. The kana's long-vowel mark belongs to no script. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]`;
const UNSPACED_LETTER = String.raw`(?=\p{L})${UNSPACED}\p{M}*`;
const SPACED_LETTER = String.raw`(?!(?=\p{L})${UNSPACED})[\p{L}\p{N}]\p{M}*`;
/** An apostrophe, or a joiner of Persian and the Indic scripts, is part of a word when it stands inside one. */
const JOINER = String.raw`['\u200c\u200d]`;
/** Longer runs are cut, so that no text can exhaust the stack of the pattern's matcher. */
const LONGEST_RUN = 200;

const RUN = new RegExp(
  `((?:${UNSPACED_LETTER}){1,${LONGEST_RUN}})|${SPACED_LETTER}(?:${JOINER}?${SPACED_LETTER}){0,${LONGEST_RUN - 1}}`,
  'gu',
);
const LETTER = /.\p{M}*/gu;
const ASCII_WORD = new RegExp(`[a-z0-9](?:'?[a-z0-9]){0,${LONGEST_RUN - 1}}`, 'g');
const BEYOND_ASCII = /[^\t\n\r -~]/;

/** Each two neighbouring letters, or the only one. */
function bigrams(run: string): string[] {
  const letters = run.match(LETTER)!;
  return letters.length === 1 ? letters : letters.slice(1).map((letter, at) => letters[at] + letter);
}

/**
 * The words of a text in any script, in order and in lower case: its runs of letters and digits, after Unicode's NFKC
 * normalization. Chinese, Japanese, Thai, Lao, Khmer and Burmese give overlapping pairs of characters instead.
 */
export function tokenize(text: string): string[] {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  // The lower case of the Turkish İ would keep its dot as a separate mark.
  const folded = text.normalize('NFKC').replaceAll('İ', 'i').replaceAll('’', "'").toLowerCase();
  return Array.from(folded.matchAll(RUN)).flatMap(([run, unspaced]) => (unspaced ? bigrams(run) : run));
}
