import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { withFills, withPurpose } from '../../src/ui/forms/model/purpose';
import { withFormula } from '../../src/ui/forms/model/retarget';
import { withClassNamed, withOtherPositive } from '../../src/ui/forms/model/stakes';
import { dotOf } from '../../src/ui/forms/model/target';

const column = (name, type, more) => ({ name, type, gaps: 0, giveaways: [], ...more });
const facts = {
  label: 'id',
  rowCount: 2000,
  columns: [
    column('id', 'category'),
    column('price', 'number', { gaps: 3, giveaways: ['band'] }),
    column('age', 'number'),
    column('band', 'category', { classes: ['high', 'low', 'mid'], giveaways: ['price'] }),
    column('sold', 'category', { classes: ['no', 'yes'], positive: 'yes' }),
    column('shop', 'category', { classes: ['north', 'south'], positive: 'north' }),
  ],
};
function edited(options, edit) {
  const before = analysisOptions.parse({ id: 'm', ...options });
  return analysisOptions.parse(withFills(before, withClassNamed(before, edit(before), facts), facts));
}
const changed = (options, formula) => edited(options, (before) => withFormula(before, formula, facts));

test('the dot skips the label, the split and what gives the target away', () =>
  expect(dotOf(facts, 'price', { validation: { kind: 'folds', group: 'shop' } }).dot).toEqual(['age', 'sold']));

test('a regression follows its target to classes, with its choices', () => {
  const learner = { kind: 'linear', select: { by: 'bic' }, reference: { shop: 'south' } };
  const steps = [{ kind: 'impute', columns: ['age', 'sold'] }];
  const validation = { kind: 'folds', k: 7 };
  expect(changed({ kind: 'model', formula: 'price ~ .', learner, steps, validation }, 'sold ~ .')).toMatchObject({
    learner: { ...learner, kind: 'logistic' },
    steps: [{ kind: 'impute', columns: ['age', 'price'] }],
    validation,
  });
});

test('a comparison replaces only what the new target rules out', () => {
  const learners = {
    'Logistic regression': { kind: 'logistic' },
    'Naive Bayes': { kind: 'naive-bayes' },
    Mine: { kind: 'forest', trees: 7, classWeights: { yes: 3 }, tune: { grid: { minLeaf: [1, 5] }, metric: 'f1' } },
  };
  const options = { kind: 'compare', formula: 'sold ~ .', learners, metric: 'accuracy', positive: 'no' };
  const ofClasses = changed(options, 'band ~ .');
  expect(ofClasses).toMatchObject({ metric: 'accuracy', positive: undefined });
  expect(Object.keys(ofClasses.learners)).toEqual(Object.keys(learners));

  const ofNumbers = changed(options, 'price ~ .');
  expect(ofNumbers.metric).toBeUndefined();
  expect(Object.keys(ofNumbers.learners)).toEqual(['Linear regression', 'Mine']);
  expect(ofNumbers.learners.Mine).toMatchObject({
    trees: 7,
    classWeights: undefined,
    tune: { grid: { minLeaf: [1, 5] }, metric: undefined },
  });
  expect(changed(options, 'sold ~ age')).toMatchObject({ positive: 'no', learners });
});

const SOLD = { kind: 'model', formula: 'sold ~ .', learner: { kind: 'logistic' } };
const STAKES = { truePositiveGain: 5, falsePositiveCost: 1, falseNegativeCost: 2, trueNegativeGain: 0 };

test('a new target drops the cut-off and the costs, and other edits of the formula do not', () => {
  const staked = { ...SOLD, positive: 'no', cutoff: 0.2, profit: STAKES };
  expect(changed(staked, 'shop ~ .')).toMatchObject({ positive: 'north', cutoff: 0.5, profit: undefined });
  expect(changed(staked, 'sold ~ age')).toMatchObject({ positive: 'no', cutoff: 0.2, profit: STAKES });
});

test('a cut-off names the class that was in force', () => {
  const shop = { ...SOLD, formula: 'shop ~ .' };
  expect(edited(shop, (before) => ({ ...before, cutoff: 0.3 })).positive).toBe('north');
  expect(edited({ ...shop, cutoff: 0.3 }, (before) => ({ ...before, cutoff: 0.5 })).positive).toBe('south');
});

test('the other positive class turns the cut-off and the costs round', () =>
  expect(withOtherPositive({ positive: 'yes', cutoff: 0.3, profit: STAKES }, 'no')).toEqual({
    positive: 'no',
    cutoff: 0.7,
    profit: { truePositiveGain: 0, falsePositiveCost: 2, falseNegativeCost: 1, trueNegativeGain: 5 },
  }));

test('only a model that is to predict holds rows out and fills gaps', () => {
  const aim = (options, purpose) => edited(options, (before) => withPurpose(before, purpose, facts));
  const predicting = aim(SOLD, 'predict');
  expect(predicting).toMatchObject({
    validation: { kind: 'holdout' },
    steps: [{ kind: 'impute', columns: ['price'] }],
  });
  expect(aim(predicting, 'explain')).toMatchObject({ validation: { kind: 'none' }, steps: [] });
  expect(aim({ ...SOLD, learner: { kind: 'forest' } }, 'predict').steps ?? []).toEqual([]);
  expect(changed({ ...SOLD, formula: 'price ~ .', learner: { kind: 'linear' } }, 'age ~ .').steps ?? []).toEqual([]);
  expect(changed({ ...predicting, steps: [] }, 'sold ~ . - age').steps).toEqual([]);
});
