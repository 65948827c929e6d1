import { hasCoordinates, takeItems, type Points } from '../../clusters/distances';
import { memberships } from '../../clusters/mixture/e-step';
import type { Mixture } from '../../clusters/mixture/components';
import { findNearest } from '../../clusters/nearest';
import { NOISE } from '../../clusters/partition';
import { placeRows } from '../../clusters/space';
import { Problem } from '../../core/problem';
import { defineTask, runOne, type Work } from '../../core/work';
import { indicesWhere, putNumbers, takeCodes } from '../../numeric/indices';
import { indexOfMax } from '../../numeric/summary';
import { aligned } from '../../steps/attach';
import { GAP, numberColumn, type CategoryColumn } from '../../table/column';
import { rowCountOf, type Table } from '../../table/table';
import type { Attachment } from '../attachment';
import type { AnalysisContext } from '../context';
import type { ClusterFit, AssignmentRule } from './fit';
import type { Assignment } from './fit';
import type { LearnedClusters } from './fit';
import { fitOnce, type ClusterOptions, type ClusterMethod } from './method';
import { clusterNames, hasNames } from './names';
import { lostNameNotes, nameClusters, namesInFold } from './naming';
import { openClusterItems, clusterItemsIn, type ClusterItems } from './items';

const membershipsTask = defineTask('memberships', (unit: { points: Points; mixture: Mixture }) =>
  memberships(unit.points, unit.mixture),
);

export function membershipsOf(points: Points, mixture: Mixture, work: Work) {
  const width = points.coordinates.length;
  return runOne(
    work,
    membershipsTask,
    { points, mixture },
    points.count * mixture.components.length * (20 + width * width),
  );
}

async function codesBy(rule: AssignmentRule, points: Points, k: number, work: Work): Promise<Int32Array> {
  if ('mixture' in rule) {
    const shares = (await membershipsOf(points, rule.mixture, work)).slice(0, k);
    return new Int32Array(points.count).map((_, i) => indexOfMax(shares.map((column) => column[i])));
  }
  if (rule.exemplars.count === 0) return new Int32Array(points.count).fill(k);
  const { exemplars, apart } = await findNearest(points, rule.exemplars, work, rule.within);
  return exemplars.map((exemplar, i) => (apart[i] > (rule.within ?? Infinity) ? k : rule.labels[exemplar]));
}

async function clusterColumn(learned: LearnedClusters, table: Table, name: string, levels: string[], work: Work) {
  const { rowNumbers, k, placing } = learned;
  const own: CategoryColumn = { type: 'category', name, codes: learned.codes, levels };
  const [{ codes }] = aligned({ rowNumbers, columns: [own] }, table.rowNumbers) as CategoryColumn[];
  if (placing && codes.includes(GAP)) {
    const { rows, points } = placeRows(placing.space, table);
    const unseen = indicesWhere(rows.length, (i) => codes[rows[i]] === GAP);
    (await codesBy(placing.rule, takeItems(points, unseen), k, work)).forEach(
      (code, i) => (codes[rows[unseen[i]]] = code),
    );
  }
  return { ...own, codes, levels: codes.includes(k) ? levels : levels.slice(0, k) };
}

async function probabilityColumns(
  { placing, k }: LearnedClusters,
  table: Table,
  into: string,
  levels: string[],
  work: Work,
) {
  if (!placing || !('mixture' in placing.rule))
    throw new Problem('Only a mixture has probabilities. Add the clusters.');
  const { rows, points } = placeRows(placing.space, table);
  return (await membershipsOf(points, placing.rule.mixture, work))
    .slice(0, k)
    .map((shares, c) => numberColumn(`${into}[${levels[c]}]`, putNumbers(shares, rows, rowCountOf(table))));
}

/** Keeps values for the length of one fit. */
function temporaryCache(): ClusterItems['cached'] {
  const kept = new Map<string, Promise<unknown>>();
  return <Value>(key: unknown, work: Work, compute: (work: Work) => Promise<Value>) => {
    const text = JSON.stringify(key);
    if (!kept.has(text)) kept.set(text, compute(work));
    return kept.get(text) as Promise<Value>;
  };
}

function assignmentOf({ table, rows }: ClusterItems, { labels, k }: ClusterFit): Assignment {
  const items = indicesWhere(rows.length, (item) => rows[item] >= 0).sort((a, b) => rows[a] - rows[b]);
  return {
    rowNumbers: takeCodes(table.rowNumbers, takeCodes(rows, items)),
    codes: takeCodes(labels, items).map((label) => (label === NOISE ? k : label)),
    k,
  };
}

/** Clusters are found among the training rows, and other rows are placed by the method's rule. */
export function clusterAttachment<Options extends ClusterOptions, Fit extends ClusterFit>(
  method: Pick<ClusterMethod<Options, Fit, unknown>, 'fit' | 'rule'>,
  hasProbabilities: boolean,
  subjectOptions = (options: Options): ClusterOptions => options,
): Attachment<Options, LearnedClusters> {
  /** Names belong to the clusters of all rows, which the user saw. A fold takes nothing else from those. */
  async function namesFor(own: Assignment, options: Options, shown: AnalysisContext | undefined, work: Work) {
    if (!shown || !hasNames(options)) return { names: options.names ?? [], notes: [] };
    const subject = await clusterItemsIn(shown, subjectOptions(options), work);
    const fit = await fitOnce(method, subject, options, work);
    const { given, lost } = await nameClusters(options, subject, fit, { ...shown, viewed: false }, work);
    return { names: namesInFold(given, assignmentOf(subject, fit), own), notes: lostNameNotes(lost) };
  }
  return {
    outputs: {
      clusters: { into: 'cluster' },
      ...(hasProbabilities && { probabilities: { into: 'membership', several: true } }),
    },
    fitOf: (learned, { kind }) => ({ kind, learned }),
    inputs: ({ columns }) => columns ?? [],
    costsAs: { silhouette: false },
    async learn(training, options, work, { whole, shown }) {
      const [opening, fitting, naming, ruling] = work.split([1, 20, 0, 1]);
      const own = subjectOptions(options);
      const subject = await (whole
        ? clusterItemsIn(whole, own, opening)
        : openClusterItems(training, own, opening, temporaryCache()));
      const { rows, distances, space, noun } = subject;
      if (rows.every((row) => row < 0))
        throw new Problem(`These are clusters of ${noun}s, so no row belongs to one. Remove the step.`);
      const fit = await fitOnce(method, subject, options, fitting);
      const assignment = assignmentOf(subject, fit);
      return {
        ...assignment,
        ...(await namesFor(assignment, options, shown, naming)),
        placing:
          space && hasCoordinates(distances) ? { space, rule: await method.rule(fit, distances, ruling) } : undefined,
      };
    },
    notes: ({ notes }) => notes,
    async apply(learned, table, { output, into }, work) {
      const levels = clusterNames(learned.names, learned.k, String);
      return output === 'probabilities'
        ? probabilityColumns(learned, table, into, levels, work)
        : [await clusterColumn(learned, table, into, levels, work)];
    },
  };
}
