import { defaultColumns } from '../../clusters/space';
import { isProblem } from '../../core/problem';
import type { Work } from '../../core/work';
import { defaultInputs } from '../../table/role';
import { dataColumns, rowCountOf, type Table } from '../../table/table';
import { defineAnalysis } from '../analysis';
import { recogniseMatrix } from '../matrix';
import { recordApriori } from './apriori';
import { recordBoosting } from './boosting';
import { chooseClasses, rankNumbers } from './choose';
import { recordDbscan, recordKmeans, recordHierarchical, recordMixture } from './clusters';
import { recordPaintedMap, recordTableMap } from './map';
import { recordNetwork } from './network';
import { ALGORITHMS, WATCH_CHOICES, watchOptions, type Algorithm, type Dab, type WatchOptions } from './options';
import { recordDegrees } from './polynomial';
import { presetPoints } from './shapes';
import { paintedStage, tableStage, type WatchedPoints } from './stage';
import { recordSvm } from './svm';
import { recordDepths, recordTree } from './trees';
import { recordPaintedTsne, recordTableTsne } from './tsne';

/** Each runs its algorithm, and gives the `outcome`, the `film` of its steps, and any changes to the stage. */
const RECORDERS = {
  kmeans: recordKmeans,
  mixture: recordMixture,
  hierarchical: recordHierarchical,
  dbscan: recordDbscan,
  mds: recordPaintedMap,
  tsne: recordPaintedTsne,
  tree: recordTree,
  adaboost: recordBoosting,
  svm: recordSvm,
  network: recordNetwork,
  polynomial: recordDegrees,
  depth: recordDepths,
};

type Recorders = typeof RECORDERS & { apriori: typeof recordApriori };
type Recording<Watched extends Algorithm> = Awaited<ReturnType<Recorders[Watched]>>;
export type Film<Watched extends Algorithm> = Recording<Watched>['film'];

interface Watched extends WatchedPoints, Partial<Pick<Recording<Algorithm>, 'film' | 'outcome'>> {
  /** What painted points lack, in place of a film. */
  lack?: string;
  /** Of a map's items. */
  names?: string[];
  /** The columns that a map's distances come from. */
  measured?: string[];
  /** k-means began from `centers`. */
  startsAsGiven?: boolean;
  /** What an ordinary analysis has to work on: the rows, the columns, those with a role, and those measured by default. */
  table?: { rowCount: number; columns: string[]; skipped: string[]; measured: string[] };
}

async function recordOn(stage: WatchedPoints, options: WatchOptions, work: Work): Promise<Watched> {
  const recording = await RECORDERS[options.algorithm as keyof typeof RECORDERS](stage, options, work);
  return { ...stage, ...recording, notes: [...stage.notes, ...('notes' in recording ? recording.notes : [])] };
}

async function watchTable(table: Table, options: WatchOptions, work: Work): Promise<Watched> {
  if (options.algorithm === 'apriori') return recordApriori(table, options, work);
  const watched = await (options.algorithm === 'mds'
    ? recordTableMap(table, options, work)
    : options.algorithm === 'tsne'
      ? recordTableTsne(table, options, work)
      : recordOn(tableStage(table, options), options, work));
  const usual = new Set(defaultInputs(dataColumns(table)));
  const lists = [table.columns, table.columns.filter((column) => !usual.has(column)), defaultColumns(table)];
  const [columns, skipped, measured] = lists.map((some) => some.map(({ name }) => name));
  return { ...watched, table: { rowCount: rowCountOf(table), columns, skipped, measured } };
}

/** An error would take away the canvas, which is where it can be put right. */
async function watchPainted(dabs: Dab[], options: WatchOptions, work: Work): Promise<Watched> {
  const stage = paintedStage(dabs);
  try {
    return await recordOn(stage, options, work);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { ...stage, lack: error.message };
  }
}

function dabsOf({ points, painted = [], algorithm, seed }: WatchOptions) {
  if (points === 'table' || algorithm === 'apriori') return undefined;
  return points === 'painted' ? painted : presetPoints(points, algorithm, seed);
}

export const watch = defineAnalysis({
  options: watchOptions,
  group: 'Learn',
  keywords: WATCH_CHOICES.map(({ title, keywords }) => `${title} ${keywords}`).join(' '),
  describe: ({ algorithm }) => `${ALGORITHMS[algorithm]}, step by step`,
  suggest(table, focus) {
    const kind = 'watch' as const;
    const input = recogniseMatrix(table);
    if (input) return { kind, algorithm: 'mds' as const, input };
    const classes = chooseClasses(table);
    const ranked = rankNumbers(table, classes);
    const [x, y] = ranked.toSorted((a, b) => Number(b === focus) - Number(a === focus));
    return ranked.length < 2 ? { kind, points: 'blobs' as const } : { kind, x, y, classes };
  },
  async run(options, { prepared, work }) {
    const dabs = dabsOf(options);
    const { outcome, notes, ...shown } = await (dabs
      ? watchPainted(dabs, options, work)
      : watchTable(await prepared(), options, work));
    return {
      rows: shown.rowNumbers.length,
      rowNumbers: dabs ? null : [...shown.rowNumbers],
      outcome: outcome ?? null,
      notes: shown.lack === undefined ? notes : [shown.lack],
      view: { ...shown, dabs },
    };
  },
});
