/** Beyond this a category is names or codes, where near neighbours are normal. */
export const MOST_LEVELS_SPELL_CHECKED = 10_000;
const MOST_FOR_TYPOS = 300;
const MOST_FOR_ABBREVIATIONS = 30;
/** A typo is at least this many times rarer than its word. */
const RARER = 10;

/** A column of people's names, where Kristen and Kristin are both right. */
const PERSONAL_NAMES = /^(first|last|given|family|middle|full|sur|fore|customer|client|patient|student|employee)?name$/;

/** The levels that are one text once folded, under the commonest of them. */
interface Spelling {
  text: string;
  folded: string;
  count: number;
  levels: string[];
}

const plain = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Without case, accents, or what separates words. Signs and whatever stands between digits carry meaning and stay. */
const fold = (text: string) =>
  plain(text)
    .trim()
    .replace(/(?<=\p{L})(?:[\s_.-]+(?=\p{L})|[\s_]+(?=\d)|\.$)/gu, '');

const wordsOf = (text: string) => plain(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

const NUMERAL = /\d|^[ivxl]+$/;

/** Another last letter makes another word, as in Daniel and Daniela, or Maria and Mario. A doubled one does not. */
function differsInEnding(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.startsWith(long.slice(0, -1)) && long.at(-1) !== long.at(-2);
}

/**
 * A Damerau-Levenshtein distance of 1, narrowed: a letter added, lost or swapped with the next, or one vowel for
 * another. Iceland and Ireland are none of these.
 */
function isSlip(typed: string, meant: string): boolean {
  if (meant.length < 5 || typed[0] !== meant[0] || NUMERAL.test(typed + meant) || differsInEnding(typed, meant))
    return false;
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const [a, b] = [typed.slice(at), meant.slice(at)];
  if (a.slice(1) === b || a === b.slice(1)) return true;
  if (a.slice(1) === b.slice(1)) return /^[aeiouy]{2}$/.test(a[0] + b[0]);
  return a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
}

function isTypo(rare: Spelling, common: Spelling): boolean {
  if (rare.count * RARER > common.count || Math.abs(rare.folded.length - common.folded.length) > 1) return false;
  const [typed, meant] = [wordsOf(rare.text), wordsOf(common.text)];
  const differing = typed.flatMap((word, i) => (word === meant[i] ? [] : [i]));
  return typed.length === meant.length && differing.length === 1 && isSlip(typed[differing[0]], meant[differing[0]]);
}

const caseOf = (text: string) =>
  text === text.toLowerCase() ? 'lower' : text === text.toUpperCase() ? 'upper' : 'mixed';

/** "LF" for "Low Fat", or "reg" for "Regular". "Car" beside "Caravan" is written alike, so it is a word of its own. */
function isAbbreviation(short: Spelling, long: Spelling): boolean {
  if (short.count >= long.count || !/^\p{L}{2,}$/u.test(short.folded) || /\d/.test(long.text)) return false;
  const words = wordsOf(long.text);
  if (words.length > 1)
    return caseOf(short.text) !== 'mixed' && words.map(([first]) => first).join('') === short.folded;
  const looksCut = short.text.endsWith('.') || caseOf(short.text) !== caseOf(long.text);
  const { length } = short.folded;
  return looksCut && length >= 3 && long.folded.length >= length + 3 && long.folded.startsWith(short.folded);
}

const only = <Item>(items: Item[]) => (items.length === 1 ? items[0] : undefined);

/** "M" and "F" beside "Male" and "Female", but only where every single letter has its word: grades do not. */
function wordsOfLetters(spellings: Spelling[]): Map<Spelling, Spelling | undefined> {
  const letters = spellings.filter(({ folded }) => /^[a-z]$/.test(folded));
  const words = spellings.filter(({ folded }) => /^[a-z]{2,}$/.test(folded));
  const found = letters.map((letter) => only(words.filter(({ folded }) => folded[0] === letter.folded)));
  const isSystem = letters.length > 1 && found.every(Boolean);
  return new Map(isSystem ? letters.map((letter, i) => [letter, found[i]]) : []);
}

function spellingsOf(levels: readonly string[], counts: Int32Array): Spelling[] {
  const byFolded = new Map<string, Spelling>();
  for (const code of [...levels.keys()].sort((a, b) => counts[b] - counts[a])) {
    if (counts[code] === 0) break;
    const [text, folded] = [levels[code], fold(levels[code])];
    const spelling = byFolded.get(folded) ?? { text, folded, count: 0, levels: [] };
    spelling.count += counts[code];
    spelling.levels.push(text);
    byFolded.set(folded, spelling);
  }
  return [...byFolded.values()];
}

/** The levels that look like another one misspelt. A level that could stand for two others is left alone. */
export function misspellingsIn(levels: readonly string[], counts: Int32Array, name = '') {
  if (levels.length > MOST_LEVELS_SPELL_CHECKED) return [];
  const spellings = spellingsOf(levels, counts);
  const areFew = spellings.length <= MOST_FOR_ABBREVIATIONS;
  const candidates = spellings.length <= MOST_FOR_TYPOS && !PERSONAL_NAMES.test(fold(name)) ? spellings : [];
  const meantBy = wordsOfLetters(areFew ? spellings : []);
  for (const rare of candidates) {
    const meant = only(candidates.filter((other) => isTypo(rare, other) || (areFew && isAbbreviation(rare, other))));
    if (meant) meantBy.set(rare, meant);
  }
  const countOf = new Map(levels.map((level, code) => [level, counts[code]]));
  return spellings.flatMap((spelling) => {
    let meant = spelling;
    while (meantBy.has(meant)) meant = meantBy.get(meant)!;
    const wrong = spelling.levels.filter((level) => level !== meant.text);
    return wrong.map((level) => ({ level, meant: meant.text, rows: countOf.get(level)! }));
  });
}
