import { counted, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import type { Table } from '../../../table/table';
import { findExcess, stressByDimension } from './dimensions';
import { fitMap, openMapItems, startMap } from './fit';
import type { FitOptions } from './options';

type Fitted = Awaited<ReturnType<typeof fitMap>>;

function fitNotes({ axes, measured, refined, stress, shepard }: Fitted, positive: number, options: FitOptions) {
  const { dimensions, method, maxIterations } = options;
  const count = axes[0].length;
  const notes: string[] = [];
  if (measured.length < count)
    notes.push(
      `All ${whole(count)} rows are mapped. Stress is measured on a random sample of ${whole(measured.length)}.`,
    );
  if (positive < dimensions)
    notes.push(`These distances fill only ${counted(positive, 'dimension')}, so the other axes are flat.`);
  if (refined && !refined.converged)
    notes.push(`The stress was still falling after ${counted(maxIterations, 'iteration')}. Allow more.`);
  if (method !== 'nonmetric') return notes;
  // Kruskal and Wish's rule of thumb.
  if (count <= 4 * dimensions)
    notes.push(
      `With only ${counted(count, 'point')} in ${counted(dimensions, 'dimension')}, ` +
        'almost any order of distances can be fitted, so a low stress says little.',
    );
  const longest = Math.max(...shepard.map(({ mapped }) => mapped));
  const collapsed = shepard.filter(({ given, mapped }) => given > 0 && mapped < 1e-3 * longest);
  if (stress < 0.01 && collapsed.length > 0.1 * shepard.length)
    notes.push(
      'Points that differ have collapsed into clumps, which lowers the stress but hides their differences. Try the metric method.',
    );
  return notes;
}

/** The map with its measures of fit, whatever its colours and labels. */
export async function studyMap(table: Table, options: FitOptions, work: Work) {
  const [opening, starting, fitting, summing, comparing] = work.split([
    1,
    4,
    options.method === 'classical' ? 1 : 30,
    1,
    2,
  ]);
  const { distances, rows, names, notes } = await openMapItems(table, options, opening);
  const started = startMap(distances, options, starting);
  const [{ eigenvalues, trace }, map, positive, compared] = await Promise.all([
    started,
    started.then((start) => fitMap(distances, start, options, fitting)),
    findExcess(distances, options.seed, summing),
    started.then((start) => stressByDimension(distances, start, options, comparing)),
  ]);
  let sum = 0;
  const byDimension = eigenvalues.map((eigenvalue, k) => ({
    dimensions: k + 1,
    eigenvalue,
    explainedShare: Math.min(1, (sum += Math.max(0, eigenvalue)) / (trace * positive.excess)),
    stress: compared.stresses.at(k) ?? null,
  }));
  const filled = eigenvalues.filter((value) => value > 0).length;
  return {
    items: { rows, names },
    map: { ...map, placement: undefined },
    byDimension,
    comparedPoints: compared.points,
    negativeShare: Math.max(0, 1 - 1 / positive.excess),
    notes: [...notes, ...positive.notes, ...fitNotes(map, filled, options)],
  };
}
