import { randomStream } from '../../src/numeric/random';
import { times } from './lists';

/** Rows around `groups` centres that take turns, `apart` standard deviations from the origin or so. */
export function blobs(seed, count, width, groups = 3, apart = 4) {
  const random = randomStream(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
  const centres = times(groups, () => times(width, () => apart * normal()));
  return times(count, (i) => centres[i % groups].map((centre) => centre + normal()));
}

export const columnsOf = (rows) => Object.fromEntries(rows[0].map((_, j) => [`x${j}`, rows.map((row) => row[j])]));
