import { murmurMix, type Random } from './random';

/**
 * A counter-based random generator: it hashes a counter with a key from a `Random` stream. For millions of small draws
 * it is far quicker than the stream.
 */
export class CounterRandom {
  // In an array, because engines box whole numbers of 32 bits that are kept in fields.
  private readonly state: Int32Array;

  constructor(random: Random) {
    this.state = Int32Array.of(random.below(2 ** 32), random.below(2 ** 32));
  }

  /** On [0, 1). */
  uniform(): number {
    const { state } = this;
    state[0] += 0x9e3779b9 | 0;
    return (murmurMix(murmurMix(state[0]) ^ state[1]) >>> 0) * 2 ** -32;
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return (this.uniform() * limit) | 0;
  }
}
