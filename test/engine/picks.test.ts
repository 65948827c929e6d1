import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { QUERIES } from '../../src/engine/queries';
import { picksIn, withPicks } from '../../src/recipe/picks';
import { stepFor } from '../../src/steps/registry';
import { cellsOf, recipeOf, workspaceOf } from '../support/tables';

const JANUARY = 'name,sex,age\nAnn,M,30\nBob,M,41\nCy,M,52\nDi,F,63\n';
const CORRECTION = { kind: 'edit', column: 'sex', row: 1, value: 'F', was: 'M' };
const removal = (...rows) => ({ kind: 'keep-rows', rows, keep: false });

function open(data) {
  const workspace = workspaceOf(data);
  const desk = { workspace, work: workspace.startJob() };
  return {
    ask: (name, input) => QUERIES[name](input, desk),
    cells: async (source) => cellsOf(await workspace.prepare(source, desk.work)),
  };
}

/** The recipe as the page would store it after seeing it on `data`. */
async function madeOn(data, parts) {
  const source = recipeOf(parts);
  const renewals = await open(data).ask('renewedPicks', { source });
  const made = withPicks(source, new Map(picksIn(source).map(({ step }, at) => [step, renewals[at] ?? step])));
  return recipeOf(JSON.parse(JSON.stringify(made)));
}

describe('a correction', () => {
  test('is switched off in data about other people, and says so', async () => {
    const source = await madeOn(JANUARY, { steps: [CORRECTION], analyses: [{ id: 'a', kind: 'rows' }] });
    expect((await open(JANUARY).cells(source)).sex).toEqual(['F', 'M', 'M', 'F']);
    const { ask, cells } = open('name,sex,age\nEd,M,30\nFay,F,41\n');
    expect((await cells(source)).sex).toEqual(['M', 'F']);
    expect(await ask('effects', { source })).toEqual([
      { status: 'off', isLost: true, text: 'Switched off: its row is not found in this data' },
    ]);
    expect((await ask('analyse', { source, options: source.analyses[0] })).notes).toEqual([
      'The step “Correct sex in row 1” is switched off, because its row is not found in this data.',
    ]);
  });

  test('follows its row', async () => {
    const source = await madeOn(JANUARY, { steps: [CORRECTION] });
    const { ask, cells } = open('name,sex,age\nEd,M,30\nBob,M,41\nAnn,M,30\n');
    expect((await cells(source)).sex).toEqual(['M', 'M', 'F']);
    expect((await ask('effects', { source }))[0].text).toBe('Changed “M” to “F”, in what is now row 3');
    expect(await ask('renewedPicks', { source })).toMatchObject([{ row: 3, fingerprint: { rowCount: 3 } }]);
  });

  test('does not choose between two like rows', async () => {
    const source = await madeOn(JANUARY, { steps: [CORRECTION] });
    expect((await open('name,sex,age\nAnn,M,30\nAnn,M,30\n').cells(source)).sex).toEqual(['M', 'M']);
  });

  test('does not follow where rows are alike by chance, but stays when rows are only added', async () => {
    const answers = 'sex,vote\nM,no\nF,yes\nF,yes\nM,yes\n';
    const source = await madeOn(answers, { steps: [CORRECTION] });
    expect((await open('sex,vote\nM,no\nF,no\nF,yes\nM,yes\n').cells(source)).sex[0]).toBe('M');
    expect((await open(`${answers}M,no\n`).cells(source)).sex).toEqual(['F', 'F', 'F', 'M', 'M']);
  });

  test('without a fingerprint applies by its number', async () => {
    expect((await open('name,sex\nEd,M\n').cells(recipeOf({ steps: [CORRECTION] }))).sex).toEqual(['F']);
  });
});

describe('selected rows', () => {
  const SALES = 'shop,units\nA,1\nB,5\nC,7\nB,6\nD,9\n';
  const totals = { kind: 'aggregate', by: ['shop'], columns: ['units'] };

  test('stay the same when an earlier step renumbers the groups, or else are switched off', async () => {
    const made = await madeOn(SALES, { steps: [totals, removal(2)] });
    const after = (where) => ({ ...made, steps: [{ kind: 'filter', where }, ...made.steps] });
    const { cells, ask } = open(SALES);
    expect((await cells(made)).shop).toEqual(['A', 'C', 'D']);
    expect((await cells(after('units > 1'))).shop).toEqual(['C', 'D']);
    expect((await cells(after('shop != "B"'))).shop).toEqual(['A', 'C', 'D']);
    expect((await ask('effects', { source: after('shop != "B"') }))[2].isLost).toBe(true);
    expect((await cells({ ...made, steps: made.steps.slice(1) })).shop).toHaveLength(5);
  });

  test('are not disturbed by earlier steps that change or remove cells', async () => {
    const made = await madeOn(SALES, { steps: [removal(1, 3)] });
    const { steps } = recipeOf({
      steps: [
        { kind: 'filter', where: 'units > 1' },
        { kind: 'drop', columns: ['units'] },
      ],
    });
    expect(await open(SALES).cells({ ...made, steps: [...steps, ...made.steps] })).toEqual({ shop: ['B', 'B', 'D'] });
  });

  test('are found before the regrouping that later ones rest on', async () => {
    const made = await madeOn(SALES, { steps: [removal(4), totals, removal(3)] });
    expect(await open('shop,units\nD,9\nB,6\nC,7\nB,5\nA,1\n').cells(made)).toMatchObject({
      shop: ['D', 'B', 'A'],
      units_sum: [9, 5, 1],
    });
  });

  test('in the own steps of an analysis or a learner hold too, and concern only that analysis', async () => {
    const line = (first) => ({ x: [first, 2, 3, 4, 5, 6], y: [first, 4, 7, 8, 9, 13] });
    const model = { kind: 'model', formula: 'y ~ x', learner: { kind: 'linear' } };
    const analyses = [
      { ...model, id: 'own', steps: [removal(1)] },
      {
        ...model,
        id: 'learner',
        learner: { kind: 'linear', steps: [{ kind: 'edit', column: 'x', row: 1, value: '0' }] },
      },
      { ...model, id: 'plain' },
    ];
    const source = await madeOn(line(50), { analyses });
    const { ask } = open(line(1));
    const results = await Promise.all(source.analyses.map((options) => ask('analyse', { source, options })));
    expect(results.map(({ notes }) => notes.filter((note) => note.includes('switched off')).length)).toEqual([1, 1, 0]);
    for (const { fit } of results) expect(fit.coefficients).toEqual(results[2].fit.coefficients);
  });

  test('cost a few bytes when they are many', async () => {
    const data = { x: [...Array(5000).keys()] };
    const made = await madeOn(data, { steps: [removal(...data.x.slice(1, 3001))] });
    expect(JSON.stringify(made.steps[0].fingerprint).length).toBeLessThan(50);
    expect((await open(data).cells(made)).x).toHaveLength(2000);
    expect((await open({ x: data.x.toReversed() }).cells(made)).x).toHaveLength(5000);
  });

  test('are carried over to another decimal mark', async () => {
    const text = 'shop;units\nA;1.100\nB;2.107\n';
    const source = await madeOn(text, { steps: [removal(1)] });
    const data = { ...source.data, decimal: '.' };
    const { ask, cells } = open(text);
    const steps = await ask('rereadPicks', { source, data });
    expect(await cells({ ...source, data, steps })).toEqual({ shop: ['B'], units: [2.107] });
    expect(await ask('rereadPicks', { source, data: { ...source.data, header: 0 } })).toEqual([]);
  });

  test('go all together or not at all, whatever the new data', async () => {
    const people = [...Array(8).keys()];
    const some = fc.shuffledSubarray(people, { minLength: 1 });
    const tableOf = (ids) => ({ id: ids, group: ids.map((id) => (id % 2 ? 'odd' : 'even')) });
    const property = fc.asyncProperty(some, some, async (picked, next) => {
      const made = await madeOn(tableOf(people), { steps: [removal(...picked.map((id) => id + 1))] });
      const areThere = picked.every((id) => next.includes(id));
      const left = areThere ? next.filter((id) => !picked.includes(id)) : next;
      expect((await open(tableOf(next)).cells(made)).id).toEqual(left);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('a filter that removes leaves the rows whose condition is unknown, and reads as what it does', async () => {
  const source = recipeOf({ steps: [{ kind: 'filter', where: 'x > 1', remove: true }] });
  expect((await open({ id: [1, 2, 3], x: [1, 2, null] }).cells(source)).id).toEqual([1, 3]);
  expect(stepFor(source.steps[0]).describe(source.steps[0])).toBe('Remove x > 1');
});
