import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHash } from 'node:crypto';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export const FOLDER = join(tmpdir(), 'assay-bench');

function chance(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal, below: (limit) => Math.floor(uniform() * limit) };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const numbered = (count, prefix = 'x') => times(count, (index) => `${prefix}${index + 1}`);
export const short = (value) => Number(value.toPrecision(6));

/** Writes a seeded table once, and returns its path. `rowsFrom(chance)` gives the function that makes each row. */
export async function tableFile({ rows, names, key, rowsFrom }, seed) {
  const hash = createHash('sha1').update(`${seed} ${rows} ${names} ${key} ${rowsFrom}`).digest('hex');
  const path = join(FOLDER, `${hash.slice(0, 12)}.csv`);
  if (existsSync(path)) return path;
  const rowAt = rowsFrom(chance(seed));
  function* text() {
    yield `${names.join()}\n`;
    for (let start = 0; start < rows; start += 5000) {
      yield times(Math.min(5000, rows - start), (i) => `${rowAt(start + i).join()}\n`).join('');
    }
  }
  mkdirSync(FOLDER, { recursive: true });
  await writeFile(`${path}.${process.pid}`, text());
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** 30 normal inputs, of which 20 matter, and a linear target. */
export const linearTable = (rows = 500_000) => ({
  rows,
  names: [...numbered(30), 'y'],
  rowsFrom:
    ({ normal }) =>
    () => {
      const x = times(30, normal);
      return [...x, x.reduce((sum, value, j) => sum + (j % 3 ? value / (j + 1) : 0), normal())].map(short);
    },
});

/** Friedman's first function with 15 useless inputs: 100,000 rows to train on and 25,000 to test. */
export const friedmanTable = {
  rows: 125_000,
  names: [...numbered(20), 'y', 'split'],
  rowsFrom:
    ({ uniform, normal }) =>
    (row) => {
      const x = times(20, uniform);
      const y = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + normal();
      return [...x.map(short), short(y), row < 100_000 ? 'train' : 'test'];
    },
};

/** 16 noisy mixtures of five hidden factors, so that no flat map fits exactly. */
export const factorTable = (rows) => ({
  rows,
  names: numbered(16),
  rowsFrom: ({ normal }) => {
    const loadings = times(16, () => times(5, normal));
    return () => {
      const factors = times(5, normal);
      return loadings.map((weights) => short(weights.reduce((sum, weight, k) => sum + weight * factors[k], normal())));
    };
  },
});

const LEVELS = [3, 2, 14, 3, 3, 4];

/** Store sales, 8,523 x 32: three numbers and 29 dummies, split 70/30. */
export const storeTable = {
  rows: 8523,
  names: [...numbered(32), 'y', 'split'],
  rowsFrom:
    ({ uniform, normal, below }) =>
    (row) => {
      const [visibility, price, year] = [uniform() ** 2, uniform(), below(9) / 8];
      const levels = LEVELS.map((count) => below(count));
      const dummies = LEVELS.flatMap((count, at) => times(count, (level) => Number(level === levels[at])));
      const sales =
        (30 + 240 * price) * [2.4, 16, 14, 26][levels[5]] * (1 + 0.05 * levels[3]) * Math.exp(0.4 * normal());
      return [short(visibility), short(price), year, ...dummies, short(sales), row % 10 < 7 ? 'train' : 'test'];
    },
};

/** A model of `y` on one of the tables with a `split` column. */
export const modelOnSplit = (learner) => ({
  kind: 'model',
  formula: 'y ~ .',
  learner,
  validation: { kind: 'column', column: 'split' },
});

/** Normal clusters of unit spread, around centres that are normal with the spread `apart`. */
export const blobTable = (rows, width, clusters, apart = 2) => ({
  rows,
  names: numbered(width),
  key: [clusters, apart],
  rowsFrom: ({ normal, below }) => {
    const centres = times(clusters, () => times(width, () => apart * normal()));
    return () => centres[below(clusters)].map((centre) => short(centre + normal()));
  },
});

/** A clustering of the columns as they are, with nothing that the peers do not compute. */
export const plainClustering = (options) => ({ ...options, standardize: false, silhouette: false });
