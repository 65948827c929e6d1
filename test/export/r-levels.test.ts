import { expect, test } from 'vitest';
import { rScript } from '../../src/export/r';
import { callWith, text, texts } from '../../src/export/r/code';
import { cellAt } from '../../src/table/column';
import { hasR, runInR } from '../support/r';
import { recipeOf, workspaceOf } from '../support/tables';

const cycling = (...levels) => Array.from({ length: 24 }, (_, i) => levels[i % levels.length]);
const DATA = {
  a: cycling(1, 2, 3, -99),
  b: cycling(3, 1, 2),
  risk: cycling('high', 'low', 'medium', null),
  month: cycling('Mar', 'Jan', 'Feb', 'Jan', 'Feb', 'Apr'),
  label: cycling(
    'Week 10',
    'Week 2',
    'Week 02',
    '0.5 mg',
    '0.25 mg',
    '$5,000',
    '$600',
    'v1.10',
    'v1.9',
    'é1',
    'a',
    '1.2.10',
  ),
  hash: cycling('9aaaaaaaaaaaaaaa', '10aaaaaaaaaaaaaa'),
};
const both = { columns: ['a', 'b'] };
const CASES = [
  [
    { kind: 'missing', columns: ['a', 'b', 'month'], codes: [-99, 'Feb'] },
    { kind: 'convert', ...both },
    { kind: 'recode', ...both, map: { 1: 'Disagree', 2: 'Neutral', 3: 'Agree' } },
  ],
  [
    { kind: 'recode', ...both, map: { 1: 'n10', 2: 'n9' } },
    { kind: 'order', columns: ['a', 'b', 'risk'], levels: ['n10', 'high'] },
  ],
  [
    { kind: 'impute', columns: ['risk'], with: 'value', value: 'asked' },
    { kind: 'lump', column: 'month', most: 2 },
    { kind: 'derive', column: 'size', expression: 'if(b > 1, "large", "small")' },
  ],
  [
    { kind: 'recode', column: 'risk', map: { low: 3, medium: 2, high: 1 } },
    { kind: 'derive', column: 'month', expression: 'upper(month)' },
    { kind: 'bin', column: 'a', edges: [2, -5] },
    { kind: 'bin', column: 'b', edges: [2], onEdge: 'upper' },
  ],
];

/** The script, and then a check of its prepared table against Assay's. */
async function checkedScript(steps) {
  const workspace = workspaceOf(DATA);
  const recipe = recipeOf({ steps, analyses: [{ id: 'it', kind: 'rows' }] });
  const script = await (await rScript(workspace, recipe, workspace.startJob(), Infinity)).script.text();
  const { columns, rowNumbers } = await workspace.prepare(recipe, workspace.startJob());
  const checks = columns.map((column) => {
    const cells = Array.from(rowNumbers, (_, row) => cellAt(column, row));
    const spelt = callWith(
      'c',
      cells.map((cell) => (cell === null ? 'NA' : text(String(cell)))),
    );
    const expected = column.type === 'category' ? `factor(${spelt}, ${texts(column.levels)})` : `as.numeric(${spelt})`;
    return `if (!identical(prepare()$${column.name}, ${expected})) stop("${column.name} differs")`;
  });
  expect(script).not.toContain('no equal');
  return { 'script.R': ['sink(nullfile())', script, 'sink()', ...checks].join('\n') };
}

test.runIf(hasR)('R makes the same cells and the same order of levels', { timeout: 60_000 }, async () => {
  expect(runInR(await Promise.all(CASES.map(checkedScript)))).toEqual(CASES.map(() => 'ok'));
});
