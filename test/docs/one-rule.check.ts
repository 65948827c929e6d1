// Run by new-learner.test.ts, in a copy of the source that has the learner of docs/contributing.md.
import { describe, expect, test } from 'vitest';
import { methodsPage } from '../../build/manual/methods';
import { referencePage } from '../../build/manual/reference';
import { fieldsOf } from '../../src/ui/forms/field';
import { kindsFor, learnerSchema } from '../../src/ui/forms/model/learners';
import { model, open } from '../validation/support';

const of = (cell) => Array.from({ length: 120 }, (_, i) => cell(i));
const x = of((i) => (i * 37) % 120);
const { run, show } = open({ noise: of(Math.sin), x, y: x.map((value) => (value >= 30 && value < 60 ? 'in' : 'out')) });
const FOLDS = { kind: 'folds' };

describe('one-rule', () => {
  test('fits, and is shown without a presenter of its own', async () => {
    const asked = model('y ~ .', { kind: 'one-rule', bins: 4 }, undefined, { explain: {} });
    expect(await run(asked)).toMatchObject({ fit: { input: 'x' }, train: { accuracy: 1 } });
    expect((await show(asked)).summary.join(' ')).toContain('accuracy 100');
  });

  test('is tuned over its usual values', async () => {
    const { fit } = await run(model('y ~ .', { kind: 'one-rule', tune: {} }));
    expect(fit.tuning.trials).toHaveLength(4);
    expect(fit.tuning.best.bins).toBeGreaterThan(2);
  });

  test('is ranked, alone and as a voter', async () => {
    const rule = { kind: 'one-rule', bins: 8 };
    const learners = { odds: { kind: 'logistic' }, rule, vote: { kind: 'vote', learners: { rule } } };
    const { ranking } = await run({ kind: 'compare', formula: 'y ~ .', learners, validation: FOLDS });
    expect(ranking).toEqual(['rule', 'vote', 'odds']);
  });

  test('is offered for classes alone, with a form', () => {
    expect(['category', 'number'].map((type) => kindsFor({ type }).includes('one-rule'))).toEqual([true, false]);
    expect(fieldsOf(learnerSchema('one-rule')).map(({ key }) => key)).toEqual(expect.arrayContaining(['bins', 'tune']));
  });

  test('joins the generated pages', () => {
    expect(referencePage()).toContain('The ranges to cut a number into.');
    expect(methodsPage()).toContain('Holte (1993)');
  });
});
