import { describe, expect, test } from 'vitest';
import { namingIn } from '../../src/analyses/cluster/names';
import { rScript } from '../../src/export/r';
import { hasR, runInR } from '../support/r';
import { recipeOf, workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';

const NAMES = ['Low', 'Middle', 'High'];

/** Three groups far apart, whose rows take turns, so that losing the first row renumbers rows and clusters alike. */
function rowsFrom(first) {
  const places = Array.from({ length: 60 - first }, (_, i) => first + i);
  return {
    place: places.map((place) => place + 0.5),
    x: places.map((place) => 10 * (place % 3) + Math.sin(place)),
    group: places.map((place) => NAMES[place % 3]),
  };
}

/** "ok" if the condition holds once the script has run. */
async function outcomeOf(data, parts, condition) {
  const workspace = workspaceOf(data);
  const { script } = await rScript(workspace, recipeOf(parts), workspace.startJob());
  return runInR([{ 'script.R': `pdf(NULL)\n${await script.text()}stopifnot(${condition})\n` }]).at(-1);
}

describe.skipIf(!hasR)('on other data, R', () => {
  test('corrects and removes the rows that were picked, and no others', async () => {
    const workspace = workspaceOf(rowsFrom(0));
    const finder = await workspace.rowFinder(recipeOf({}), workspace.startJob());
    const steps = [
      { kind: 'edit', column: 'group', row: 1, value: 'gone', fingerprint: finder.fingerprintOf([1]) },
      { kind: 'edit', column: 'group', row: 5, value: 'moved', fingerprint: finder.fingerprintOf([5]) },
      { kind: 'keep-rows', rows: [10, 11], keep: false, fingerprint: finder.fingerprintOf([10, 11]) },
    ];
    const condition = `identical(data$place[!data$group %in% c("Low", "Middle", "High")], 4.5),
      identical(setdiff(raw$place, data$place), c(9.5, 10.5))`;
    expect(await outcomeOf(rowsFrom(1), { steps }, condition)).toBe('ok');
  });

  test.each(['kmeans', 'hierarchical'])('gives the names of %s to the same rows', async (kind) => {
    const given = { id: 'c', kind, columns: ['x'], names: NAMES };
    const { namedRows } = namingIn(await openTable(rowsFrom(0)).result([], given));
    const parts = { steps: [{ kind: 'attach', analysis: 'c' }], analyses: [{ ...given, namedRows }] };
    const condition = 'as.character(named) == raw$group, as.character(prepare()$cluster) == raw$group';
    expect(await outcomeOf(rowsFrom(1), parts, condition)).toBe('ok');
  });
});
