import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ANALYSES } from '../../src/analyses/registry';
import { kindOf, unsupported } from '../../src/core/kinds';
import { rScript } from '../../src/export/r';
import { bareCode, comment, heading, rowNumbers, symbol, text } from '../../src/export/r/code';
import { LEARNER_CODE } from '../../src/export/r/learners';
import { STEP_CODE } from '../../src/export/r/steps';
import { LEARNERS } from '../../src/learners/registry';
import { STEPS } from '../../src/steps/registry';
import { recipeOf, toCsv, workspaceOf } from '../support/tables';

const of = (cell) => Array.from({ length: 40 }, (_, i) => cell(i));
const CSV = toCsv({
  x: of((i) => Math.sin(i)),
  z: of((i) => Math.cos(3 * i)),
  y: of((i) => 2 + Math.sin(i * i)),
  g: of((i) => (i % 2 ? 'yes' : 'no')),
  day: of((i) => `2024-01-${10 + (i % 20)}`),
});

function open(analyses = [], steps = [], csv = CSV) {
  const workspace = workspaceOf(csv);
  const recipe = recipeOf({ steps, analyses: analyses.map((a) => ({ id: 'a', ...a })) });
  return { workspace, recipe, work: workspace.startJob() };
}

async function script(...given) {
  const { workspace, recipe, work } = open(...given);
  return (await rScript(workspace, recipe, work)).script.text();
}

const model = (learner, more) => ({ kind: 'model', formula: 'y ~ .', learner, ...more });

describe('text in R', () => {
  it('is escaped', () => {
    expect(text('a"; DROP\\\n\u202e')).toBe(String.raw`"a\"; DROP\\\n\U{202e}"`);
    expect(['wt', '=1+1', 'a`b\n', 'if', '\u0085'].map(symbol)).toEqual([
      'wt',
      '`=1+1`',
      '`a\\`b\\n`',
      '`if`',
      '`\\xc2\\x85`',
    ]);
  });

  it('never leaves its quotes or its comment', () => {
    const unit = fc.constantFrom('"', "'", '`', '\\', '\n', '\r', '\0', '\u2028', '#', ' ', 'a', ')');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 200 }), (value) => {
        const lines = [text(value), symbol(`${value}!`), ...comment(value), ...heading(value)];
        expect(bareCode(lines.join('\n')).trim()).toBe('');
      }),
      { seed: 1 },
    );
  });

  it('stays text throughout a script', async () => {
    const name = '`"\nstray() #';
    const written = await script(
      [
        { kind: 'compare', id: name, formula: 'y ~ .', learners: { [name]: { kind: 'linear' } } },
        { kind: 'groups', column: 'x', by: name, title: name, remarks: `Note ${name}` },
      ],
      [
        { kind: 'recode', column: 'g', map: { yes: name } },
        { kind: 'rename', column: 'g', to: name },
        { kind: 'impute', columns: [name], with: 'value', value: name },
        { kind: 'flag-missing', columns: [name] },
      ],
    );
    expect(written).toContain('learners[["`\\"\\nstray() #"]]');
    expect(written).toContain('# Note `" stray() #');
    expect(bareCode(written)).not.toContain('stray');
  });

  it('writes runs of rows as ranges', () => expect(rowNumbers([1, 2, 3, 7, 9, 10])).toBe('c(1:3, 7, 9:10)'));
});

describe('every kind gives a script', () => {
  it.each(ANALYSES.map((analysis) => [kindOf(analysis), analysis]))('%s', async (_, analysis) => {
    const steps = [{ kind: 'derive', column: 'side', expression: 'if(x > 0, "left", "right")' }];
    const { workspace, recipe, work } = open([], steps);
    const options = analysis.suggest(await workspace.prepare(recipe, work));
    const section = (await script([options], steps)).split('(a) ----')[1];
    expect(section).not.toContain('Left out');
    expect(section).toMatch(/result|This script has no equal/);
  });

  it.each(LEARNERS.map((learner) => [kindOf(learner), learner]))('learner %s', async (kind, { targets }) => {
    for (const target of targets) {
      const written = await script([model({ kind }, { formula: `${target === 'number' ? 'y' : 'g'} ~ x + z` })]);
      expect(written).toContain('learn = function(formula, train, new)');
      expect(written).not.toMatch(/undefined|\[object/);
    }
  });

  const NEEDED = {
    bin: { column: 'x' },
    order: { columns: ['g'] },
    'date-parts': { column: 'day' },
    pivot: { names: 'g' },
  };
  // These need an analysis or another table, and `test/peers` runs them in R.
  const APART = ['attach', 'result', 'join', 'append'];
  it.each(STEPS.filter((step) => !APART.includes(kindOf(step))).map((step) => [kindOf(step), step]))(
    'step %s',
    async (kind, { options: { shape } }) => {
      const columns = 'columns' in shape && { columns: ['y'] };
      const step = { kind, ...columns, ...('column' in shape && { column: 'g' }), ...NEEDED[kind] };
      expect(await script([], [step])).toContain('data <- prepare()');
    },
  );

  it('comments on a kind without a translation', async () => {
    const [{ knn }, { scale }] = [LEARNER_CODE, STEP_CODE];
    LEARNER_CODE.knn = STEP_CODE.scale = unsupported('It has no package.');
    onTestFinished(() => void ([LEARNER_CODE.knn, STEP_CODE.scale] = [knn, scale]));
    const written = await script([model({ kind: 'knn' })], [{ kind: 'scale', columns: ['x'] }]);
    expect(written).toContain('no equal of the step "Scale". It has no package.');
    expect(written).toContain('The baseline stands in');
  });
});

describe('the script', () => {
  it('names an option that it does not follow', async () => {
    expect(await script([model({ kind: 'network', dropout: 0.2 })])).toContain("no equal of Assay's dropout = 0.2.");
  });

  it('holds only the functions and packages that it uses', async () => {
    const [plain, forest] = [await script([{ kind: 'profile' }]), await script([model({ kind: 'forest' })])];
    expect(plain).not.toMatch(/install\.packages|fit_and_test/);
    expect(forest).toContain('install.packages("ranger")');
    expect(forest).toContain('fit_and_test <- function');
  });

  it('spells out the split, and never fills the target', async () => {
    const validation = { kind: 'date', column: 'day', from: '2024-01-27' };
    const written = await script(
      [model({ kind: 'linear' }, { validation })],
      [{ kind: 'impute', columns: ['x', 'y'] }],
    );
    const section = written.split('(a) ----')[1];
    expect(section).toContain('c(18:20, 38:40)');
    expect(section).toContain('formula = y ~ x + z + g,');
    expect(section).toContain('typical(train$x)');
    expect(section).not.toContain('typical(train$y)');
  });

  it('leaves out a learner that does not suit the target', async () => {
    expect(await script([model({ kind: 'logistic' })])).not.toContain('glm(');
  });

  it('goes on past an analysis that cannot run', async () => {
    const written = await script([model({ kind: 'linear' }, { formula: 'gone ~ x' }), { id: 'b', kind: 'pca' }]);
    expect(written).toContain('Left out, because Assay cannot run it either');
    expect(written).toContain('prcomp(x)');
  });
});

it('defines every helper that any script may call', () => {
  const sources = import.meta.glob('../../src/export/r/**/*.{ts,R}', { query: '?raw', import: 'default', eager: true });
  const code = Object.values(sources).join('\n');
  const called = new Set(code.match(/\b[a-z]+(_[a-z]+)+(?=\()/g));
  expect([...called].filter((name) => !code.includes(`${name} <- `)).sort()).toEqual([
    'rep_len',
    'seq_along',
    'seq_len',
  ]);
});
