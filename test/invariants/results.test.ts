import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { blocksIn } from '../support/blocks';
import { BROKEN_TEXT, holds, PATIENCE, unlessRefused } from '../support/seeded';
import { casesOf, describeCase, leavesOf, outcomeOf, SUBJECTS } from './cases';
import { anyTables } from './tables';

function expectFinite(value) {
  for (const [path, leaf] of leavesOf(value))
    if (typeof leaf === 'number' ? !Number.isFinite(leaf) : BROKEN_TEXT.test(leaf ?? ''))
      throw new Error(`${path} is ${leaf}`);
}

function expectWholeRows({ columns, rows }, table) {
  for (const { cells, selects = [] } of rows) {
    expect(cells.length === columns.length && !cells.includes(undefined), 'a cell for each column').toBe(true);
    for (const condition of selects) if (typeof condition === 'string') rowsWhere(condition, table);
  }
}

function expectMarksToLeadToRows({ marks, x, condition }, table) {
  const inPanel = condition && new Set(rowsWhere(condition, table));
  const across = table.columns.find(({ name }) => name === x.column);
  for (const mark of marks) {
    const selected = mark.conditions?.map((one) => rowsWhere(one, table).length);
    if (mark.countsRows) expect(selected, 'rows that bars select').toEqual(mark.lengths);
    const indices = Array.from(mark.rows ?? [], (number) => table.rowNumbers.indexOf(number));
    expect(
      indices.filter((index) => index < 0 || (inPanel && !inPanel.has(index))),
      'strange rows',
    ).toEqual([]);
    if (mark.rows && across)
      expect(
        indices.map((index) => across.values[index]),
        'places',
      ).toEqual([...mark.x]);
  }
}

async function isSound(run) {
  const outcome = await unlessRefused(run);
  if (!outcome) return false;
  const { table, seconds, result, summary, blocks } = outcome;
  expectFinite({ seconds, result: { ...result, view: null }, summary });
  expect(summary.length + blocks.length, 'something to show').toBeGreaterThan(0);
  for (const block of blocksIn({ blocks })) {
    expectFinite({ [block.title ?? block.type]: block });
    if (block.type === 'table') expectWholeRows(block, table);
    for (const panel of block.panels ?? []) expectMarksToLeadToRows(panel, table);
  }
  return true;
}

describe.each(SUBJECTS)('$kind gives a finite result that can be shown, or a plain problem', (subject) => {
  const settings = { results: subject.analysis.group === 'Explore' ? 20 : 6, describe: describeCase };

  test('with any options', PATIENCE, () =>
    holds(casesOf(subject, anyTables), settings, (given) => isSound(() => outcomeOf(given))),
  );

  if (!subject.learner)
    test('as the page suggests it', PATIENCE, () =>
      holds(fc.record({ table: anyTables, focus: fc.nat(9) }), settings, ({ table, focus }) =>
        isSound(() => outcomeOf({ table, options: subject.analysis.suggest(table, table.columns[focus]?.name) })),
      ),
    );
});
