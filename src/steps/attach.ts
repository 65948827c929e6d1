import * as z from 'zod';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import { placesIn } from '../numeric/indices';
import { countGaps, GAP, type Column } from '../table/column';
import { rowCountOf, type Table } from '../table/table';
import type { Attached, Link, Resolved } from './plan';
import { columnsAdded, withNewColumns } from './shared';
import { defineStep } from './step';

/** What follows `into` in the names of an output of several columns. */
export const SEVERAL_ENDING = /^(\d+|\[.*\])$/s;

/** The step's link, if the step writes the column `name`. */
function writing(options: Resolved, name: string): Link | undefined {
  const link = options.link;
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

const withResults = (table: Table, options: Resolved, columns: readonly Column[]) =>
  withNewColumns(table, options.link?.isAskedFor ? columns : columns.map((column) => ({ ...column, isResult: true })));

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
    const link = options.link;
    if (!link) throw new Problem('No analysis is chosen. Choose one, or remove the step.');
    return link.compute(context);
  },
  apply: (table, options, output: Attached) => withResults(table, options, aligned(output, table.rowNumbers)),
  applyToNew: async (table, output, fresh, work) => withNewColumns(table, await output.forNewRows(fresh, work)),
  rows: 'keeps',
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
