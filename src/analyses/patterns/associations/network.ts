import type { Rule } from '../../../baskets/listing';
import { pairCount, pairIndex } from '../../../clusters/distances';
import { finish } from '../../../core/work';
import { classicalScaling } from '../../../maps/classical';
import { square } from '../../../numeric/portable';
import { randomStream } from '../../../numeric/random';

/** More would be a tangle. */
const MOST_RULES = 24;
const MOST_ITEMS = 30;
const SWEEPS = 200;

/** The links on the shortest path between each two nodes. Those with no path are a little further apart than any with one. */
function pathLengths(count: number, links: readonly [number, number][]): number[][] {
  const apart = Array.from({ length: count }, (_, from) =>
    Array.from({ length: count }, (_, to) => (from === to ? 0 : Infinity)),
  );
  for (const [from, to] of links) apart[from][to] = apart[to][from] = 1;
  for (const via of apart.keys())
    for (const row of apart) for (const to of row.keys()) row[to] = Math.min(row[to], row[via] + apart[via][to]);
  const far = Math.max(Math.sqrt(count) * 0.7, Math.min(4, 1 + Math.max(...apart.flat().filter(Number.isFinite))));
  return apart.map((row) => row.map((length) => (length === Infinity ? far : length)));
}

/** Kamada and Kawai's springs, relaxed a node at a time from the classical map (Gansner, Koren and North). */
function layOut(apart: number[][]) {
  const count = apart.length;
  const between = new Float64Array(pairCount(count));
  for (let i = 0; i < count; i++) for (let j = i + 1; j < count; j++) between[pairIndex(count, i, j)] = apart[i][j];
  const random = randomStream(1);
  // Nodes with the same links would start, and stay, on one spot.
  const [x, y] = finish(classicalScaling({ count, between }, 2)).axes.map((axis) =>
    Array.from(axis, (place) => place + random.uniform() / 10),
  );
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < count; i++) {
      let [across, up, total] = [0, 0, 0];
      for (let j = 0; j < count; j++) {
        if (j === i) continue;
        const weight = 1 / square(apart[i][j]);
        const stretch = apart[i][j] / (Math.sqrt(square(x[i] - x[j]) + square(y[i] - y[j])) || 1);
        across += weight * (x[j] + stretch * (x[i] - x[j]));
        up += weight * (y[j] + stretch * (y[i] - y[j]));
        total += weight;
      }
      [x[i], y[i]] = [across / total, up / total];
    }
  }
  return x.map((across, node) => ({ x: across, y: y[node] }));
}

/** Places for the first rules and for their items, each of which is linked to its rules. */
export function networkOf(listed: readonly Rule[]) {
  const names = new Set<string>();
  const rules: Rule[] = [];
  for (const rule of listed.slice(0, MOST_RULES)) {
    if (names.size >= MOST_ITEMS) break;
    for (const item of [...rule.if, rule.then]) names.add(item);
    rules.push(rule);
  }
  if (rules.length === 0) return undefined;
  const items = [...names];
  const links = rules.flatMap((rule, at) =>
    [...rule.if, rule.then].map((item): [number, number] => [at, rules.length + items.indexOf(item)]),
  );
  const places = layOut(pathLengths(rules.length + items.length, links));
  return {
    rules: places.slice(0, rules.length),
    items: items.map((name, at) => ({ name, ...places[rules.length + at] })),
  };
}
