import * as z from 'zod';
import { choiceOption, columnOption, levelName } from '../core/options';
import { Problem } from '../core/problem';
import { counted, whole } from '../core/words';
import { countBelow } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { extent, quantile } from '../numeric/summary';
import { GAP, type CategoryColumn } from '../table/column';
import { withOwnOrder } from '../table/levels';
import { columnNamed, withColumns } from '../table/table';
import { withNewColumns } from './shared';
import { defineStep } from './step';

const RULES = { width: 'Equal widths', quantile: 'Equal counts' };
const SIDES = { lower: 'The lower bin', upper: 'The upper bin' };
const MOST_BINS = 1000;

/** The inner edges, ascending but perhaps tied, without those that no value lies above. */
function edgesOf(values: Float64Array, bins: number, rule: keyof typeof RULES): number[] {
  const [least, greatest] = extent(values);
  const sorted = rule === 'quantile' && sortedPresent(values);
  const shares = Array.from({ length: bins - 1 }, (_, i) => (i + 1) / bins);
  const edges = shares.map((share) => (sorted ? quantile(sorted, share) : least + share * (greatest - least)));
  return edges.filter((edge) => edge < greatest);
}

/** "up to 2", "2 to 5", "over 5", or for bins that start at their edges "under 2", "2 to under 5", "5 and over". */
function rangeNames(edges: number[], startsAtEdge = false): string[] {
  if (edges.length === 0) return ['all'];
  const [first, link] = startsAtEdge ? ['under', 'to under'] : ['up to', 'to'];
  const inner = edges.map((edge, i) => (i ? `${edges[i - 1]} ${link} ${edge}` : `${first} ${edge}`));
  return [...inner, startsAtEdge ? `${edges.at(-1)} and over` : `over ${edges.at(-1)}`];
}

/** With the digits that it takes to tell the edges apart. */
function roundedNames(edges: number[]): string[] {
  for (let digits = 4; ; digits++) {
    const spell = (edge: number) => edge.toPrecision(Math.max(digits, Math.abs(edge).toFixed(0).length));
    const near = edges.map((edge) => Number(spell(edge)));
    if (new Set(near).size === edges.length) return rangeNames(near);
  }
}

export interface Bins {
  edges: number[];
  levels: string[];
  /** A value on an edge goes to the bin above it. */
  startsAtEdge?: boolean;
}

interface Cutting {
  bins: number;
  edges?: number[];
  onEdge: keyof typeof SIDES;
  labels?: string[];
}

export const binCount = ({ bins, edges }: Cutting) => (edges ? new Set(edges).size + 1 : bins);

/** The bins between the user's own edges, if there are any. */
export function ownBins({ edges: given, onEdge, labels }: Cutting): Bins | undefined {
  if (!given) return undefined;
  const edges = [...new Set(given)].sort((a, b) => a - b);
  const startsAtEdge = onEdge === 'upper';
  return { edges, levels: labels?.length ? labels : rangeNames(edges, startsAtEdge), startsAtEdge };
}

/** Whether bin `i` holds any range, between edges that may be tied. */
const isWide = (tied: number[], i: number) => i <= tied.length && (i === 0 || tied[i] !== tied[i - 1]);

export function learnBins(values: Float64Array, count: number, rule: keyof typeof RULES, labels: string[] = []): Bins {
  const tied = edgesOf(values, count, rule);
  const edges = [...new Set(tied)];
  return { edges, levels: labels.length ? labels.filter((_, i) => isWide(tied, i)) : roundedNames(edges) };
}

/** The ranges of these values as labels. A bin that their ties leave no room for goes by its number. */
function rangeLabels(values: Float64Array, count: number, rule: keyof typeof RULES): string[] {
  const tied = edgesOf(values, count, rule);
  const names = roundedNames([...new Set(tied)]);
  return Array.from({ length: count }, (_, i) => (isWide(tied, i) ? names.shift()! : `bin ${i + 1}`));
}

export function binned(name: string, values: Float64Array, { edges, levels, startsAtEdge }: Bins): CategoryColumn {
  const codes = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) {
    const below = Number.isNaN(values[i]) ? GAP : countBelow(edges, values[i]);
    codes[i] = startsAtEdge && below !== GAP && edges[below] === values[i] ? below + 1 : below;
  }
  return withOwnOrder({ type: 'category', name, codes, levels });
}

const outputOf = ({ column, into }: { column: string; into?: string }) => into || column;

export const bin = defineStep({
  options: z
    .strictObject({
      kind: z.literal('bin'),
      column: columnOption('Column', ['number'], { description: 'The numbers to cut into ranges.' }),
      bins: z
        .int()
        .min(2)
        .max(MOST_BINS)
        .default(3)
        .meta({ title: 'Bins', description: 'Ties can leave fewer.', whenGiven: { edges: false } }),
      by: choiceOption('Cut by', RULES, {
        description: 'A value on an edge goes to the lower bin.',
        whenGiven: { edges: false },
      }).default('width'),
      edges: z
        .array(z.number().min(-1e300).max(1e300))
        .min(1)
        .max(MOST_BINS - 1)
        .optional()
        .meta({
          title: 'Own edges',
          description: 'The numbers at which to cut, in any order. The first and last bins are open.',
          placeholder: 'Such as 18, 35, 65',
        }),
      onEdge: choiceOption('A value on an edge goes to', SIDES, {
        description: 'Age groups usually start at their edges, so 18 goes to the upper.',
        whenGiven: { edges: true },
      }).default('lower'),
      labels: z.array(levelName).optional().meta({
        title: 'Labels',
        description: 'One for each bin, from low to high.',
        placeholder: 'The ranges',
      }),
      into: z.string().optional().meta({
        title: 'New column',
        description: 'Keeps the numbers and adds the bins under this name.',
        placeholder: 'Replace the column',
        mentions: 'output',
      }),
    })
    .meta({ title: 'Cut into bins', description: 'Turn numbers into ordered ranges.' }),
  keywords: 'discretize discretise breaks cut points',
  describe: ({ column }) => `Bin ${column || 'a column'}`,
  learn(training, options, { shown }): Bins | Promise<Bins> {
    const { column, by, labels = [] } = options;
    const bins = binCount(options);
    if (labels.length && (labels.length !== bins || new Set(labels).size !== bins || labels.includes(''))) {
      throw new Problem(`${counted(bins, 'bin')} need ${whole(bins)} different labels. Give one for each, or none.`);
    }
    const { values } = columnNamed(training, column, 'number');
    const own = ownBins(options);
    if (own) return own;
    if (labels.length || !shown) return learnBins(values, bins, by, labels);
    // Each fold has its own edges, but the names that later steps and formulas know.
    return shown().then((table) => {
      const all = columnNamed(table, column, 'number').values;
      return learnBins(values, bins, by, all === values ? [] : rangeLabels(all, bins, by));
    });
  },
  namesByValue: ({ labels, edges }) => !labels?.length && !edges,
  apply(table, options, bins) {
    const { values, description } = columnNamed(table, options.column, 'number');
    const column = { ...binned(outputOf(options), values, bins), ...(description && { description }) };
    return (column.name === options.column ? withColumns : withNewColumns)(table, [column]);
  },
  rows: 'keeps',
  effect(_before, after, options) {
    const made = columnNamed(after, outputOf(options), 'category').levels.length;
    return `${counted(made, 'bin')} made${made < binCount(options) ? `, as ties leave no room for ${whole(options.bins)}` : ''}`;
  },
  names: (options) => ({ adds: [{ stem: outputOf(options), mayReplace: outputOf(options) === options.column }] }),
  target: {
    defines: (options, target) => outputOf(options) === target,
    sources: (options, target) => (outputOf(options) === target && target !== options.column ? [options.column] : []),
  },
});
