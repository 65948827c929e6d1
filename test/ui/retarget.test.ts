import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { withFormula } from '../../src/ui/forms/model/retarget';
import { dotOf } from '../../src/ui/forms/model/target';

const column = (name, type, more) => ({ name, type, hasGaps: false, giveaways: [], ...more });
const facts = {
  label: 'id',
  columns: [
    column('id', 'category'),
    column('price', 'number', { hasGaps: true, giveaways: ['band'] }),
    column('age', 'number'),
    column('band', 'category', { classes: ['high', 'low', 'mid'], giveaways: ['price'] }),
    column('sold', 'category', { classes: ['no', 'yes'] }),
    column('shop', 'category', { classes: ['north', 'south'] }),
  ],
};
const changed = (options, formula) =>
  analysisOptions.parse(withFormula(analysisOptions.parse({ id: 'm', ...options }), formula, facts));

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
