import type { ResultOf } from '../../analyses/analysis';
import type { model } from '../../analyses/model/model';
import type { PredictedPoints } from '../../analyses/model/outputs';
import { own } from '../../core/records';
import { counted } from '../../core/words';
import type { ClusterwiseSummary } from '../../learners/combined/clusterwise';
import { scoreOf, type MetricName } from '../../metrics/catalog';
import { columnHeading, symbolHeading } from '../explore/wording';
import type { Panel } from '../figure';
import type { Block, Presentation, TableBlock } from '../presentation';
import { detail } from './detail';
import type { FitPresenter } from './fit';
import { rangeAround } from './predicted';
import { metricColumn, scoreDatum, scoreWords } from './scores';

type Result = ResultOf<typeof model>;
type Fit = { r2?: number | null; coefficients?: Record<string, { estimate: number | null }> } | null | undefined;

const clusterName = (cluster: number) => `Cluster ${cluster + 1}`;
const TRAINING_ROWS = columnHeading(
  'Training rows',
  'count',
  'How many of the training rows are nearest to its centre.',
);

function scoresBeside({ fit, byCluster, view, classes }: Result, rowsWords: string): TableBlock {
  const { sizes, models, rows } = fit as unknown as ClusterwiseSummary;
  const { clusters, all, singleFit } = byCluster!;
  const metrics: MetricName[] = classes ? ['auc', 'accuracy'] : ['wmape', 'rmse'];
  const singleR2 = (singleFit as Fit)?.r2;
  const r2 = symbolHeading(
    'R² of the fit',
    'correlation',
    'On its own training rows, and on the scale that was fitted.',
  );
  const whenR2 = <Item>(item: Item) => (singleR2 === undefined ? [] : [item]);
  const cellsOf = (scores: typeof all) =>
    metrics.flatMap((name) => [scoreDatum(scores.own, name), scoreDatum(scores.single, name)]);
  return {
    type: 'table',
    title: 'Clusters beside one model',
    caption: `Scores are on the ${rowsWords}. “One model” is the same learner fitted to all training rows, and scored on the same rows.`,
    columns: [
      columnHeading('Cluster'),
      detail(TRAINING_ROWS),
      ...whenR2(detail(r2)),
      columnHeading('Scored rows', 'count', 'Those nearest to its centre that both models predicted.'),
      ...metrics.flatMap((name) => [metricColumn(name), metricColumn(name, `${metricColumn(name).title}, one model`)]),
    ],
    rows: [
      ...clusters.map((scores, c) => ({
        cells: [
          clusterName(c),
          sizes[c],
          ...whenR2((models[c] as Fit)?.r2 ?? null),
          scores.own.rows,
          ...cellsOf(scores),
        ],
        selects: [view.clusters![c].rowNumbers],
      })),
      { cells: ['All', rows, ...whenR2(null), all.own.rows, ...cellsOf(all)], tone: 'strong' },
      ...whenR2({
        cells: [
          'One model',
          rows,
          singleR2 ?? null,
          all.single.rows,
          ...metrics.flatMap((name) => [null, scoreDatum(all.single, name)]),
        ],
      }),
    ],
  };
}

const residualsOf = ({ predicted, actual, rowNumbers }: PredictedPoints) => ({
  x: predicted,
  y: actual.map((value, i) => value - predicted[i]),
  rows: rowNumbers,
});

/** A pair of panels for each cluster, on the same axes. */
function residualFigure({ target, view }: Result, rowsWords: string): Block[] {
  const panels = view.clusters!.flatMap(({ own: ofCluster, single }, c) => {
    if (!ofCluster?.total || !single) return [];
    const pair = [ofCluster, single].map(residualsOf);
    return pair.map((points, side): Panel => ({
      title: `${clusterName(c)}, ${side ? 'one model' : 'its own model'}`,
      x: { title: `Predicted ${target}`, range: rangeAround(pair.map(({ x }) => x)) },
      y: { title: 'Residual', range: rangeAround(pair.map(({ y }) => y)) },
      marks: [
        { type: 'points', ...points, colour: side ? 'muted' : c },
        { type: 'rule', axis: 'y', at: 0 },
      ],
    }));
  });
  const caption = `Actual less predicted, on the ${rowsWords}. Large clusters are thinned, with their outliers kept.`;
  return panels.length ? [{ type: 'figure', title: 'Residuals by cluster', caption, panels, across: 2 }] : [];
}

function coefficientTable(models: Fit[], single?: Fit): Block[] {
  const fits = single ? [...models, single] : models;
  if (!fits.some((fit) => fit?.coefficients)) return [];
  const names = [...new Set([single, ...models].flatMap((fit) => Object.keys(fit?.coefficients ?? {})))];
  const explain = 'The estimate in this model. It is blank where the term was dropped, or did not vary.';
  return [
    {
      type: 'table',
      title: 'Coefficients by cluster',
      caption: 'A cluster that lacks a category’s reference level compares with the first level that it has.',
      columns: [
        columnHeading('Term'),
        ...fits.map((_, c) => columnHeading(c < models.length ? clusterName(c) : 'One model', 'number', explain)),
      ],
      rows: names.map((name) => ({
        cells: [name, ...fits.map((fit) => own(fit?.coefficients, name)?.estimate ?? null)],
        format: 'number',
      })),
    },
  ];
}

function centreTable({ centers, sizes }: ClusterwiseSummary): TableBlock {
  return {
    type: 'table',
    title: 'Centres',
    columns: [
      columnHeading('Column'),
      ...sizes.map((_, c) => columnHeading(clusterName(c), 'number', 'The mean of its training rows.')),
    ],
    rows: Object.keys(centers[0]).map((name) => ({
      cells: [name, ...centers.map((centre) => own(centre, name)!)],
      format: 'number',
    })),
  };
}

/** The clusters and their models, without the scores that need held-out rows. */
export const presentClusterModels: FitPresenter<ClusterwiseSummary> = (fit) => ({
  summary: [],
  blocks: [...coefficientTable(fit.models as Fit[]), centreTable(fit)],
});

export function presentClusterwise(result: Result): Presentation {
  const { byCluster, classes, test } = result;
  const fit = result.fit as unknown as ClusterwiseSummary;
  if (!byCluster) return { summary: [], blocks: [centreTable(fit)] };
  const rowsWords = test ? 'held-out rows' : 'training rows';
  const words = (scores: object) => {
    const metric = classes ? 'auc' : 'wmape';
    return scoreWords(metric, scoreOf(scores, metric));
  };
  return {
    summary: [
      `A model for each of ${counted(fit.sizes.length, 'cluster')} has ${words(byCluster.all.own)} on the ${rowsWords}, and one model of all rows has ${words(byCluster.all.single)}.`,
    ],
    blocks: [
      scoresBeside(result, rowsWords),
      ...residualFigure(result, rowsWords),
      ...coefficientTable(fit.models as Fit[], byCluster.singleFit as Fit),
      centreTable(fit),
    ],
  };
}
