import type { GroupChart, RowChart } from '../../../analyses/explore/chart';
import type { ChartOptions } from '../../../analyses/explore/chart/options';
import { inForce } from '../../../analyses/explore/chart/plan';
import { rounded } from '../../../core/words';
import type { Axis, Figure, PointsMark } from '../../figure';
import type { Presenter } from '../../presentation';
import { cloudCaptions, pointMarks } from '../points';
import { alongAxis, chartFigure, rulesOf } from './layout';
import { abreastOf, heatSlots, marksOf } from './marks';
import { tableOf } from './table';
import { ERROR_WORDS, isSpread, measureTitle, summaryOfGroups, summaryOfRows, titleOf } from './wording';

const BOX_CAPTION =
  'A box holds the middle half of the values, with a line at the median. Points lie over 1.5 box lengths outside it.';
/** Below this, an axis of counts would have ticks between whole numbers. */
const FEW_ROWS = 6;

function measureAxis(chart: GroupChart, options: ChartOptions): Axis {
  const { names, layout, logMeasure, cells } = chart.view;
  const title = measureTitle(chart);
  if (layout === 'shares') return { title, format: 'percent' };
  if (logMeasure) return { title, scale: 'log', about: chart.statistic === 'count' ? undefined : names.measure };
  if (chart.statistic !== 'count') return { title, about: names.measure };
  const isBare = layout === 'grouped' && !options.references?.length;
  return { title, whole: isBare && cells.every(({ rows }) => rows < FEW_ROWS) };
}

function heatAxis(chart: GroupChart, dimension: 'along' | 'series'): Axis {
  const { names, slots } = chart.view;
  const title = names[dimension]!;
  return {
    title,
    about: title,
    scale: 'category',
    names: heatSlots(chart, dimension).map((slot) => slots[dimension][slot].name),
  };
}

function figureOfGroups(chart: GroupChart, options: ChartOptions): Figure {
  const { mark, view } = chart;
  const { names, errors, cells } = view;
  const { labels } = inForce(options);
  const title = titleOf(chart);
  if (mark === 'heatmap') {
    return chartFigure(chart, {
      title,
      captions: [
        cells.length < view.slots.along.length * view.slots.series.length * view.slots.panel.length &&
          'A blank cell has no rows.',
      ],
      along: heatAxis(chart, 'along'),
      measure: heatAxis(chart, 'series'),
      marksOf: (panel) => marksOf(chart, panel, labels),
    });
  }
  const isThinned = cells.some(({ spread }) => spread && spread.outliers.rows.length < spread.outliers.count);
  return chartFigure(chart, {
    title,
    captions: [
      names.series !== undefined && `Colour shows ${names.series}.`,
      view.isPlaced &&
        mark !== 'histogram' &&
        chart.binned.includes(names.along!) &&
        `Each point stands for a range of ${names.along}.`,
      errors !== 'none' && `Error bars show ${ERROR_WORDS[errors]}.`,
      mark === 'violin' && 'A violin is widest where values are densest, and all are equally wide there.',
      isSpread(chart) && BOX_CAPTION,
      isThinned && 'Those that would cover one another are not drawn.',
    ],
    along: alongAxis(chart, view.isPlaced, chart.period ?? undefined),
    measure: measureAxis(chart, options),
    marksOf: (panel) => [...marksOf(chart, panel, labels), ...rulesOf(chart, options)],
    abreast: abreastOf(chart) * (isSpread(chart) ? 1.5 : 1),
  });
}

function figureOfRows(chart: RowChart, options: ChartOptions): Figure {
  const { names, types, slots, clouds, sizeRange, horizontal, logMeasure } = chart.view;
  const isPlaced = types.along !== 'category';
  function pointsOf(cloud: (typeof clouds)[number]): PointsMark[] {
    const sizeOf = new Map(cloud.sizes?.map((size, point) => [cloud.rows[point], size]));
    const coordinates = horizontal ? cloud.coordinates.toReversed() : cloud.coordinates;
    return pointMarks({ ...cloud, coordinates }, slots.series, names.series).map((mark) =>
      sizeRange
        ? { ...mark, sizes: { name: names.size!, values: mark.rows!.map((row) => sizeOf.get(row)!), range: sizeRange } }
        : mark,
    );
  }
  // A box over two columns would also select the rows that lack a size.
  const areColumns = isPlaced && !sizeRange;
  return chartFigure(chart, {
    title: `${names.measure} ${isPlaced ? 'against' : 'by'} ${names.along}`,
    captions: [
      sizeRange !== null &&
        `A point’s area shows ${names.size}, from ${rounded(sizeRange[0])} to ${rounded(sizeRange[1])}.`,
      !isPlaced && 'Each point is a row, moved a little within its group so that it can be seen.',
      ...cloudCaptions(clouds, names.series, areColumns),
    ],
    along: { ...alongAxis(chart, isPlaced), column: areColumns ? names.along : undefined },
    measure: { title: names.measure!, column: names.measure, scale: logMeasure ? 'log' : 'linear' },
    marksOf: (panel) => [...pointsOf(clouds[panel]), ...rulesOf(chart, options)],
    abreast: Math.max(2, slots.series.length),
  });
}

export const presentChart: Presenter<ChartOptions, GroupChart | RowChart> = (chart, options) =>
  chart.statistic === null
    ? { summary: summaryOfRows(chart), blocks: [figureOfRows(chart, options)] }
    : { summary: summaryOfGroups(chart), blocks: [figureOfGroups(chart, options), tableOf(chart)] };
