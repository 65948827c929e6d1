import { describe, expect, it } from 'vitest';
import { predictFile } from '../../src/engine/predict';
import { predictorInputs, whatIf } from '../../src/engine/queries/predicting';
import { cellsOf, projectOf, toCsv } from '../support/tables';
import { tableOf } from '../../src/table/table';

const of = (cell) => Array.from({ length: 60 }, (_, i) => cell(i));
const PRICES = [1, 2, 4, 8];

/** Sales of four products, with y = 3 × price + x. The catalogue has three more: new, dear, and without a price. */
function shop({ ids = [10, 20, 30, 40, 9000, 60, 70], steps = [], join = {}, analysis = {} } = {}) {
  const main = { product: of((i) => ids[i % 4]), x: of(Math.sin), y: of((i) => 3 * PRICES[i % 4] + Math.sin(i)) };
  const products = { id: ids, price: [...PRICES, 5, 500, null], kind: ['a', 'b', 'b', 'a', 'a', 'c', 'a'] };
  const project = projectOf(
    { main, products, more: 'main' },
    {
      steps: [{ kind: 'join', table: 'products', on: { product: 'id' }, ...join }, ...steps],
      analyses: [
        {
          id: 'm',
          ...(analysis.kind ? {} : { kind: 'model', formula: 'y ~ price + x', learner: { kind: 'linear' } }),
          ...analysis,
        },
      ],
    },
  );
  const { workspace, recipe: source } = project;
  const [[options], work] = [source.analyses, workspace.startJob()];
  return {
    result: () => workspace.analyse(source, options, work),
    inputs: () => predictorInputs({ source, options }, { workspace, work }),
    whatIf: (...typed) => whatIf({ source, options, typed }, { workspace, work }),
    async predict(columns) {
      const file = { name: 'new.csv', bytes: new Blob([toCsv(columns)]) };
      const { added, rowCount, notes } = await predictFile(workspace, source, options, file, work);
      return { ...cellsOf(tableOf(added, rowCount)), notes: notes.join('\n') };
    },
  };
}

const CODES = ['007', '008', 'A9', '010', '011', '012', '013'];

describe('a lookup join', () => {
  it.for(['left', 'inner'])('needs only the key, and gives each failure its cause (%s)', async (keep) => {
    const { prediction, reason, notes } = await shop({ join: { keep } }).predict({
      product: [20, 9000, 55, 70, null, 'A1'],
      x: [0, 0, 0, 0, 0, 0],
    });
    expect(prediction).toEqual([expect.closeTo(6), expect.closeTo(15), null, null, null, null]);
    expect(reason.slice(2)).toEqual([
      '“product” is 55, which has no match in “products”',
      '“product” is 70, for which “products” has no “price”',
      '“product” is missing',
      '“product” is “A1”, which is not a number',
    ]);
    expect(notes).toContain('3 rows had no match in “products”');
    expect(notes).not.toContain('training range');
  });

  it('judges the looked-up values against training, not the key', async () => {
    const project = shop({ ids: CODES, analysis: { formula: 'y ~ price + kind' } });
    const fine = await project.predict({ product: ['011'] });
    expect(fine.prediction[0]).not.toBeNull();
    expect(fine.notes).not.toMatch(/Training had no|training range/);
    const { notes } = await project.predict({ product: ['012'] });
    expect(notes).toContain('Training had no “c” of “kind”');
    expect(notes).toContain('training range of “price” (1 to 8)');
  });

  it('tells of unknown keys where a tree predicts regardless', async () => {
    const { prediction, notes } = await shop({ analysis: { learner: { kind: 'cart' } } }).predict({
      product: [55],
      x: [0],
    });
    expect(prediction[0]).not.toBeNull();
    expect(notes).toContain('1 row had no match in “products”');
  });

  it('reads a key as it was in training, and points out lost zeros', async () => {
    const fresh = { product: ['010', 7], x: [0, 0] };
    const exact = await shop({ ids: CODES }).predict(fresh);
    expect(exact.prediction).toEqual([expect.closeTo(24), null]);
    expect(exact.notes).toContain('match loosely');
    const loose = await shop({ ids: CODES, join: { loosely: true } }).predict(fresh);
    expect(loose.prediction).toEqual([expect.closeTo(24), expect.closeTo(3)]);
  });

  it('says why a file needs the key', async () => {
    await expect(shop().predict({ price: [1], x: [0] })).rejects.toThrow(
      /no “product”.*looked up in “products” by “product”/,
    );
  });

  it('places new rows in clusters, and predicts a target from the other table', async () => {
    const clusters = shop({ analysis: { kind: 'kmeans', columns: ['price', 'x'] } });
    expect((await clusters.predict({ product: [10, 55], x: [0, 0] })).reason).toEqual([
      null,
      '“product” is 55, which has no match in “products”',
    ]);
    const priced = shop({ analysis: { formula: 'price ~ y + x', validation: { kind: 'none' } } });
    expect((await priced.predict({ y: [30], x: [0] })).prediction).toEqual([expect.closeTo(10)]);
  });

  it('offers every key of the other table in What if', async () => {
    const project = shop({ ids: CODES });
    const { inputs } = await project.inputs();
    expect(inputs.map(({ name }) => name)).toEqual(['product', 'x']);
    expect(inputs[0].levels.toSorted()).toEqual(CODES.toSorted());
    expect((await project.whatIf('011', '0')).outputs[0].cell).toBeCloseTo(15);
  });

  it('holds a key at a value that is found, while it explains other columns', async () => {
    const { explanation } = await shop({ analysis: { explain: {} } }).result();
    expect(explanation.sensitivity.find(({ column }) => column === 'x').range).toBeCloseTo(2, 1);
  });
});

const [ADDS, COMBINES] = ['it adds or repeats rows', 'it makes one row of several'];

it.for([
  { title: '“Append more”', why: ADDS, step: { kind: 'append', tables: ['more'] } },
  { title: '“Join more”', why: ADDS, step: { kind: 'join', table: 'more', on: ['product'], columns: [], many: true } },
  {
    title: 'x”',
    why: 'it draws on other rows',
    input: 'before',
    step: { kind: 'window', column: 'x', with: 'lag', into: 'before' },
  },
  {
    title: '“Pivot x by kind”',
    why: COMBINES,
    step: { kind: 'pivot', by: ['y', 'price'], names: 'kind', values: 'x' },
  },
  {
    title: '“Summarise by y”',
    why: COMBINES,
    input: 'x_mean',
    step: { kind: 'aggregate', by: ['y'], columns: ['x'], with: ['mean'] },
  },
])('new rows are told what they need after $step.kind', async ({ step, input = 'price', title, why }) => {
  const asked = { formula: `y ~ ${input}`, validation: { kind: 'none' } };
  const said = new RegExp(
    `${title} cannot be repeated.*${why}.*steps above it. New rows need “${input}” as it is after`,
  );
  const project = shop({ steps: [step], analysis: asked });
  await expect(project.predict({ product: [10], x: [0] })).rejects.toThrow(said);
  const { prediction, notes } = await project.predict({ [input]: [1] });
  expect(prediction[0]).not.toBeNull();
  expect(notes).toMatch(said);
  expect(notes).not.toContain('looked up');
});

it('a learner’s own steps count too', async () => {
  const steps = [{ kind: 'window', column: 'x', with: 'lag', into: 'before' }];
  const { requirements } = await shop({ analysis: { formula: 'y ~ .', learner: { kind: 'linear', steps } } }).inputs();
  expect(requirements).toEqual([expect.stringContaining('it draws on other rows')]);
});

it('a result of the rows before such a step is not worked out from the rows after it', async () => {
  const { workspace, recipe } = projectOf(
    { main: { x: of((i) => i + 1), y: of(Math.sin) } },
    {
      steps: [{ kind: 'transform', columns: ['x'] }],
      tables: {
        later: {
          from: 'main',
          steps: [
            { kind: 'window', column: 'x', with: 'lag' },
            { kind: 'attach', analysis: 'k' },
          ],
        },
      },
      analyses: [
        { id: 'm', kind: 'model', table: 'later', formula: 'y ~ cluster', learner: { kind: 'linear' } },
        { id: 'k', kind: 'kmeans', columns: ['x'] },
      ],
    },
  );
  const { needed, notes } = await workspace.predictor(recipe, recipe.analyses[0], workspace.startJob());
  expect(needed).toEqual(['cluster']);
  expect(notes[0]).toContain('“Add a result” cannot be repeated');
});
