import { picksIn, withRows, type PickingStep } from '../../recipe/picks';
import type { Data, Source } from '../../recipe/recipe';
import { sourceFor } from '../../recipe/tables';
import type { Reading } from '../../table/read';
import { rowCountOf } from '../../table/table';
import { renewed } from '../picks';
import type { QueryContext } from './query';

/** What replaces each of `picksIn(source)`, where anything does. */
export type Renewals = (PickingStep | undefined)[];

/** The picks that lack a fingerprint, with one, and those whose rows have moved, with their new numbers. */
export async function renewedPicks(
  { source }: { source: Source },
  { workspace, work }: QueryContext,
): Promise<Renewals> {
  return (await workspace.resolvePicks(source, picksIn(source), work)).map(renewed);
}

/** A step that is to follow the source's steps, with its fingerprint. */
export async function fingerprinted({ source, step }: { source: Source; step: PickingStep }, context: QueryContext) {
  const longer = { ...sourceFor(source, source.table), steps: [...source.steps, step] };
  const renewals = await renewedPicks({ source: longer }, context);
  return renewals[picksIn(longer).findIndex((pick) => pick.step === step)] ?? step;
}

const rowsKey = ({ settings: { sheet, header }, table }: Reading) => JSON.stringify([sheet, header, rowCountOf(table)]);

/** The picks for other settings of the file of `table`. A decimal mark or an encoding changes the cells, but not the rows. */
export async function rereadPicks(
  { source, table, data }: { source: Source; table?: string; data: Data },
  { workspace, work }: QueryContext,
): Promise<Renewals> {
  const old = sourceFor(source, table).data;
  const before = rowsKey(await workspace.read(old, work));
  const resolutions = await workspace.resolvePicks(source, picksIn(source), work);
  if (rowsKey(await workspace.read(data, work)) !== before) return [];
  const finder = await workspace.rowFinder({ data, steps: [], analyses: [] }, work);
  return resolutions.map(({ step, table: own, numberedBy, rows }) =>
    rows && numberedBy.length === 0 && sourceFor(source, own).data === old
      ? { ...withRows(step, rows), fingerprint: finder.fingerprintOf(rows) }
      : undefined,
  );
}
