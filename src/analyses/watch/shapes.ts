import { normalQuantile } from '../../numeric/distributions';
import { cos, sin } from '../../numeric/portable';
import { randomStream } from '../../numeric/random';
import { CANVAS, type Algorithm, type Dab, type PresetShape } from './options';

/** To two decimals and on the canvas, so that a link stays short. */
export const onCanvas = (value: number) => Math.round(100 * Math.min(CANVAS, Math.max(0, value))) / 100;

interface Draw {
  /** Evenly spread from 0 to 1. */
  along: number;
  turn: number;
  noise(): number;
  /** Whether the classes should stand apart. */
  parts: boolean;
}

/** A centre, and the two directions in which a blob spreads. */
const BLOBS = [
  [3, 6.9, 1, 0.45, -0.2, 0.45],
  [7.1, 6, 0.25, -1.15, 0.55, 0.1],
  [4.2, 2.9, 1.15, -0.3, 0.15, 0.6],
];

const DRAWS: Record<PresetShape, (draw: Draw) => Dab> = {
  blobs({ turn, noise }) {
    const [x, y, ax, ay, bx, by] = BLOBS[turn % 3];
    const [a, b] = [noise(), noise()];
    return [x + a * ax + b * bx, y + a * ay + b * by, turn % 3];
  },
  moons({ along, turn, noise }) {
    const side = turn % 2 ? -1 : 1;
    const [x, y] = [2.7 * cos(Math.PI * along) - 1.35, 3.3 * sin(Math.PI * along) - 0.8];
    return [5 + side * x + 0.25 * noise(), 5 + side * y + 0.25 * noise(), turn % 2];
  },
  rings({ along, turn, noise }) {
    const isInner = turn % 4 === 0;
    const [radius, angle] = [(isInner ? 1.6 : 3.9) + 0.18 * noise(), 2 * Math.PI * along];
    return [5 + radius * cos(angle), 5 + radius * sin(angle), Number(isInner)];
  },
  wave({ along, noise, parts }) {
    const miss = noise();
    const offset = parts ? 0.4 * miss + 0.9 * Math.sign(miss) : 0.8 * miss;
    return [0.4 + 9.2 * along, 5 + 2.2 * sin(2.5 * Math.PI * along) + offset, Number(miss < 0)];
  },
};

/** A dendrogram needs few points to be read, and over-fitting needs few points or noisy ones to show. */
const COUNTS: Partial<Record<Algorithm, number>> = { hierarchical: 42, polynomial: 48, mds: 120, depth: 400 };
const BLURS: Partial<Record<Algorithm, number>> = { depth: 0.3, mixture: 0.3 };
/** Points anywhere, for DBSCAN to call noise. */
const NOISE_POINTS = 12;
/** The share of points that take another's class, for a deep tree to chase. */
const LABEL_NOISE = 0.25;

export function presetPoints(shape: PresetShape, algorithm: Algorithm, seed: number): Dab[] {
  const random = randomStream(seed, 1);
  const noise = () => normalQuantile(0.001 + 0.998 * random.uniform());
  const [count, blur] = [COUNTS[algorithm] ?? 240, BLURS[algorithm] ?? 0];
  const parts = algorithm !== 'polynomial';
  const strays = algorithm === 'dbscan' ? NOISE_POINTS : 0;
  const dabs = Array.from({ length: count + strays }, (_, turn): Dab => {
    if (turn >= count) return [onCanvas(CANVAS * random.uniform()), onCanvas(CANVAS * random.uniform()), 0];
    const [x, y, paint] = DRAWS[shape]({ along: (turn + random.uniform()) / count, turn, noise, parts });
    return [onCanvas(x + blur * noise()), onCanvas(y + blur * noise()), paint];
  });
  if (algorithm !== 'depth') return dabs;
  return dabs.map(([x, y, paint]) => [x, y, random.uniform() < LABEL_NOISE ? dabs[random.below(count)][2] : paint]);
}
