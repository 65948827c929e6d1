import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { cholesky, factorWithout } from '../../src/numeric/cholesky';
import { unscaledVariances } from '../../src/numeric/least-squares';

/** The correlations of an autoregression, whose inverse is known. */
const entryAt = (i, j) => 0.5 ** Math.abs(i - j);

test.each([5, 100, 101, 150])('a factor of %i columns gives the diagonal of the inverse', (size) => {
  const variances = finish(unscaledVariances(finish(cholesky(size, entryAt)).factor));
  expect(variances).toHaveLength(size);
  variances.forEach((variance, j) => expect(variance).toBeCloseTo(j % (size - 1) ? 5 / 3 : 4 / 3, 12));
});

test.each([0, 3, 11])('taking out column %i leaves the factor of the rest', (place) => {
  const skipping = (i) => i + Number(i >= place);
  const { factor } = finish(cholesky(11, (i, j) => entryAt(skipping(i), skipping(j))));
  const found = factorWithout(finish(cholesky(12, entryAt)).factor, place);
  expect(found.map((column) => [...column])).toEqual(
    factor.map((column) => Array.from(column, (entry) => expect.closeTo(entry, 12))),
  );
});
