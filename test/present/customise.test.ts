import { expect, test } from 'vitest';
import { QUERIES } from '../../src/engine/queries';
import { customised, editsFor } from '../../src/present/customise';
import { identified } from '../../src/present/identity';
import { mapBlocks } from '../../src/present/map-blocks';
import { present } from '../../src/present/registry';
import { followColumns } from '../../src/recipe/follow-columns';
import { stepOptions } from '../../src/steps/registry';
import { recipeOf, workspaceOf } from '../support/tables';

const CSV = ['a,b,g,h', ...Array.from({ length: 30 }, (_, i) => [i + 1, (i * 7) % 11, 'xyz'[i % 3], 'xy'[i % 2]])];
const GROUPS = { id: 'it', kind: 'groups', column: 'a', by: 'g' };
const figures = [
  { figure: ['Means'], title: 'Mine', axes: [{ shows: 'Mean of …', column: 'a', title: 'Age', min: 0 }] },
];
const colours = [{ column: 'g', level: 'y', colour: '#aa0000' }];
const EDITED = recipeOf({ colours, analyses: [{ ...GROUPS, figures }] });

async function figuresOf(recipe, change = {}) {
  const workspace = workspaceOf(CSV.join('\n'));
  const options = { ...recipe.analyses[0], ...change };
  const result = await QUERIES.analyse({ source: recipe, options }, { workspace, work: workspace.startJob() });
  const found = [];
  mapBlocks(identified(present(result, options).blocks, options), (block) => {
    if (block.type === 'figure')
      found.push(customised(block, editsFor(block.identity, options.figures, recipe.colours)));
    return block;
  });
  return found;
}

async function meansOf(recipe, change?) {
  const [, { title, panels, ownColours }] = await figuresOf(recipe, change);
  return { title, axis: panels[0].x.title, min: panels[0].x.limits?.min, colours: ownColours };
}

const withStep = (step) =>
  followColumns(EDITED, { ...EDITED, steps: [stepOptions.parse(step)] }, () => CSV[0].split(','));
const AS_MADE = { title: 'Mine', axis: 'Age', min: 0, colours: { 1: '#aa0000' } };

test('edits follow a renamed column, and a colour its level to another place in the palette', async () => {
  expect(await meansOf(EDITED)).toEqual(AS_MADE);
  for (const column of ['a', 'g'])
    expect(await meansOf(withStep({ kind: 'rename', column, to: 'n (1)' }))).toEqual(AS_MADE);
  const ordered = await meansOf(withStep({ kind: 'order', column: 'g', levels: ['y', 'x', 'z'] }));
  expect(ordered.colours).toEqual({ 0: '#aa0000' });
});

test('an axis’s edits and a level’s colour do not stay over other columns, or over a logarithm', async () => {
  expect(await meansOf(EDITED, { column: 'b', by: 'h' })).toEqual({ title: 'Mine', axis: 'Mean of b', colours: {} });
  const logged = withStep({ kind: 'transform', columns: ['a'] });
  expect(await meansOf(logged)).toMatchObject({ axis: 'Mean of log(a)', min: undefined });
  const distribution = recipeOf({ steps: logged.steps, analyses: [{ id: 'it', kind: 'distribution', column: 'a' }] });
  expect((await figuresOf(distribution))[0].title).toBe('Histogram of log(a)');
});
