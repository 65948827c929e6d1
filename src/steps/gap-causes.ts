import type { OfKind } from '../core/kinds';
import { listed, quoted } from '../core/words';
import type { Work } from '../core/work';
import { cellAt, isGap, type Column } from '../table/column';
import { findColumn, type DomainError, type Table } from '../table/table';
import type { Attached, PlannedStep } from './plan';
import { lookUp, matchRows } from './join/match';
import { traceBack } from './lineage';
import { stepFor } from './registry';
import { fittedStateAt, replayStages, type FittedSteps } from './replay';
import { inputsOf } from './run';

/** Why a new row has no value: a gap in one of the file's columns, a level that training lacked, a value that has no result, a key that finds none, or no rule that it matches. */
export type Cause =
  | { kind: 'gap'; column: string }
  | { kind: 'unmatched'; text: string }
  | { kind: 'unseen' | 'undefined' | 'lookup'; column: string; text: string };

export type CausesAt = (row: number) => Cause[];

/** The join that added a column, and the rows that it looked up. */
interface Joined {
  step: OfKind<PlannedStep, 'join'>;
  before: Table;
}

/** A column of new rows, and what it was made from. */
export interface Traced {
  column: Column;
  /** What made it, in words. The file's own columns have no maker. */
  maker?: string;
  sources: Traced[];
  domainErrors: DomainError[];
  /** The analysis that it is a result of, which has steps of its own and knows its own causes. */
  attached?: Attached;
  joined?: Joined;
}

/** `“age” is 31`. */
export function cellWords(column: Column, row: number): string {
  const cell = cellAt(column, row);
  return `${quoted(column.name)} is ${column.type === 'category' ? quoted(String(cell)) : cell}`;
}

/** A column that `maker` made from `sources`. Of the errors that it met, only those in these sources concern it. */
export const madeFrom = (
  column: Column,
  maker: string,
  sources: Traced[],
  met: readonly DomainError[] = [],
): Traced => ({
  column,
  maker,
  sources,
  domainErrors: met.filter(({ columns }) => sources.some((source) => columns.includes(source.column.name))),
});

/** Follows a column, as named after the steps, back to the file's. `stages` come from `replayStages`. */
export function tracer(fittedSteps: FittedSteps, stages: readonly Table[]): (name: string) => Traced {
  const traced = new Map<Column, Traced>();
  function trace(name: string, from: number): Traced {
    const column = findColumn(stages[from], name)!;
    let stage = from;
    while (stage > 0 && findColumn(stages[stage - 1], name) === column) stage--;
    if (!traced.has(column))
      traced.set(column, stage ? made(column, stage - 1) : { column, sources: [], domainErrors: [] });
    return traced.get(column)!;
  }
  function made(column: Column, index: number): Traced {
    const options = fittedSteps.steps[index];
    const attached = options.kind === 'attach' ? (fittedStateAt(fittedSteps, index) as Attached) : undefined;
    const sources = [...(attached?.needed ?? traceBack([options], column.name, true))]
      .filter((name) => findColumn(stages[index], name))
      .map((name) => trace(name, index));
    const maker = `the step ${quoted(stepFor(options).describe(options))}`;
    const joined = options.kind === 'join' ? { step: options, before: stages[index] } : undefined;
    return { ...madeFrom(column, maker, sources, stages[index + 1].domainErrors), attached, joined };
  }
  return (name) => trace(name, stages.length - 1);
}

/** The given columns and all that they were made from, each once. */
function ancestry(columns: readonly Traced[]): Traced[] {
  const all = new Set(columns);
  for (const { sources } of all) for (const source of sources) all.add(source);
  return [...all];
}

/** The values behind these columns that a logarithm or a root could not take. They are no gaps, so nothing may fill them. */
export function domainCauses(columns: readonly Traced[], rowNumbers: Int32Array): CausesAt | undefined {
  const errors = ancestry(columns).flatMap(({ column, domainErrors }) =>
    domainErrors.map((error) => ({ made: column, ...error })),
  );
  if (errors.length === 0) return undefined;
  return (row) =>
    errors.flatMap(({ made, scale, subject, byRowNumber }): Cause[] => {
      const value = byRowNumber.get(rowNumbers[row]);
      if (value === undefined || !isGap(made, row)) return [];
      return [
        { kind: 'undefined', column: subject, text: `${quoted(subject)} is ${value}, where ${scale} has no value` },
      ];
    });
}

/** Why a looked-up column has a gap in a row whose keys have none. */
async function lookupCauses({ column, sources }: Traced, { step, before }: Joined, work: Work): Promise<CausesAt> {
  const [other] = await inputsOf(step, work);
  const found = lookUp(matchRows(before, other, step));
  return (row) => {
    const keys = listed(sources.map((key) => cellWords(key.column, row)));
    const text =
      found[row] < 0
        ? `${keys}, which has no match in ${quoted(step.table)}`
        : `${keys}, for which ${quoted(step.table)} has no ${quoted(column.name)}`;
    return [{ kind: 'lookup', column: step.table, text }];
  };
}

function gapCausesIn(
  columns: readonly Traced[],
  row: number,
  rowNumber: number,
  told: Map<Attached | Joined, CausesAt>,
) {
  const hasGap = ({ column }: Traced) => isGap(column, row);
  const gapped = new Set(columns.filter(hasGap));
  const causes: Cause[] = [];
  for (const { column, maker, sources, domainErrors, attached, joined } of gapped) {
    if (attached) {
      causes.push(...told.get(attached)!(row));
      continue;
    }
    const inherited = sources.filter(hasGap);
    for (const source of inherited) gapped.add(source);
    if (inherited.length || domainErrors.some(({ byRowNumber }) => byRowNumber.has(rowNumber))) continue;
    if (joined) causes.push(...told.get(joined)!(row));
    else if (maker === undefined) causes.push({ kind: 'gap', column: column.name });
    else {
      const cells = listed(sources.map((source) => cellWords(source.column, row)));
      const text = cells
        ? `${cells}, for which ${maker} gives no value`
        : `${quoted(column.name)} gets no value from ${maker}`;
      causes.push({ kind: 'undefined', column: column.name, text });
    }
  }
  return causes;
}

/** Where the gaps that these columns have in each row began. A gap that a step filled on the way is no cause. */
export async function gapCauses(columns: readonly Traced[], fresh: Table, work: Work): Promise<CausesAt> {
  const told = new Map<Attached | Joined, CausesAt>();
  for (const traced of ancestry(columns)) {
    const { attached, joined } = traced;
    if (attached && !told.has(attached)) told.set(attached, await attached.causes(fresh, work));
    if (joined) told.set(joined, await lookupCauses(traced, joined, work));
  }
  return (row) => gapCausesIn(columns, row, fresh.rowNumbers[row], told);
}

/** The causes of the gaps in whatever the steps make from the file's columns `needed` alone. */
export async function causesOfGapsFrom(
  needed: readonly string[],
  fittedSteps: FittedSteps,
  fresh: Table,
  work: Work,
): Promise<CausesAt> {
  const stages = await replayStages(fittedSteps, fresh, work);
  const isNeeded = new Set(needed);
  const names = stages.at(-1)!.columns.map(({ name }) => name);
  const columns = names
    .filter((name) =>
      [...traceBack(fittedSteps.steps, name, true)].every(
        (origin) => isNeeded.has(origin) || !findColumn(fresh, origin),
      ),
    )
    .map(tracer(fittedSteps, stages));
  const outside = domainCauses(columns, fresh.rowNumbers);
  const gaps = await gapCauses(columns, fresh, work);
  return (row) => [...(outside?.(row) ?? []), ...gaps(row)];
}
