import * as z from 'zod';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import type { Sharing, Work } from '../core/work';
import { placesIn } from '../numeric/indices';
import { countGaps, GAP, type Column } from '../table/column';
import { rowCountOf, type Table } from '../table/table';
import type { CausesAt } from './gap-causes';
import { columnsAdded, withNewColumns } from './shared';
import { defineStep, type LearnContext } from './step';

/** An analysis's output for the file's rows, and the way to it for others. */
export interface Attached extends Table {
  /** The table that other rows must be like, and the columns of it that the analysis uses. */
  base: Table;
  needed: string[];
  /** What was fitted, as `AttachedParts`, which this layer cannot name. */
  parts: unknown;
  forNewRows(fresh: Table, work: Work): Promise<Column[]>;
  /** Why each of those rows that gets no value gets none. */
  causes(fresh: Table, work: Work): Promise<CausesAt>;
}

/** What the engine adds to an `attach` step, as `link`. Its JSON spells out the analysis, so cache keys follow it. */
export interface Link {
  analysis: unknown;
  into: string;
  /** The output is `PC1`, `PC2`... or `probability[yes]`..., rather than the one column `into`. */
  several: boolean;
  /** The step is among an analysis's own, which thereby asks for the output. */
  isAskedFor?: boolean;
  /** The columns that the analysis asks for by name. */
  reads: string[];
  /** The columns that can be worked out from the output, as a target can from its residuals. */
  reveals: string[];
  /** Rough nanoseconds of waiting for one fit on all rows. */
  cost(shared: Sharing, work: Work): Promise<number>;
  /** The output alone, for all the rows that the analysis sees. */
  compute(context: LearnContext): Promise<Attached>;
}

export const linkOf = (options: object) => (options as { link?: Link }).link;

/** What follows `into` in the names of an output of several columns. */
export const SEVERAL_ENDING = /^(\d+|\[.*\])$/s;

/** The step's link, if the step writes the column `name`. */
function writing(options: object, name: string): Link | undefined {
  const link = linkOf(options);
  if (!link || !name.startsWith(link.into)) return undefined;
  const rest = name.slice(link.into.length);
  return (link.several ? SEVERAL_ENDING.test(rest) : rest === '') ? link : undefined;
}

/** The output's columns on the rows with these numbers, with gaps where it has none. */
export function aligned(output: Table, rowNumbers: Int32Array): Column[] {
  const places = placesIn(output.rowNumbers, rowNumbers);
  return output.columns.map((column) => {
    if (column.type === 'category') return { ...column, codes: places.map((i) => (i < 0 ? GAP : column.codes[i])) };
    return { ...column, values: new Float64Array(places).map((i) => (i < 0 ? NaN : column.values[i])) };
  });
}

const withResults = (table: Table, options: object, columns: readonly Column[]) =>
  withNewColumns(
    table,
    linkOf(options)?.isAskedFor ? columns : columns.map((column) => ({ ...column, isResult: true })),
  );

export const attach = defineStep({
  options: z
    .strictObject({
      kind: z.literal('attach'),
      analysis: z
        .string()
        .default('')
        .meta({ title: 'Analysis', description: 'It sees only the steps before this one.', widget: 'analysis' }),
      output: z.string().optional().meta({
        title: 'Result',
        description: 'What to add, such as clusters, coordinates, predictions or residuals.',
        placeholder: 'Its main result',
        widget: 'analysisOutput',
      }),
      into: z.string().optional().meta({
        title: 'Name',
        description: 'The new column, or how their names begin.',
        placeholder: 'Automatic',
        mentions: 'output',
      }),
    })
    .meta({ title: 'Add a result as columns', description: 'Clusters, coordinates or predictions from an analysis.' }),
  describe: ({ output, into }) => `Add ${into?.trim() || output?.trim() || 'a result'}`,
  learn(_training, options, context) {
    const link = linkOf(options);
    if (!link) throw new Problem('No analysis is chosen. Choose one, or remove the step.');
    return link.compute(context);
  },
  apply: (table, options, output: Attached) => withResults(table, options, aligned(output, table.rowNumbers)),
  applyToNew: async (table, output, fresh, work) => withNewColumns(table, await output.forNewRows(fresh, work)),
  effect(before, after) {
    const gaps = countGaps(after.columns.at(-1)!);
    return `${columnsAdded(before, after)}${gaps ? `, empty in ${gaps === rowCountOf(after) ? 'every row' : counted(gaps, 'row')}` : ''}`;
  },
  choosesInputs: () => true,
  target: {
    defines: (options, target) => writing(options, target) !== undefined,
    sources: (options, target) => writing(options, target)?.reveals ?? [],
    reads: (options, name) => writing(options, name)?.reads ?? [],
  },
});
