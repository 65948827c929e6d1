import { placeRows, type Space } from '../../../clusters/space';
import type { KindSchema } from '../../../core/kinds';
import { defineTask, runOne, type Work } from '../../../core/work';
import { flipped } from '../../../maps/axes';
import { placeAmong, PLACING_NEIGHBOURS } from '../../../maps/embedding/place';
import { trustworthinessOf } from '../../../maps/embedding/trustworthiness';
import { takeItems } from '../../../clusters/distances';
import { blocksOf, sequence, takeNumbers } from '../../../numeric/indices';
import { indexPoints, neighboursOf, type Neighbours } from '../../../numeric/neighbours/graph';
import { rowCountOf, type Table } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import type { Attachment } from '../../attachment';
import { suggestLabel } from '../../choose';
import { suggestCoordinates } from '../../cluster/suggest';
import type { AnalysisContext } from '../../context';
import { isListed, perRow } from '../../per-row';
import { chooseClasses } from '../../watch/choose';
import { axisColumns } from '../columns';
import { draw } from '../drawing';
import { embeddingCost, fitEmbedding } from './fit';
import { EMBEDDING_TITLES, tsneOptions, umapOptions, type EmbeddingOptions } from './options';

const BLOCK = 65_536;
const PLACING_COST = 5000;

/** What a map depends on. */
function fitKey({ steps }: AnalysisContext, options: EmbeddingOptions) {
  const own =
    options.kind === 'tsne'
      ? [options.perplexity, options.iterations]
      : [options.neighbours, options.minDistance, options.epochs];
  return [options.kind, steps, options.columns, options.standardize, options.seed, own];
}

const fitOnce = (context: AnalysisContext, table: Table, options: EmbeddingOptions, work: Work) =>
  context.cached(fitKey(context, options), work, (own) => fitEmbedding(table, options, own));

interface Learned {
  space: Space;
  columns: Float64Array[];
  axes: Float64Array[];
}

const placeTask = defineTask('embedding/place', ({ axes, found }: { axes: Float64Array[]; found: Neighbours }) =>
  placeAmong(axes, found),
);

/** The coordinates of any table's rows on a finished map. */
async function placesOf({ space, columns, axes }: Learned, table: Table, work: Work) {
  const { rows, points } = placeRows(space, table);
  const blocks = blocksOf(rows.length, BLOCK);
  const [indexing, ...parts] = work.split([1, ...blocks.map(() => 10)]);
  const index = await indexPoints(columns, PLACING_NEIGHBOURS, indexing);
  const places = axes.map(() => new Float64Array(rowCountOf(table)).fill(NaN));
  for (const [block, [start, end]] of blocks.entries()) {
    const [searching, placing] = parts[block].split([4, 1]);
    const found = await neighboursOf(index, takeItems(points, sequence(end - start, start)).coordinates, searching);
    const placed = await runOne(placing, placeTask, { axes, found }, PLACING_COST * (end - start));
    placed.forEach((axis, k) => axis.forEach((value, at) => (places[k][rows[start + at]] = value)));
  }
  return places;
}

const attachmentOf = (kind: EmbeddingOptions['kind']): Attachment<EmbeddingOptions, Learned> => ({
  outputs: { coordinates: { into: kind.toUpperCase(), several: true } },
  fitOf: () => ({ kind }),
  inputs: ({ columns }) => columns ?? [],
  async learn(training, options, work, { whole }) {
    const { space, columns, axes } = await (whole
      ? fitOnce(whole, training, options, work)
      : fitEmbedding(training, options, work));
    return { space, columns, axes };
  },
  apply: async (learned, table, { into, options }, work) =>
    axisColumns(await placesOf(learned, table, work), into, options.flip),
});

async function run(options: EmbeddingOptions, context: AnalysisContext) {
  const table = await context.prepared();
  const [fitting, judging, drawing] = context.work.split([20, 3, 1]);
  const fit = await fitOnce(context, table, options, fitting);
  const { judgedNeighbours, judgedPoints, ...trust } = await context.cached(
    ['trustworthiness', fitKey(context, options)],
    judging,
    (own) => trustworthinessOf(fit.columns, fit.axes, options.seed, own),
  );
  const { rows } = fit;
  const axes = flipped(fit.axes, options.flip).map((axis) => takeNumbers(axis, fit.placeOf));
  const { notes, ...picture } = await draw(table, { rows }, axes, options, drawing);
  return {
    rows: rows.length,
    columns: fit.space.axes.map(({ name }) => name),
    ...trust,
    judgedNeighbours,
    judgedRows: judgedPoints,
    iterations: fit.passes,
    divergence: fit.divergence ?? null,
    points: isListed(rowCountOf(table), context.viewed)
      ? perRow(table, rows, (item) => [axes[0][item], axes[1][item]])
      : null,
    notes: [...fit.notes, ...notes],
    view: { ...picture, isSampled: judgedPoints < fit.axes[0].length },
  };
}

export type EmbeddingResult = Awaited<ReturnType<typeof run>>;

/** A column of classes gives the colours. It is not also measured, or its groups would part by themselves. */
function suggestFor(table: Table, title: string, focus?: string) {
  const all = suggestCoordinates(table, title, 'multidimensional scaling', focus);
  const classes = chooseClasses(table);
  const others = all.filter((name) => name !== classes);
  const isColoured = classes !== focus || others.length === all.length;
  return isColoured && others.length > 1
    ? { columns: others, colour: classes, label: suggestLabel(table) }
    : { columns: all, label: suggestLabel(table) };
}

const defineEmbedding = <Options extends EmbeddingOptions, Input>(
  kind: Options['kind'],
  options: KindSchema<Options, Input>,
  keywords: string,
) =>
  defineAnalysis({
    options,
    group: 'Map',
    keywords: `${keywords} embedding manifold nonlinear neighbours dimension reduction`,
    describe: () => `${EMBEDDING_TITLES[kind]} map`,
    suggest: (table, focus) => ({ kind, ...suggestFor(table, EMBEDDING_TITLES[kind], focus) }) as Input,
    async cost(given, context, shared) {
      const cost = embeddingCost(await context.prepared(), given, shared);
      return context.isCached(fitKey(context, given)) ? 0 : cost;
    },
    run: (given: Options, context) => run(given, context),
    attachment: attachmentOf(kind),
  });

export const tsne = defineEmbedding('tsne', tsneOptions, 'stochastic');
export const umap = defineEmbedding('umap', umapOptions, 'uniform approximation projection');
