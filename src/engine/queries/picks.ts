import { picksIn, withRows, type PickingStep } from '../../recipe/picks';
import type { Recipe, Source } from '../../recipe/recipe';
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
  const renewals = await renewedPicks({ source: { ...source, steps: [...source.steps, step] } }, context);
  return renewals[picksIn({ steps: source.steps, analyses: [] }).length] ?? step;
}

const rowsKey = ({ settings: { sheet, header }, table }: Reading) => JSON.stringify([sheet, header, rowCountOf(table)]);

/** The picks for other settings of the same file. A decimal mark or an encoding changes the cells, but not the rows. */
export async function rereadPicks(
  { source, data }: { source: Source; data: Recipe['data'] },
  { workspace, work }: QueryContext,
): Promise<Renewals> {
  const before = rowsKey(await workspace.read(source.data, work));
  const resolutions = await workspace.resolvePicks(source, picksIn(source), work);
  if (rowsKey(await workspace.read(data, work)) !== before) return [];
  const finder = await workspace.rowFinder({ data, steps: [], analyses: [] }, work);
  return resolutions.map(({ step, numberedBy, rows }) =>
    rows && numberedBy.length === 0 ? { ...withRows(step, rows), fingerprint: finder.fingerprintOf(rows) } : undefined,
  );
}
