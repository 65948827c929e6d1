import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dbscanTask } from '../../src/clusters/density/dbscan';
import { allPairs, distancesBetween, distancesFrom } from '../../src/clusters/distances';
import { fitKmeans } from '../../src/clusters/kmeans';
import { medoidsTask } from '../../src/clusters/medoids';
import { nearestOf } from '../../src/clusters/nearest';
import { silhouettes } from '../../src/clusters/silhouette';
import { learnSpace, placeRows } from '../../src/clusters/space';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { sum, times } from '../support/lists';
import { analyse, makeTable } from '../support/tables';
import answers from './answers/ties.json';
import {
  blobs,
  check,
  columnsOf,
  euclidean,
  expectClose,
  indexOfMin,
  mean,
  meanRow,
  minkowski,
  pointsOf,
  seeds,
} from './support';

const widths = fc.integer({ min: 1, max: 9 });
const METRICS = [
  [{ kind: 'euclidean' }, euclidean],
  [{ kind: 'manhattan' }, minkowski(1)],
  [{ kind: 'minkowski', p: 3.5 }, minkowski(3.5)],
];

test.each(METRICS)('a ruler measures %o, and finds the nearest exemplar', (metric, distance) => {
  return check(
    fc.property(seeds, fc.integer({ min: 3, max: 300 }), widths, (seed, count, width) => {
      const rows = blobs(seed, count, width);
      const expected = rows.map((row) => distance(rows[1], row));
      expectClose(distancesFrom(pointsOf(rows, metric))(1, 2).subarray(2), expected.slice(2));
      const others = blobs(seed + 1, 5, width);
      const { exemplars } = finish(nearestOf(pointsOf(others, metric), { exemplars: pointsOf(rows, metric) }));
      expect([...exemplars]).toEqual(others.map((other) => indexOfMin(rows.map((row) => distance(other, row)))));
    }),
    15,
  );
});

test.each(['manhattan', 'gower'])('boxes find the same %s exemplars as measuring all does', (kind) =>
  check(
    fc.property(seeds, widths, fc.constantFrom(0.05, 0.5, Infinity), (seed, width, within) => {
      const metric = { kind, isCategory: times(width, (j) => j === 1) };
      // Rounded, so that there are ties. New rows may lie below the old ones' range.
      const cell = (value, j, i) =>
        kind === 'gower' && j > 0 && (i + j) % 23 === 0
          ? NaN
          : Math.round(j === 1 ? value : 4 * value) / (j === 1 ? 1 : 8);
      const [exemplars, points] = [seed, seed + 1].map((own) =>
        pointsOf(
          blobs(own, 1100, width).map((row, i) => row.map((value, j) => cell(value, j, i))),
          metric,
        ),
      );
      const ruler = distancesBetween(points, exemplars);
      const expected = times(points.count, (i) => {
        const apart = [...ruler(i)];
        return Math.min(...apart) <= within ? indexOfMin(apart) : -1;
      });
      const found = finish(nearestOf(points, { exemplars, within }));
      expect(Array.from(found.exemplars, (exemplar, i) => (found.apart[i] <= within ? exemplar : -1))).toEqual(
        expected,
      );
    }),
    8,
  ),
);

test('Mahalanobis distances survive mixing the columns, and new rows are placed alike', () => {
  const rows = blobs(1, 30, 3);
  const mixed = makeTable(columnsOf(rows.map(([a, b, c]) => [a + b, 100 * b - c, 2 * (a + b), c + 7])));
  const [plain, other] = [makeTable(columnsOf(rows)), mixed].map(({ columns }) =>
    finish(learnSpace(columns, { distance: 'mahalanobis' })),
  );
  expectClose(distancesFrom(other.points)(0), [...distancesFrom(plain.points)(0)]);
  expect(other.notes).toEqual([expect.stringContaining('x2')]);
  expect(placeRows(other.space, mixed).points).toEqual(other.points);
});

test('the bounds of k-means change nothing in Lloyd’s algorithm', async () => {
  await check(
    fc.asyncProperty(seeds, widths, fc.integer({ min: 1, max: 11 }), async (seed, width, k) => {
      const rows = blobs(seed, 2100, width, 4, 1);
      let [centres, labels] = [rows.slice(0, k), []];
      const settings = { k, init: pointsOf(centres), maxIterations: 8, tolerance: 0, seed };
      for (let round = 0; round < 8; round++) {
        labels = rows.map((row) => indexOfMin(centres.map((centre) => euclidean(row, centre))));
        centres = centres.map((_, c) => meanRow(rows.filter((_row, i) => labels[i] === c)));
      }
      const fit = await fitKmeans(pointsOf(rows), settings, 1, startJob());
      expect([...fit.labels]).toEqual(labels);
      expectClose([fit.inertia], [sum(rows.map((row, i) => euclidean(row, centres[labels[i]]) ** 2))]);
    }),
    8,
  );
});

test('k-means refills clusters that start empty, and finds a few far rows in a long table', async () => {
  const centers = times(3, (c) => ({ x: 1000 + c }));
  const refilled = await analyse({ x: [0, 1, 10, 11, 20, 21] }, { kind: 'kmeans', centers, standardize: false });
  expect(refilled.sizes.filter(Boolean).length).toBe(3);
  const rows = [...blobs(2, 30_000, 2, 1), [900, 0], [901, 0], [0, -900]];
  const far = await analyse(columnsOf(rows), {
    kind: 'kmeans',
    k: 3,
    starts: 1,
    standardize: false,
    silhouette: false,
  });
  expect(far.sizes).toEqual([30_000, 2, 1]);
});

test.each([
  [40, 1],
  [60, 4],
  [2050, 1],
  [2050, 5],
])('no swap improves the medoids of %i rows in %i clusters', (count, k) => {
  const points = pointsOf(blobs(count, count, 2, 3, 1));
  const ruler = distancesFrom(points);
  const { medoids, total } = finish(medoidsTask.run({ distances: points, k, seed: 1 }));
  const nearest = (items) =>
    items.reduce(
      (least, item) => ruler(item).map((apart, i) => Math.min(apart, least[i])),
      Array(count).fill(Infinity),
    );
  expectClose([total], [sum(nearest([...medoids]))]);
  for (const leaving of medoids) {
    const rest = nearest([...medoids].filter((item) => item !== leaving));
    const totals = times(count, (item) => ruler(item).reduce((all, apart, i) => all + Math.min(apart, rest[i]), 0));
    expect(Math.min(...totals)).toBeGreaterThan(total * (1 - 1e-10));
  }
});

test('k-medoids on mixed columns with gaps agrees with R', async () => {
  const result = await analyse(answers.mixed, { kind: 'kmedoids', columns: ['a', 'b', 'g'], distance: 'gower', k: 4 });
  expect(result.medoids.toSorted((a, b) => a - b)).toEqual(answers.pam.medoids);
  expectClose([result.meanDistance, result.silhouette.mean], [answers.pam.meanDistance, answers.pam.silhouette]);
});

test.each([...METRICS, [{ kind: 'gower', isCategory: [] }, (a, b) => minkowski(1)(a, b) / a.length]])(
  'DBSCAN by %o follows its definition',
  (metric, distance) => {
    const settings = [
      fc.integer({ min: 1, max: 3 }),
      fc.constantFrom(0.07, 0.3, 0.55, 1.1, 30),
      fc.constantFrom(1, 2, 5, 12, 150),
      fc.boolean(),
    ];
    return check(
      fc.property(seeds, ...settings, (seed, width, eps, minPoints, isRounded) => {
        const rows = blobs(seed, 450, width, 2).map((row) =>
          isRounded ? row.map((value) => Math.round(value / 3)) : row,
        );
        const apart = rows.map((a) => rows.map((b) => distance(a, b)));
        const isCore = apart.map((row) => row.filter((value) => value <= eps).length >= minPoints);
        const cores = [...rows.keys()].filter((i) => isCore[i]);
        const region = new Map();
        for (const first of cores) {
          const reached = new Set(region.has(first) ? [] : [first]);
          for (const i of reached) for (const j of cores) if (apart[i][j] <= eps) reached.add(j);
          for (const i of reached) region.set(i, first);
        }
        const regions = apart.map((row) => {
          const core = cores[indexOfMin(cores.map((j) => row[j]))];
          return row[core] <= eps ? region.get(core) : -1;
        });
        const order = [...new Set(regions)].filter((first) => first >= 0);
        const found = finish(dbscanTask.run({ distances: pointsOf(rows, metric), eps, minPoints }));
        expect([...found.isCore]).toEqual(isCore.map(Number));
        expect([...found.labels]).toEqual(regions.map((first) => order.indexOf(first)));
        expectClose(found.curve, [
          ...Float64Array.from(apart, (row) => Float64Array.from(row).sort()[minPoints - 1]).sort(),
        ]);
      }),
      10,
    );
  },
);

test('boxes hide no pair from DBSCAN by Gower’s distance, among gaps and levels', () => {
  const metric = { kind: 'gower', isCategory: [false, true, false] };
  const gower = (a, b) => {
    const terms = a.map((x, j) => Math.min(Math.abs(x - b[j]), j === 1 ? 1 : Infinity)).filter((term) => term >= 0);
    return terms.length ? mean(terms) : 1;
  };
  return check(
    fc.property(seeds, fc.constantFrom(0.01, 0.05, 0.34, 0.6), fc.constantFrom(0, 7, 300), (seed, eps, every) => {
      const rows = blobs(seed, 700, 3).map(([a, b, c], i) =>
        [a / 10, Math.round(b), c / 10].map((x, j) => (i % every === j || (i % every === 3 && j > 0) ? NaN : x)),
      );
      const points = pointsOf(rows, metric);
      for (const from of [0, 3, 5])
        expectClose(
          distancesFrom(points)(from),
          rows.map((row) => gower(rows[from], row)),
        );
      const [boxed, plain] = [points, finish(allPairs(points))].map((distances) =>
        finish(dbscanTask.run({ distances, eps, minPoints: 6 })),
      );
      expect(boxed).toEqual(plain);
    }),
    12,
  );
});

test('DBSCAN over more blocks than have a bit each joins the same cores, and gives each border row its nearest', () => {
  const rows = blobs(3, 4500, 3);
  const points = pointsOf(rows);
  const ruler = distancesFrom(points);
  for (const eps of [0.15, 0.3]) {
    const near = rows.map((_, i) => {
      const apart = ruler(i);
      const own = [];
      for (let j = 0; j < apart.length; j++) if (apart[j] <= eps) own.push(j);
      return own.sort((a, b) => apart[a] - apart[b]);
    });
    const nearCores = near.map((own) => own.filter((j) => near[j].length >= 4));
    const region = new Map();
    for (const first of rows.keys()) {
      const reached = new Set(region.has(first) || near[first].length < 4 ? [] : [first]);
      for (const i of reached) for (const j of nearCores[i]) reached.add(j);
      for (const i of reached) region.set(i, first);
    }
    const regions = nearCores.map(([core]) => region.get(core));
    const order = [...new Set(regions)].filter((first) => first !== undefined);
    const { labels } = finish(dbscanTask.run({ distances: points, eps, minPoints: 4 }));
    expect(order.length).toBeGreaterThan(5);
    expect([...labels]).toEqual(regions.map((first) => order.indexOf(first)));
  }
});

// 700 rows make several units, which cut through the large clusters and hold the small ones whole.
test.each([
  [40, 3],
  [700, 2],
  [700, 40],
])('silhouettes of %i rows in %i clusters follow their definition, skipping noise', async (count, k) => {
  await check(
    fc.asyncProperty(seeds, widths, async (seed, width) => {
      const rows = blobs(seed, count, width);
      const labels = rows.map((_, i) => (i === 5 ? k : i % 7 === 6 ? -1 : i % 3 === 0 ? seed % k : i % k));
      const { items, widths: found } = await silhouettes(pointsOf(rows), Int32Array.from(labels), k + 1, startJob());
      const members = times(k + 1, (c) => [...rows.keys()].filter((j) => labels[j] === c));
      const expected = [...items].map((i) => {
        const means = members.map((own) => mean(own.filter((j) => j !== i).map((j) => euclidean(rows[j], rows[i]))));
        const [own, other] = [means[labels[i]], Math.min(...means.toSpliced(labels[i], 1).filter(Number.isFinite))];
        return i === 5 ? 0 : (other - own) / Math.max(own, other);
      });
      expect([...items]).toEqual(members.flat());
      expectClose(found, expected);
    }),
    4,
  );
});

test('past their budget, silhouettes are of a sample, each measured against all', async () => {
  const rows = blobs(2, 20_000, 1);
  const labels = Int32Array.from(rows, (_, i) => i % 3);
  const { items, widths: found, total } = await silhouettes(pointsOf(rows), labels, 3, startJob());
  expect([items.length < total, total]).toEqual([true, rows.length]);
  for (const at of [0, 7000, items.length - 1]) {
    const item = items[at];
    const means = times(3, (c) =>
      mean(rows.filter((_, j) => labels[j] === c && j !== item).map((row) => euclidean(row, rows[item]))),
    );
    const [own, other] = [means[labels[item]], Math.min(...means.toSpliced(labels[item], 1))];
    expectClose([found[at]], [(other - own) / Math.max(own, other)]);
  }
});

test.each(['full', 'diagonal', 'spherical'])(
  'a %s mixture is a fixed point of EM, with the likelihood that it claims',
  async (covariance) => {
    const rows = blobs(4, 333, 2, 3, 2);
    const options = {
      kind: 'mixture',
      covariance,
      standardize: false,
      tolerance: 1e-14,
      maxIterations: 5000,
      starts: 2,
      probabilities: true,
    };
    const result = await analyse(columnsOf(rows), options);
    const shares = Object.values(result.probabilities);
    const densities = shares.map((own) => {
      const average = (valueOf) => sum(rows.map((row, i) => own[i] * valueOf(row))) / sum(own);
      const [mx, my] = [average(([x]) => x), average(([, y]) => y)];
      const spreads = [average(([x]) => (x - mx) ** 2), average(([, y]) => (y - my) ** 2)];
      const [xx, yy] = covariance === 'spherical' ? spreads.map(() => mean(spreads)) : spreads;
      const xy = covariance === 'full' ? average(([x, y]) => (x - mx) * (y - my)) : 0;
      const size = xx * yy - xy * xy;
      const squares = ([x, y]) => (yy * (x - mx) ** 2 - 2 * xy * (x - mx) * (y - my) + xx * (y - my) ** 2) / size;
      return rows.map((row) => (mean(own) * Math.exp(-squares(row) / 2)) / (2 * Math.PI * Math.sqrt(size)));
    });
    const totals = rows.map((_, i) => sum(densities.map((own) => own[i])));
    expectClose([result.logLikelihood], [sum(totals.map(Math.log))]);
    shares.forEach((own, c) =>
      expectClose(
        own,
        totals.map((total, i) => densities[c][i] / total),
        1e-3,
      ),
    );
    expect(result.clusters).toEqual(rows.map((_, i) => 1 + indexOfMin(shares.map((own) => -own[i]))));
  },
);
