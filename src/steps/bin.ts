import * as z from 'zod';
import { choiceOption, columnOption, levelName } from '../core/options';
import { Problem } from '../core/problem';
import { counted, whole } from '../core/words';
import { countBelow } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { extent, quantile } from '../numeric/summary';
import { GAP, type CategoryColumn } from '../table/column';
import { columnNamed, withColumns } from '../table/table';
import { withNewColumns } from './shared';
import { defineStep } from './step';

const RULES = { width: 'Equal widths', quantile: 'Equal counts' };

/** The inner edges, ascending but perhaps tied, without those that no value lies above. */
function edgesOf(values: Float64Array, bins: number, rule: keyof typeof RULES): number[] {
  const [least, greatest] = extent(values);
  const sorted = rule === 'quantile' && sortedPresent(values);
  const shares = Array.from({ length: bins - 1 }, (_, i) => (i + 1) / bins);
  const edges = shares.map((share) => (sorted ? quantile(sorted, share) : least + share * (greatest - least)));
  return edges.filter((edge) => edge < greatest);
}

/** "up to 2", "2 to 5", "over 5", with the digits that it takes to tell the edges apart. */
function rangeNames(edges: number[]): string[] {
  if (edges.length === 0) return ['all'];
  for (let digits = 4; ; digits++) {
    const spell = (edge: number) => edge.toPrecision(Math.max(digits, Math.abs(edge).toFixed(0).length));
    const texts = edges.map((edge) => Number(spell(edge)));
    if (new Set(texts).size < edges.length) continue;
    return [...texts.map((text, i) => (i ? `${texts[i - 1]} to ${text}` : `up to ${text}`)), `over ${texts.at(-1)}`];
  }
}

export interface Bins {
  edges: number[];
  levels: string[];
}

/** Whether bin `i` holds any range, between edges that may be tied. */
const isWide = (tied: number[], i: number) => i <= tied.length && (i === 0 || tied[i] !== tied[i - 1]);

export function learnBins(values: Float64Array, count: number, rule: keyof typeof RULES, labels: string[] = []): Bins {
  const tied = edgesOf(values, count, rule);
  const edges = [...new Set(tied)];
  return { edges, levels: labels.length ? labels.filter((_, i) => isWide(tied, i)) : rangeNames(edges) };
}

/** The ranges of these values as labels. A bin that their ties leave no room for goes by its number. */
function rangeLabels(values: Float64Array, count: number, rule: keyof typeof RULES): string[] {
  const tied = edgesOf(values, count, rule);
  const names = rangeNames([...new Set(tied)]);
  return Array.from({ length: count }, (_, i) => (isWide(tied, i) ? names.shift()! : `bin ${i + 1}`));
}

export function binned(name: string, values: Float64Array, { edges, levels }: Bins): CategoryColumn {
  const codes = new Int32Array(values.length);
  for (let i = 0; i < codes.length; i++) codes[i] = Number.isNaN(values[i]) ? GAP : countBelow(edges, values[i]);
  return { type: 'category', name, codes, levels };
}

const outputOf = ({ column, into }: { column: string; into?: string }) => into || column;

export const bin = defineStep({
  options: z
    .strictObject({
      kind: z.literal('bin'),
      column: columnOption('Column', ['number'], { description: 'The numbers to cut into ranges.' }),
      bins: z.int().min(2).max(1000).default(3).meta({ title: 'Bins', description: 'Ties can leave fewer.' }),
      by: choiceOption('Cut by', RULES, { description: 'A value on an edge goes to the lower bin.' }).default('width'),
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
  describe: ({ column }) => `Bin ${column || 'a column'}`,
  learn(training, { column, bins, by, labels = [] }, { shown }): Bins | Promise<Bins> {
    if (labels.length && (labels.length !== bins || new Set(labels).size !== bins || labels.includes(''))) {
      throw new Problem(`${counted(bins, 'bin')} need ${whole(bins)} different labels. Give one for each, or none.`);
    }
    const { values } = columnNamed(training, column, 'number');
    if (labels.length || !shown) return learnBins(values, bins, by, labels);
    // Each fold has its own edges, but the names that later steps and formulas know.
    return shown().then((table) => {
      const all = columnNamed(table, column, 'number').values;
      return learnBins(values, bins, by, all === values ? [] : rangeLabels(all, bins, by));
    });
  },
  namesByValue: ({ labels }) => !labels?.length,
  apply(table, options, bins) {
    const column = binned(outputOf(options), columnNamed(table, options.column, 'number').values, bins);
    return (column.name === options.column ? withColumns : withNewColumns)(table, [column]);
  },
  effect(_before, after, options) {
    const made = columnNamed(after, outputOf(options), 'category').levels.length;
    return `${counted(made, 'bin')} made${made < options.bins ? `, as ties leave no room for ${whole(options.bins)}` : ''}`;
  },
  names: (options) => ({ adds: [{ stem: outputOf(options), mayReplace: outputOf(options) === options.column }] }),
  target: {
    defines: (options, target) => outputOf(options) === target,
    sources: (options, target) => (outputOf(options) === target && target !== options.column ? [options.column] : []),
  },
});
