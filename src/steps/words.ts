import * as z from 'zod';
import { checkLimit, LIMITS } from '../core/limits';
import { choiceOption, columnOption, countOption } from '../core/options';
import { counted } from '../core/words';
import { defineTask, type Task, type Work } from '../core/work';
import { byGroup } from '../numeric/groups';
import { blocksOf } from '../numeric/indices';
import { log } from '../numeric/portable';
import { sumBy } from '../numeric/summary';
import { sumOf, sumOfSquares } from '../numeric/vectors';
import { numberColumn } from '../table/column';
import { asCategory, levelCounts } from '../table/levels';
import { columnNamed, rowCountOf } from '../table/table';
import { byCodePoint } from '../table/text-order';
import { tokenize } from '../table/tokenize';
import { dummyName, replacedByParts, sourcesOf } from './dummies';
import { requireNewNames } from './shared';
import { defineStep } from './step';

const WEIGHTS = { tfidf: 'TF-IDF', counts: 'Counts', presence: 'Presence (0 or 1)' };
const TEXTS_A_UNIT = 2000;
const NANOSECONDS_A_CHARACTER = 40;

/** The words that get a column, from the commonest down, and their inverse document frequencies. */
export interface Vocabulary {
  words: string[];
  idf: number[];
}

/** Some of a column's different texts, the first of which has the code `start`. */
interface Texts {
  start: number;
  texts: readonly string[];
}

function overTexts<Shared, Output>(work: Work, task: Task<Texts, Shared, Output>, all: Texts['texts'], shared: Shared) {
  const units = blocksOf(all.length, TEXTS_A_UNIT).map(([start, end]) => ({ start, texts: all.slice(start, end) }));
  const cost = NANOSECONDS_A_CHARACTER * sumBy(all, ({ length }) => length);
  return work.stream(task, { units, count: units.length, shared, cost });
}

function addTo<Key>(counts: Map<Key, number>, key: Key, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** How many rows hold each word. `rows` counts those of each text. */
const documentFrequencies = defineTask('words.frequencies', ({ start, texts }: Texts, rows: Int32Array) => {
  const frequencies = new Map<string, number>();
  texts.forEach((text, at) => {
    if (rows[start + at] > 0) for (const word of new Set(tokenize(text))) addTo(frequencies, word, rows[start + at]);
  });
  return frequencies;
});

/** The cells that are not 0, each with its text's code and its word's place. */
const weighWords = defineTask(
  'words.weigh',
  ({ start, texts }: Texts, { words, idf, weight }: Vocabulary & { weight: keyof typeof WEIGHTS }) => {
    const placeOf = new Map(words.map((word, place) => [word, place]));
    const cells = { codes: [] as number[], places: [] as number[], values: [] as number[] };
    texts.forEach((text, at) => {
      const counts = new Map<number, number>();
      for (const word of tokenize(text)) if (placeOf.has(word)) addTo(counts, placeOf.get(word)!, 1);
      const weighted = Float64Array.from(counts, ([place, count]) => count * idf[place]);
      const length = Math.sqrt(sumOfSquares(weighted));
      for (const [place, count] of counts) {
        cells.codes.push(start + at);
        cells.places.push(place);
        cells.values.push(weight === 'tfidf' ? (count * idf[place]) / length : weight === 'counts' ? count : 1);
      }
    });
    return cells;
  },
);

export const words = defineStep({
  options: z
    .strictObject({
      kind: z.literal('words'),
      column: columnOption('Column', ['category'], { description: 'The text, which gives way to its words.' }),
      most: countOption(1, LIMITS.dummies)
        .default(200)
        .meta({ title: 'Most words', description: 'Keeps those that the most training rows hold.' }),
      with: choiceOption('Weigh by', WEIGHTS, {
        description: 'TF-IDF weighs rare words more, and makes long and short texts count alike.',
      }).default('tfidf'),
    })
    .meta({ title: 'Text to words', description: 'Replace free text by a column for each common word.' }),
  keywords: 'bag of words tf-idf tfidf tokenize vectorize text mining',
  describe: ({ column }) => `Words of ${column || 'a text'}`,
  async learn(training, { column: name, most }, { work }): Promise<Vocabulary> {
    const column = asCategory(columnNamed(training, name));
    const rows = levelCounts(column);
    const frequencies = new Map<string, number>();
    for await (const part of overTexts(work, documentFrequencies, column.levels, rows))
      for (const [word, count] of part) addTo(frequencies, word, count);
    const least = Int32Array.from(frequencies.values()).sort().at(-most) ?? 0;
    const kept = [...frequencies]
      .filter(([, count]) => count >= least)
      .sort(([a, inA], [b, inB]) => inB - inA || byCodePoint(a, b))
      .slice(0, most);
    const documents = sumOf(rows);
    return { words: kept.map(([word]) => word), idf: kept.map(([, count]) => log((1 + documents) / (1 + count)) + 1) };
  },
  async apply(table, { column: name, with: weight }, vocabulary: Vocabulary, { work }) {
    const source = columnNamed(table, name);
    const { codes, levels } = asCategory(source);
    const names = vocabulary.words.map((word) => dummyName(name, word));
    const say = (count: string) => `The words would have ${count} cells`;
    checkLimit(names.length * rowCountOf(table), LIMITS.madeCells, say, 'Ask for fewer words');
    requireNewNames(table, names);
    const made = names.map((own) => ({ ...numberColumn(own, new Float64Array(codes.length)), partOf: name }));
    const { items, starts } = byGroup(codes, levels.length);
    for await (const cells of overTexts(work, weighWords, levels, { ...vocabulary, weight }))
      cells.codes.forEach((code, cell) => {
        const { values } = made[cells.places[cell]];
        for (let at = starts[code]; at < starts[code + 1]; at++) values[items[at]] = cells.values[cell];
      });
    return { ...table, columns: table.columns.flatMap((column) => (column === source ? made : column)) };
  },
  rows: 'keeps',
  effect: (before, after) =>
    `The text became ${counted(after.columns.length - before.columns.length + 1, 'column of a word', 'columns of words')}`,
  names: ({ column }) => replacedByParts([column]),
  target: {
    sources: ({ column }, target) => sourcesOf([column], target),
    defines: ({ column }, target) => sourcesOf([column], target).length > 0,
  },
});
