import { describe, expect, test } from 'vitest';
import { analyse } from '../support/tables';
import answers from './answers/peers.json';

const each = (record, pick) => Object.entries(record).map(([name, item]) => [name, pick(item)]);
const close = (record) => each(record, (value) => expect.closeTo(value, 6));

describe.each(answers.tables)('table $seed, with gaps', ({ columns, fits }) => {
  test.each(fits)('agrees with rpart or J48 under $learner', async ({ learner, leaves, predicted, ...root }) => {
    const result = await analyse(columns, { kind: 'model', formula: 'y ~ .', learner, predictions: true });
    expect(result.fit.leaves).toBe(leaves);
    // WEKA prints three decimals.
    const digits = learner.kind === 'c45' ? 2.9 : 7;
    expect(result.probabilities?.k1 ?? result.predictions).toEqual(predicted.map((p) => expect.closeTo(p, digits)));
    if (learner.kind !== 'cart') return;
    const { competitors, surrogates } = result.fit.root.split;
    expect(each(competitors, ({ improvement }) => improvement)).toEqual(close(root.competitors));
    expect(each(surrogates, ({ agreement }) => agreement)).toEqual(close(root.surrogates));
  });
});
