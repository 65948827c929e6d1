import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { predictFile } from '../../src/engine/predict';
import { procrustesAligned } from '../../src/maps/axes';
import { dot } from '../../src/numeric/vectors';
import { present } from '../../src/present/registry';
import { blocksIn, titled } from '../support/blocks';
import { analyse, recipeOf, toCsv, workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';
import { expectClose, tableFrom, uniformColumns } from './support';

const DATA = tableFrom(uniformColumns(5, 30, 5));
const axesOf = ({ points }) => [0, 1].map((k) => Float64Array.from(points, (point) => point[k]));
const negated = (values) => Array.from(values, (value: number) => -value);

test('aligning undoes any turn or mirroring', () => {
  const [x, y] = uniformColumns(1, 9, 2);
  const property = fc.property(fc.integer({ min: 0, max: 359 }), fc.constantFrom(1, -1), (degrees, mirror) => {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const turned = [x.map((v, i) => cos * v - sin * y[i]), x.map((v, i) => mirror * (sin * v + cos * y[i]))];
    expectClose(procrustesAligned([x, y], turned), [x, y]);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['metric', 'nonmetric'])(
  'no turn or mirroring brings a %s map nearer to the classical one',
  async (method) => {
    for (let seed = 1; seed <= 8; seed++) {
      const data = tableFrom(uniformColumns(seed, 25, 5));
      const [classical, own, unaligned] = await Promise.all(
        [{}, { method }, { method, align: false }].map((more) => analyse(data, { kind: 'mds', ...more })),
      );
      // The best turn is the one that leaves these products symmetric and positive definite.
      const [[xx, xy], [yx, yy]] = axesOf(own).map((axis) => axesOf(classical).map((other) => dot(axis, other)));
      expectClose(xy, yx);
      expect(Math.min(xx, xx * yy - xy * yx)).toBeGreaterThan(0);
      expect(own.stress).toBe(unaligned.stress);
      expectClose(dot(...axesOf(unaligned)), 0);
    }
  },
);

describe.each([
  { kind: 'pca' },
  { kind: 'mds' },
  { kind: 'mds', distance: 'manhattan' },
  { kind: 'mds', method: 'metric' },
  { kind: 'mds', method: 'nonmetric' },
])('flipping the second axis of %j', (map) => {
  async function outputsOf(flip?) {
    const analysis = { id: 'm', ...map, flip };
    const { result, table } = openTable(DATA);
    const found = await result([], analysis);
    const { c1, c2 } = await table([{ kind: 'attach', analysis: 'm', into: 'c' }], analysis);
    const [workspace, recipe] = [workspaceOf(DATA), recipeOf({ analyses: [analysis] })];
    const fresh = { name: 'new.csv', bytes: new Blob([toCsv(tableFrom(uniformColumns(6, 4, 5)))]) };
    const { added } = await predictFile(workspace, recipe, recipe.analyses[0], fresh, workspace.startJob());
    const presentation = present(found, recipe.analyses[0]);
    const { marks } = titled(presentation, map.kind === 'pca' ? 'Biplot' : 'Map').panels[0];
    const buttons = blocksIn(presentation).flatMap(({ actions = [] }) => actions);
    return {
      pairs: [
        axesOf({ points: found.points ?? found.scores }),
        [c1, c2],
        added.map(({ values }) => values),
        ...marks.map(({ x, y }) => [x, y]),
      ],
      flipsTo: buttons.filter(({ label }) => label.startsWith('Flip')).map(({ options }) => options.flip),
    };
  }

  test('reverses it in the result, added columns, new rows and picture, and the button turns it back', async () => {
    const [plain, flipped] = [await outputsOf(), await outputsOf([2])];
    expectClose(
      flipped.pairs,
      plain.pairs.map(([x, y]) => [x, negated(y)]),
    );
    expect([plain.flipsTo, flipped.flipsTo]).toEqual([
      [[1], [2]],
      [[1, 2], undefined],
    ]);
  });
});

test('flipping reverses the columns added from a matrix', async () => {
  const { table } = openTable({ name: ['a', 'b', 'c'], a: [0, 1, 5], b: [1, 0, 4], c: [5, 4, 0] });
  const analysis = { id: 'm', kind: 'mds', input: 'distances', dimensions: 1, flip: [1] };
  expectClose((await table([{ kind: 'attach', analysis: 'm' }], analysis)).MDS1, [2, 1, -3]);
});

test.each([
  [1, 'Add PC1 to the table'],
  [3, 'Add PC1 to PC3 to the table'],
  [9, 'Add PC1 to PC5 to the table'],
])('the button adds the %i components that are asked for, and leaves that number alone', async (components, label) => {
  const analysis = analysisOptions.parse({ id: 'm', kind: 'pca', components });
  const { result, table } = openTable(DATA);
  const buttons = blocksIn(present(await result([], analysis), analysis)).flatMap(({ actions = [] }) => actions);
  const { steps, options } = buttons.find((button) => button.label === label);
  expect(options).toBeUndefined();
  expect(Object.keys(await table(steps, analysis))).toHaveLength(5 + Math.min(5, components));
});
