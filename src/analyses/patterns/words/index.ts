import * as z from 'zod';
import { basketsHolding, itemFinder, type Baskets } from '../../../baskets/baskets';
import type { Layout } from '../../../baskets/layout';
import { checkLimit, LIMITS } from '../../../core/limits';
import { columnOption, countOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { abridged, counted, quoted } from '../../../core/words';
import type { Work } from '../../../core/work';
import { partition } from '../../../numeric/groups';
import { indicesWhere } from '../../../numeric/indices';
import { countGaps, GAP, type CategoryColumn } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { asCategory } from '../../../table/levels';
import { columnNamed, rowCountOf, type Table } from '../../../table/table';
import { tokenize } from '../../../table/tokenize';
import { defineAnalysis } from '../../analysis';
import { candidates, FEW_VALUES, nothingSuitable } from '../../choose';
import { basketsIn } from '../baskets';
import { COMMON_ENGLISH } from './common';
import { markingWords, rowsByWord } from './marks';

const options = z
  .strictObject({
    kind: z.literal('words'),
    column: columnOption('Text', ['category']),
    by: columnOption('Groups', ['category', 'number'], {
      description: 'Finds the words that set each of its groups apart.',
      placeholder: 'None',
    }).optional(),
    find: z.string().optional().meta({
      title: 'List the rows with',
      description: 'A row must hold all the words that you type.',
      placeholder: 'A word',
    }),
    skipCommon: z.boolean().default(true).meta({
      title: 'Skip common English words',
      description: 'Leaves out about a hundred stop words, such as “the” and “with”.',
    }),
    skip: z.array(z.string()).max(10_000).optional().meta({
      title: 'Also skip',
      description: 'Words to leave out, such as the stop words of another language.',
      placeholder: 'Type a word',
    }),
    most: countOption(1, 1000)
      .default(50)
      .meta({ title: 'Words listed', description: 'In all, and for each group.', advanced: true }),
  })
  .meta({ title: 'Words', description: 'What does a text column say, and which words mark each group?' });

export type WordsOptions = z.output<typeof options>;

export const skippedWords = ({ skipCommon, skip = [] }: WordsOptions) => [
  ...new Set([...(skipCommon ? COMMON_ENGLISH : []), ...skip.flatMap(tokenize)]),
];

async function groupsOf(
  table: Table,
  text: CategoryColumn,
  texts: Baskets,
  kept: Int32Array,
  { by, most }: WordsOptions,
  work: Work,
) {
  if (by === undefined) return { groups: null, notes: [] };
  const column = columnNamed(table, by, 'category', 'number');
  const say = (count: string) => `${quoted(by)} has at least ${count} groups`;
  checkLimit(
    distinctUpTo(column, LIMITS.wordGroups),
    LIMITS.wordGroups,
    say,
    'Cut it into bins, or merge its rare levels',
  );
  const { codes, levels } = asCategory(column);
  const groupOf = codes.map((code, row) => (text.codes[row] === GAP ? GAP : code));
  const grouped = indicesWhere(groupOf.length, (row) => groupOf[row] !== GAP);
  const all = { rows: grouped.length, counts: rowsByWord(texts, grouped) };
  const groups = [];
  for (const [code, rows] of partition(groupOf, levels.length).entries()) {
    await work.pause();
    if (rows.length)
      groups.push({ name: levels[code], rows: rows.length, words: markingWords(texts, rows, all, kept, most) });
  }
  const ungrouped = groupOf.length - countGaps(text) - grouped.length;
  return {
    groups,
    notes: ungrouped ? [`The groups leave out ${counted(ungrouped, 'text')} with no ${quoted(by)}.`] : [],
  };
}

const MOST_TEXTS = 200;
const LONGEST_TEXT = 400;

function rowsWith({ rowNumbers }: Table, text: CategoryColumn, texts: Baskets, find = '') {
  if (!find.trim()) return null;
  const sought = [...new Set(tokenize(find))].slice(0, 100);
  const marks = basketsHolding(texts, sought.length ? [sought.map(itemFinder(texts))] : []);
  const rows = indicesWhere(marks.length, (row) => marks[row]);
  const first = Array.from(rows.subarray(0, MOST_TEXTS), (row) => ({
    row: rowNumbers[row],
    text: abridged(text.levels[text.codes[row]], LONGEST_TEXT),
  }));
  return { words: sought, rows: rows.length, first };
}

/** The mean number of words in a column's first different texts. */
function wordiness({ levels }: CategoryColumn): number {
  const some = levels.slice(0, 200);
  return some.reduce((sum, text) => sum + tokenize(text).length, 0) / some.length || 0;
}

export const words = defineAnalysis({
  options,
  group: 'Patterns',
  keywords: 'text mining frequency terms keywords cloud comments reviews open answers keyness',
  describe: ({ column, by }) => `Words of ${column}${by === undefined ? '' : ` by ${by}`}`,
  suggest(table, focus) {
    const merit = (column: CategoryColumn) =>
      column.name === focus ? Infinity : wordiness(column) * (column.levels.length > FEW_VALUES ? 1 : 0.1);
    const [best] = table.columns
      .filter((column) => column.type === 'category')
      .map((column) => ({ name: column.name, merit: merit(column) }))
      .sort((a, b) => b.merit - a.merit);
    if (!best) throw nothingSuitable('Counting words', 'a column of text');
    const by = candidates(table).groupings.find(
      (name) => name !== best.name && distinctUpTo(columnNamed(table, name), FEW_VALUES) <= FEW_VALUES,
    );
    return { kind: 'words' as const, column: best.name, by };
  },
  async run(asked, context) {
    const [cutting, grouping] = context.work.split([4, 1]);
    const table = await context.prepared();
    const text = columnNamed(table, asked.column, 'category');
    const layout: Layout = { sources: [{ column: text.name, as: 'words' }] };
    const texts = await basketsIn(context, layout, cutting);
    if (texts.items.length === 0) throw new Problem(`${quoted(text.name)} holds no words. Choose another column.`);
    const skipped = new Set(skippedWords(asked));
    const kept = indicesWhere(texts.items.length, (word) => !skipped.has(texts.items[word]));
    const gaps = countGaps(text);
    const rows = rowCountOf(table) - gaps;
    const { groups, notes } = await groupsOf(table, text, texts, kept, asked, grouping);
    return {
      rows,
      wordCount: texts.mentions.reduce((sum, count) => sum + count, 0),
      distinctWords: texts.items.length,
      skippedWords: texts.items.length - kept.length,
      commonest: Array.from(kept.subarray(0, asked.most), (word) => ({
        word: texts.items[word],
        rows: texts.counts[word],
        share: texts.counts[word] / rows,
        count: texts.mentions[word],
      })),
      groups,
      found: rowsWith(table, text, texts, asked.find),
      notes: [...(gaps ? [`Left out: ${counted(gaps, 'row')} with no ${quoted(text.name)}.`] : []), ...notes],
      view: { layout },
    };
  },
});
