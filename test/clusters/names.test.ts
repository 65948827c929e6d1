import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { followRows, recordRows } from '../../src/analyses/cluster/members';
import { namedRows, namingIn } from '../../src/analyses/cluster/names';
import { predictFile } from '../../src/engine/predict';
import { QUERIES } from '../../src/engine/queries';
import { randomStream } from '../../src/numeric/random';
import { listFingerprint } from '../../src/table/fingerprint';
import { cellsOf, recipeOf, toCsv, workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';

const ATTACH = { kind: 'attach', analysis: 'c' };
const NAMES = ['Low', 'Middle', 'High'];

/** Three groups far apart, whose rows take turns, so that losing the first row renumbers them all. */
function groups(count, seed = 1) {
  const { uniform } = randomStream(seed);
  const group = Array.from({ length: count }, (_, row) => row % 3);
  const [x, y] = [0, 1].map(() => group.map((g) => 10 * g + uniform()));
  return { x, y, group: group.map((g) => NAMES[g]), place: group.map((_, row) => row + 0.5) };
}

const DATA = groups(60);
const WITHOUT_FIRST = { kind: 'filter', where: 'place > 1' };
const mapped = (data, change) => Object.fromEntries(Object.entries(data).map(([name, cells]) => [name, change(cells)]));

/** The analysis as the page keeps it once its clusters have these names. */
async function named(data, options, names = NAMES, steps = []) {
  const analysis = { id: 'c', ...options, names };
  return { ...analysis, namedRows: namingIn(await openTable(data).result(steps, analysis)).namedRows };
}

const METHODS = [
  { kind: 'kmeans' },
  { kind: 'kmedoids' },
  { kind: 'hierarchical' },
  { kind: 'mixture' },
  { kind: 'dbscan', eps: 0.3 },
  { kind: 'cluster-count', to: 4 },
].map((method) => ({ ...method, columns: ['x', 'y'] }));
const [KMEANS] = METHODS;

describe.each(METHODS)('the names of $kind', (method) => {
  test('follow their rows through a filter, in the result and the added column', async () => {
    const analysis = await named(DATA, method);
    const { result, table } = openTable(DATA);
    const found = await result([WITHOUT_FIRST], analysis);
    expect([(found.chosen ?? found).names, found.notes]).toEqual([['Middle', 'High', 'Low'], []]);
    const { cluster, group } = await table([WITHOUT_FIRST, ATTACH], analysis);
    expect(cluster).toEqual(group);
  });

  test.each(['recorded', 'in order'])('follow their rows into a fold, when %s', async (kept) => {
    const analysis = kept === 'recorded' ? await named(DATA, method) : { id: 'c', ...method, names: NAMES };
    const workspace = workspaceOf(DATA);
    const [step] = workspace.planOf(recipeOf({ steps: [ATTACH], analyses: [analysis] }));
    const fold = await step.link.compute({ work: workspace.startJob(), isTraining: (row) => row > 2 });
    expect(fold.columns[0].levels[0]).toBe('High');
    expect(cellsOf(fold).cluster).toEqual(DATA.group);
  });
});

describe('names follow their rows', () => {
  const twice = groups(120, 2);
  test.each([
    ['another method', DATA, [WITHOUT_FIRST], { kind: 'hierarchical' }],
    ['other columns and another seed', DATA, [WITHOUT_FIRST], { columns: ['y'], seed: 7 }],
    ['a changed column', DATA, [WITHOUT_FIRST, { kind: 'derive', column: 'x', expression: '-x' }], {}],
    ['a file in another order', mapped(DATA, (cells) => cells.toReversed()), [], {}],
    [
      'a file with more rows',
      Object.fromEntries(Object.keys(DATA).map((j) => [j, [...twice[j].slice(61), ...DATA[j]]])),
      [],
      {},
    ],
  ])('to %s', async (_, data, steps, changes) => {
    const analysis = { ...(await named(DATA, KMEANS)), ...changes };
    const { cluster, group } = await openTable(data).table([...steps, ATTACH], analysis);
    expect(cluster).toEqual(group);
  });

  test('to new figures for the same labelled rows', async () => {
    const [before, after] = [1, 2].map((seed) => ({ who: DATA.place.map((at) => `p${at}`), ...groups(60, seed) }));
    const { cluster, group } = await openTable(after).table([WITHOUT_FIRST, ATTACH], await named(before, KMEANS));
    expect(cluster).toEqual(group);
  });

  test('that are groups, whatever their totals', async () => {
    const summary = { kind: 'aggregate', by: ['group'], columns: ['x'], with: ['mean'] };
    const analysis = await named(DATA, { kind: 'kmeans', columns: ['x_mean'] }, ['a', 'b', 'c'], [summary]);
    const steps = [WITHOUT_FIRST, summary, ATTACH];
    const [before, after] = await Promise.all(
      [steps.slice(1), steps].map((own) => openTable(DATA).table(own, analysis)),
    );
    const byGroup = ({ group, cluster }) => Object.fromEntries(group.map((name, row) => [name, cluster[row]]));
    expect(byGroup(after)).toEqual(byGroup(before));
    expect(after.cluster.toSorted()).toEqual(['a', 'b', 'c']);
  });

  test('that are columns', async () => {
    const data = { ...DATA, z: DATA.place.map((at) => Math.sin(at * at)) };
    const options = { kind: 'hierarchical', input: 'correlations', k: 2, columns: ['x', 'y', 'z'] };
    const analysis = await named(data, options, ['Pair', 'Alone']);
    const found = await openTable(data).result([], { ...analysis, columns: ['z', 'x', 'y'] });
    expect(found.names[found.items.z - 1]).toBe('Alone');
  });

  test('to a mixture’s probabilities', async () => {
    const analysis = await named(DATA, METHODS[3]);
    const table = await openTable(DATA).table([WITHOUT_FIRST, { ...ATTACH, output: 'probabilities' }], analysis);
    expect(table['membership[Low]'].map(Math.round)).toEqual(table.group.map((name) => Number(name === 'Low')));
  });

  test('into a query', async () => {
    const recipe = recipeOf({ steps: [WITHOUT_FIRST], analyses: [await named(DATA, KMEANS)] });
    const workspace = workspaceOf(DATA);
    const asked = { source: recipe, options: recipe.analyses[0], dialect: 'duckdb', table: 'fresh' };
    const { text } = await QUERIES.sql(asked, { workspace, work: workspace.startJob() });
    const database = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
    await database.run('CREATE TABLE fresh AS FROM (VALUES (0, 0), (10, 10), (20, 20)) AS places (x, y)');
    const rows = (await database.runAndReadAll(text)).getRowObjectsJS();
    expect(rows.map(({ prediction }) => prediction)).toEqual(NAMES);
  });

  test('to new rows, and to the rows that a script is given', async () => {
    const recipe = recipeOf({ steps: [WITHOUT_FIRST], analyses: [await named(DATA, KMEANS)] });
    const [workspace, [options]] = [workspaceOf(DATA), recipe.analyses];
    const fresh = { name: 'new.csv', bytes: new Blob([toCsv({ x: [0, 10, 20], y: [0, 10, 20] })]) };
    const { added } = await predictFile(workspace, recipe, options, fresh, workspace.startJob());
    expect(cellsOf({ columns: added, rowNumbers: new Int32Array(3) }).prediction).toEqual(NAMES);
    const { parts } = await workspace.predictor(recipe, options, workspace.startJob());
    const listed = namedRows(parts.learned).flatMap(({ name, rowNumbers }) => rowNumbers.map((row) => [row, name]));
    expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(DATA.group.map((g, row) => [row + 1, g]).slice(1)));
  });
});

describe('names are switched off, with a note', () => {
  test('for other rows, however alike', async () => {
    const { names, notes } = await openTable(groups(60, 2)).result([], await named(DATA, KMEANS));
    expect(names).toEqual(['Cluster 1', 'Cluster 2', 'Cluster 3']);
    expect(notes).toEqual([expect.stringContaining('“Low”, “Middle” and “High” are switched off')]);
  });

  test('for clusters that merge, while the others keep theirs', async () => {
    const arrests = readFileSync('public/samples/us-arrests.csv', 'utf8');
    const analysis = await named(arrests, { kind: 'kmeans', k: 4 }, ['South', 'Urban', 'Middling', 'Quiet']);
    const { result, table } = openTable(arrests);
    const [before, after] = await Promise.all([4, 3].map((k) => table([ATTACH], { ...analysis, k })));
    expect(new Set(after.cluster)).toEqual(new Set(['1', 'Middling', 'Quiet']));
    const merged = before.cluster.map((name) => (['South', 'Urban'].includes(name) ? '1' : name));
    // Arkansas lies between two clusters.
    expect(after.cluster).toEqual(merged.with(3, 'Middling'));
    expect((await result([], { ...analysis, k: 3 })).notes.join()).toContain('“South” and “Urban” are switched off');
  });

  test('that the step which adds them and Predict repeat', async () => {
    const source = recipeOf({ steps: [ATTACH], analyses: [await named(DATA, KMEANS)] });
    const workspace = workspaceOf(groups(60, 2));
    const work = workspace.startJob();
    const [{ text }] = await QUERIES.effects({ source }, { workspace, work });
    const { notes } = await workspace.predictor(source, source.analyses[0], work);
    for (const said of [text, notes.join()]) expect(said).toContain('“Low”, “Middle” and “High” are switched off');
  });

  test('for a cluster that splits', async () => {
    const { names, notes } = await openTable(DATA).result([], {
      ...(await named(DATA, { ...KMEANS, k: 1 }, ['All'])),
      k: 3,
    });
    expect([names.includes('All'), notes]).toEqual([false, [expect.stringContaining('“All” is switched off')]]);
  });
});

test('names without a record go in order, and one too many is no loss once they have it', async () => {
  const names = [...NAMES, 'Spare'];
  for (const analysis of [{ id: 'c', ...KMEANS, names }, await named(DATA, KMEANS, names)])
    expect(await openTable(DATA).result([], analysis)).toMatchObject({ names: NAMES, notes: [] });
});

describe('in a long table', () => {
  const COUNT = 100_000;
  const fingerprints = new Float64Array(COUNT).map((_, row) => listFingerprint([row]));
  // The last cluster has 100 rows.
  const labels = new Int32Array(COUNT).map((_, row) => (row < 100 ? 3 : row % 3));
  const record = recordRows([...NAMES, 'Rare'], fingerprints, { labels, k: 4 });

  test('the record stays small', () => expect(JSON.stringify(record).length).toBeLessThan(3500));

  test('names outlast a filter, a renumbering and a few rows that move', () => {
    const orders = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
    const property = fc.property(fc.nat(), fc.integer({ min: 30, max: 100 }), orders, (seed, percent, order) => {
      const { below } = randomStream(seed);
      const kept = [...labels.keys()].filter(() => below(100) < percent);
      const moved = (label) => (label < 3 && below(100) === 0 ? (label + 1) % 3 : label);
      const found = { labels: Int32Array.from(kept, (row) => order[moved(labels[row])]), k: 4 };
      expect(
        followRows(
          record,
          Float64Array.from(kept, (row) => fingerprints[row]),
          found,
        ),
      ).toEqual(order);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('a small cluster that takes in other rows loses its name', () => {
    const swollen = labels.map((label, row) => (row < 200 ? 3 : label));
    expect(followRows(record, fingerprints, { labels: swollen, k: 4 })).toEqual([0, 1, 2, undefined]);
  });
});
