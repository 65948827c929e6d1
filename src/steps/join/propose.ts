import type { Work } from '../../core/work';
import { cellAt, lengthOf, type Cell, type Column } from '../../table/column';
import { wordsOfName } from '../../table/role';
import type { Table } from '../../table/table';
import { plainSpelling, typesClash, type ColumnPair, type KeyPair } from './keys';
import { matchKeys, tallyOf } from './match';

// Names and a sample of each column make a shortlist of keys. Only those are matched on all rows.

/** A table with what it is called, since `id` in "products" is the `product` of another. */
export interface TitledTable {
  table: Table;
  title: string;
}

export interface Proposal {
  keys: KeyPair[];
  /** From 0 to 1, to compare the proposals for different tables. */
  score: number;
}

/** How much each kind of evidence says that two columns mean the same thing. */
const AFFINITY = { namedAfterTable: 1, sameName: 0.9, sameStem: 0.8, sameGenericName: 0.6, valuesOnly: 0.4 };

const SHORTLIST = 8;
const MOST_KEYS = 4;
/** Rows that show what kind of values a column has, and rows in which to look for shared values. */
const [GLANCE, SAMPLE] = [200, 2000];
/** Only so many columns of each table are compared by their values alone. */
const MOST_SAMPLED = 30;
/** Counts and ratings lie among any table's row numbers, so whole numbers up to this prove nothing without a name. */
const SMALL_NUMBER = 1000;

const GENERIC = /^(id|key|code|no|nr|number|name)$/;
const KEY_ENDING = /(?<=.) (id|key|code|no|nr|number|name)$/;

const squeezed = (name: string) => wordsOfName(name).replaceAll(' ', '');

/** Not a dictionary's singular, but the same for "category" and "categories", or "box" and "boxes". */
const singular = (word: string) => word.replace(/(ies|y|e?s|e)$/, '').replace(/s$/, '');

/** What a name such as `customer_id` is the key of. */
const stemOf = (name: string) => singular(squeezed(wordsOfName(name).replace(KEY_ENDING, '')));

/** "dim_products_2024" may be the table of any of its words. */
const stemsOfTitle = (title: string) => new Set([squeezed(title), ...wordsOfName(title).split(' ')].map(singular));

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** All the cells that are no gaps, or those of `size` rows spread without a period. */
function sampleOf(column: Column, size: number): Exclude<Cell, null>[] {
  const length = lengthOf(column);
  const rowAt = (at: number) => (length <= size ? at : Math.floor(((at * GOLDEN_RATIO) % 1) * length));
  const cells = Array.from({ length: Math.min(size, length) }, (_, at) => cellAt(column, rowAt(at)));
  return cells.filter((cell) => cell !== null);
}

/** A column that could be a key. */
interface Profile {
  column: Column;
  name: string;
  stem: string;
  /** Its name says only that it is a key. */
  isGeneric: boolean;
  /** The share of distinct values in a sample. */
  variety: number;
  isSmallNumber: boolean;
}

function profilesOf({ columns }: Table): Profile[] {
  return columns.flatMap((column) => {
    const cells = sampleOf(column, GLANCE);
    const isMeasured = cells.some((cell) => typeof cell === 'number' && !Number.isInteger(cell));
    if (isMeasured) return [];
    const name = squeezed(column.name) || column.name;
    return {
      column,
      name,
      stem: stemOf(column.name) || name,
      isGeneric: GENERIC.test(name),
      variety: new Set(cells).size / (cells.length || 1),
      isSmallNumber: cells.every((cell) => typeof cell === 'number' && cell <= SMALL_NUMBER),
    };
  });
}

interface Candidate {
  here: Profile;
  there: Profile;
  affinity: number;
}

function byName(here: Profile[], there: Profile[], titles: { here: string; there: string }): Candidate[] {
  const byStem = new Map<string, Profile[]>();
  for (const profile of there) byStem.set(profile.stem, [...(byStem.get(profile.stem) ?? []), profile]);
  const [stemsHere, stemsThere] = [stemsOfTitle(titles.here), stemsOfTitle(titles.there)];
  const genericThere = there.filter(({ isGeneric }) => isGeneric);
  const namedAfterHere = there.filter(({ stem }) => stemsHere.has(stem));
  return here.flatMap((own) => {
    const alike = (byStem.get(own.stem) ?? []).map((other) => {
      const isSame = own.name === other.name;
      const named = stemsThere.has(own.stem) ? AFFINITY.namedAfterTable : AFFINITY.sameName;
      const affinity = own.isGeneric ? AFFINITY.sameGenericName : isSame ? named : AFFINITY.sameStem;
      return { here: own, there: other, affinity };
    });
    const referred = own.isGeneric ? namedAfterHere : stemsThere.has(own.stem) ? genericThere : [];
    return [...alike, ...referred.map((other) => ({ here: own, there: other, affinity: AFFINITY.namedAfterTable }))];
  });
}

function byValues(here: Profile[], there: Profile[]): Candidate[] {
  const sampled = (profiles: Profile[]) =>
    profiles
      .filter(({ isSmallNumber }) => !isSmallNumber)
      .slice(0, MOST_SAMPLED)
      .map((profile) => ({
        profile,
        values: new Set(sampleOf(profile.column, SAMPLE).map((cell) => plainSpelling(String(cell)))),
      }));
  const others = sampled(there);
  return sampled(here).flatMap((own) =>
    others
      .filter((other) => Math.max(own.profile.variety, other.profile.variety) > 0.9)
      .filter((other) => [...own.values].some((value) => other.values.has(value)))
      .map((other) => ({ here: own.profile, there: other.profile, affinity: AFFINITY.valuesOnly })),
  );
}

/** How well keys join all the rows. */
interface Fit {
  candidates: Candidate[];
  /** The share of rows with a match, in the table where that is greater. */
  overlap: number;
  /** The share of this table's rows with a match. */
  coverage: number;
  /** Distinct keys for each row that has a key, there and among the rows that match here. 1 means unique. */
  uniqueThere: number;
  uniqueHere: number;
}

function uniqueness(sizes: Int32Array): number {
  let [keys, rows] = [0, 0];
  for (const size of sizes) {
    keys += Math.sign(size);
    rows += size;
  }
  return keys / (rows || 1);
}

function fitOf(candidates: Candidate[], loosely = false): Fit {
  const keys = candidates.map(({ here, there }): ColumnPair => [here.column, there.column]);
  const match = matchKeys(keys, loosely || keys.some(typesClash));
  const { matchedHere, matchedThere } = tallyOf(match);
  const coverage = matchedHere / (match.here.length || 1);
  const overlap = Math.max(coverage, matchedThere / (match.there.length || 1));
  if (overlap < 0.5 && !loosely && keys.some((pair) => pair.every(({ type }) => type === 'category')))
    return fitOf(candidates, true);
  return {
    candidates,
    overlap,
    coverage,
    uniqueThere: uniqueness(match.sizesThere),
    uniqueHere: uniqueness(match.sizesHere),
  };
}

/** A key that is unique there looks rows up, and one that is unique here lists each row's details. Any other multiplies rows. */
function scoreOf({ candidates, overlap, coverage, uniqueThere, uniqueHere }: Fit): number {
  const affinity = Math.max(...candidates.map((candidate) => candidate.affinity));
  if (affinity === AFFINITY.valuesOnly && (overlap < 0.5 || Math.max(uniqueThere, uniqueHere) < 0.9)) return 0;
  const shape = Math.max(uniqueThere, 0.7 * uniqueHere, 0.05);
  // A shared name with no shared value is still worth showing, where there is nothing else.
  return affinity * shape * (0.01 + 0.8 * overlap + 0.19 * coverage);
}

/** Adds the key that best tells the other table's rows apart, again and again, while most matches stay. */
async function withMoreKeys(first: Fit, candidates: Candidate[], work: Work): Promise<Fit> {
  let fit = first;
  while (fit.uniqueThere < 1 && fit.candidates.length < MOST_KEYS) {
    const chosen = fit.candidates;
    let best = fit;
    for (const next of candidates) {
      if (chosen.some(({ here, there }) => here === next.here || there === next.there)) continue;
      await work.pause();
      const wider = fitOf([...chosen, next]);
      if (wider.overlap >= fit.overlap / 2 && wider.uniqueThere > best.uniqueThere) best = wider;
      if (best.uniqueThere === 1) break;
    }
    if (best === fit) break;
    fit = best;
  }
  // A stray repeat in a good key is a fault to show, and no reason to join on more columns.
  const isWorthIt = first.uniqueThere < 0.9 && (fit.uniqueThere === 1 || first.uniqueHere < 1);
  return isWorthIt ? fit : first;
}

const promiseOf = ({ here, there, affinity }: Candidate) => affinity * (1 + Math.max(here.variety, there.variety));

const shortlisted = (candidates: Candidate[]) =>
  candidates.toSorted((a, b) => promiseOf(b) - promiseOf(a)).slice(0, SHORTLIST);

/** The likeliest keys for joining `there` to `here`, or none. */
export async function proposeKeys(here: TitledTable, there: TitledTable, work: Work): Promise<Proposal> {
  const [ours, theirs] = [profilesOf(here.table), profilesOf(there.table)];
  const named = shortlisted(byName(ours, theirs, { here: here.title, there: there.title }));
  const fits: Fit[] = [];
  const bestScore = () => Math.max(0, ...fits.map(scoreOf));
  async function tryEach(candidates: Candidate[]) {
    // No score exceeds its affinity.
    for (const candidate of candidates) {
      if (candidate.affinity <= bestScore()) continue;
      await work.pause();
      fits.push(fitOf([candidate]));
    }
  }
  await tryEach(named);
  const sharing = fits.filter(({ overlap }) => overlap > 0);
  const start = sharing.find((fit) => scoreOf(fit) === bestScore());
  const parts = sharing.flatMap(({ candidates }) => candidates);
  if (start) fits.push(await withMoreKeys(start, parts, work));
  if (bestScore() < AFFINITY.valuesOnly) await tryEach(shortlisted(byValues(ours, theirs)));

  const score = bestScore();
  const chosen = score > 0 ? fits.find((fit) => scoreOf(fit) === score)!.candidates : [];
  const inOrder = chosen.toSorted((a, b) => ours.indexOf(a.here) - ours.indexOf(b.here));
  return { keys: inOrder.map((pair) => [pair.here.column.name, pair.there.column.name]), score };
}
