import type { PivotOptions } from '../../analyses/explore/pivot-table/options';
import type { Tabulation } from '../../analyses/explore/pivot-table/tabulate';
import { nameCode, textCode } from '../../table/expression/syntax';
import type { StepInput } from '../../steps/registry';
import type { Action } from '../action';
import { isAnyFolded, keyTitle } from './arrange';

/** Steps that give the cells' values. The `pivot` step spreads one value over one column; all else gives a row a cell. */
export function stepsFor({ down, across, measures }: Tabulation): StepInput[] {
  const keys = [...down.keys, ...across.keys];
  const periods = keys.flatMap((key): StepInput[] =>
    key.period
      ? [
          {
            kind: 'derive',
            column: keyTitle(key),
            expression: `floorDate(${nameCode(key.name)}, ${textCode(key.period)})`,
          },
        ]
      : [],
  );
  const [{ summary }] = measures;
  const isWide = across.keys.length === 1 && measures.length === 1;
  const by = (isWide ? down.keys : keys).map(keyTitle);
  const reshape: StepInput = isWide
    ? { kind: 'pivot', by, names: keyTitle(across.keys[0]), values: summary?.column, with: summary?.with }
    : {
        kind: 'aggregate',
        by,
        summaries: measures.flatMap((measure) => (measure.summary ? { ...measure.summary, into: measure.title } : [])),
      };
  const order: StepInput[] = by.length ? [{ kind: 'sort', by: by.map((column) => ({ column })) }] : [];
  return [...periods, reshape, ...order];
}

/** A chart of the first value, where one can hold all the keys. A date runs across, and the shares' groups do. */
function chartOf(
  { down, across, measures: [{ summary, unit, isAdditive }] }: Tabulation,
  { show, sort }: PivotOptions,
): Action[] {
  const keys = show === 'columnShare' ? [...across.keys, ...down.keys] : [...down.keys, ...across.keys];
  const [x, colour, panels, ...rest] = [
    ...keys.filter(({ period }) => period),
    ...keys.filter(({ period }) => !period),
  ];
  if (rest.length || colour?.period || unit === 'date' || (summary && unit === 'count')) return [];
  const isShared = isAdditive && keys.length === 2 && x === keys[0] && (show === 'rowShare' || show === 'columnShare');
  const analysis = {
    kind: 'chart',
    mark: x.period && !isShared ? 'line' : 'bar',
    x: x.name,
    y: summary?.column,
    colour: colour?.name,
    panels: panels?.name,
    statistic: summary?.with,
    period: x.period,
    layout: isShared ? 'shares' : undefined,
    sort: x === down.keys[0] && !x.period ? sort : undefined,
  };
  return [{ label: 'Make a chart', analysis }];
}

const OPPOSITE = { value: 'value', share: 'share', rowShare: 'columnShare', columnShare: 'rowShare' };

function foldAll({ down, across }: Tabulation, { folded }: PivotOptions): Action[] {
  if (isAnyFolded(down, folded) || isAnyFolded(across, folded))
    return [{ label: 'Unfold all', isMinor: true, options: { folded: undefined } }];
  if (down.keys.length < 2) return [];
  const levels = down.lines.flatMap(({ path }) => (path.length === 1 ? path : []));
  return [{ label: 'Fold all', isMinor: true, options: { folded: { [down.keys[0].name]: levels } } }];
}

export function pivotActions(table: Tabulation, options: PivotOptions): Action[] {
  const { rows, columns, show } = options;
  if (rows.length + columns.length === 0) return [];
  const swapped = { rows: columns, columns: rows, show: OPPOSITE[show], sortBy: undefined };
  return [
    { label: 'Swap down and across', isMinor: true, options: swapped },
    ...foldAll(table, options),
    ...chartOf(table, options),
    { label: 'Make a table', branch: { name: 'pivot', steps: stepsFor(table) } },
  ];
}
