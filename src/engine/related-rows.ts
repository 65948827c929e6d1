import type { Work } from '../core/work';
import { indicesWhere, placesIn, takeCodes } from '../numeric/indices';
import { upTo, type Source } from '../recipe/recipe';
import { inheritedSteps, sourceFor, tablesOf } from '../recipe/tables';
import { groupRows } from '../steps/groups';
import { keyCodes, keyPairs, type KeyPair } from '../steps/join/keys';
import { numberingStart, renumbersRows, rowEffectOf, switchedOn, type StepOptions } from '../steps/registry';
import { stackColumns } from '../table/stack';
import { columnNamed, rowCountOf, type Table } from '../table/table';
import { tableKey } from './planner';
import type { Workspace } from './workspace';

// A selection crosses from one table to another along the keys of the joins and summaries between them.

/** Tables with the same numbering mean the same row by the same number. */
export function numberingOf(source: Source): string {
  const steps = switchedOn(source.steps);
  return tableKey({ ...sourceFor(source, source.table), steps: steps.slice(0, numberingStart(steps)) });
}

/** Two tables whose rows belong together where their keys agree. */
interface Relation {
  from: Source;
  to: Source;
  keys: KeyPair[];
  /** Otherwise the keys are a summary's, among which a gap is a group like any other. */
  join?: { loosely?: boolean };
}

const same = (names: readonly string[]) => keyPairs(names);

function relationsOf(step: StepOptions, before: Source, after: Source): Relation[] {
  if (step.kind === 'join') {
    const keys = keyPairs(step.on);
    const join = { loosely: step.loosely };
    const toOther = { from: after, to: sourceFor({ ...after, table: '' }, step.table), keys, join };
    const ownKeys = same(keys.map(([here]) => here));
    return renumbersRows(step) ? [toOther, { from: before, to: after, keys: ownKeys, join }] : [toOther];
  }
  const isGrouped = rowEffectOf(step) === 'regroups' && 'by' in step;
  return isGrouped ? [{ from: before, to: after, keys: same(step.by as string[]) }] : [];
}

function relationsIn(source: Source): Relation[] {
  const whole = { ...sourceFor(source, source.table), table: '' };
  return [...tablesOf(whole).keys()]
    .flatMap((name) => {
      const table = sourceFor(whole, name);
      const first = inheritedSteps(whole, name).length;
      return table.steps.flatMap((step, at) =>
        at < first || step.off ? [] : relationsOf(step, upTo(table, at), upTo(table, at + 1)),
      );
    })
    .filter(({ keys, to }) => keys.length > 0 && !to.fault)
    .flatMap((relation): Relation[] => [
      relation,
      { ...relation, from: relation.to, to: relation.from, keys: relation.keys.map(([a, b]) => [b, a]) },
    ]);
}

/** The fewest relations that lead from one table to another, by breadth-first search. */
function pathBetween(from: Source, to: Source): Relation[] | undefined {
  const relations = relationsIn(from).map((each) => ({
    each,
    start: numberingOf(each.from),
    end: numberingOf(each.to),
  }));
  const paths = new Map<string, Relation[]>([[numberingOf(from), []]]);
  for (const [numbering, path] of paths)
    for (const { each, start, end } of relations)
      if (start === numbering && !paths.has(end)) paths.set(end, [...path, each]);
  return paths.get(numberingOf(to));
}

/** A code for the keys of each row of the two tables, or a negative one where it has no partner. */
function codesOf(from: Table, to: Table, { keys, join }: Relation) {
  const pairs = keys.map(([a, b]) => [columnNamed(from, a), columnNamed(to, b)] as const);
  if (join) return keyCodes(pairs, join.loosely);
  const stacked = pairs.map((pair) => stackColumns('', pair));
  const { groupOf, firstRows } = groupRows(stacked, rowCountOf(from) + rowCountOf(to));
  return {
    here: groupOf.subarray(0, rowCountOf(from)),
    there: groupOf.subarray(rowCountOf(from)),
    count: firstRows.length,
  };
}

/** The numbers of the rows of `to` that belong with some `rows` of `from`, unless nothing relates the two. */
export async function relatedRows(workspace: Workspace, from: Source, to: Source, rows: Int32Array, work: Work) {
  const path = pathBetween(from, to);
  if (!path) return undefined;
  let reached = rows;
  for (const relation of path) {
    const [start, end] = [await workspace.prepare(relation.from, work), await workspace.prepare(relation.to, work)];
    const { here, there, count } = codesOf(start, end, relation);
    const isChosen = new Uint8Array(count);
    for (const place of placesIn(start.rowNumbers, reached))
      if (place >= 0 && here[place] >= 0) isChosen[here[place]] = 1;
    reached = takeCodes(
      end.rowNumbers,
      indicesWhere(there.length, (row) => there[row] >= 0 && isChosen[there[row]]),
    );
  }
  const places = placesIn((await workspace.prepare(to, work)).rowNumbers, reached);
  return reached.filter((_, at) => places[at] >= 0);
}
