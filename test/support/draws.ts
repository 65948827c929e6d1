import { randomStream } from '../../src/numeric/random';
import { times } from './lists';

export function draws(seed, count, make = (random) => random.uniform()) {
  const random = randomStream(seed);
  return times(count, (row) => make(random, row));
}
