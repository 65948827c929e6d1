import { pairCount } from '../../../clusters/distances';
import { spaceColumnsOf } from '../../../clusters/space';
import { flipped } from '../../../maps/axes';
import { componentsCost } from '../../../maps/pca';
import { sequence, takeCodes } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { orNull } from '../../../numeric/summary';
import { rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { suggestLabel } from '../../choose';
import { suggestMeasure } from '../../cluster/suggest';
import { rankColumns, recogniseMatrix } from '../../matrix/recognise';
import { isListed, perRow } from '../../per-row';
import { draw, ENOUGH_VARIANCE, identify } from '../drawing';
import { mdsAttachment } from './attach';
import { MOST_MAP_POINTS, PAIR_COST } from './fit';
import { mdsOptions, METHOD_LABELS } from './options';
import { studyMap } from './study';

/** The table of points names this many, those that fit worst. */
const MOST_NAMED = 500;

export const mds = defineAnalysis({
  options: mdsOptions,
  group: 'Map',
  keywords: 'MDS perceptual',
  describe: ({ method, input }) => `${METHOD_LABELS[method]} map${input === 'columns' ? '' : ` of ${input}`}`,
  suggest(table, focus) {
    const input = recogniseMatrix(table);
    if (input) return { kind: 'mds' as const, input, columns: rankColumns(table)?.map(({ name }) => name) };
    return { kind: 'mds' as const, ...suggestMeasure(table, 'A map', focus), label: suggestLabel(table) };
  },
  async cost(options, { prepared }) {
    const { method, input, distance, dimensions } = options;
    const table = await prepared();
    const [rows, width] = [
      rowCountOf(table),
      (input === 'columns' ? spaceColumnsOf(table, options) : table.columns).length,
    ];
    const pairs = pairCount(Math.min(MOST_MAP_POINTS[method], input === 'rankings' ? width : rows));
    const perTerm = distance === 'minkowski' ? 120 : distance === 'gower' ? 6 : 1;
    const measuring = input === 'columns' ? width * perTerm : input === 'rankings' ? 2 * rows : 60;
    const projecting = input === 'columns' && method === 'classical' ? componentsCost(rows, width) : 0;
    return projecting + pairs * (measuring + PAIR_COST[method] * Math.ceil(dimensions / 2));
  },
  async run(options, { prepared, work, cached, steps, viewed }) {
    const table = await prepared();
    const { colour, label, flip, ...settings } = options;
    const [fitting, drawing] = work.split([20, 1]);
    const study = await cached(['mds', steps, settings], fitting, (own) => studyMap(table, settings, own));
    const { items, map, byDimension } = study;
    const { measured, shares } = map;
    const axes = flipped(map.axes, flip);
    const style = { label, colour: options.input === 'rankings' ? undefined : colour };
    const { notes: colourNotes, ...picture } = await draw(table, items, axes.slice(0, 3), style, drawing);

    const { nameOf, rowOf } = identify(table, items, label);
    const pointOf = (item: number) => axes.map((axis) => axis[item]);
    const places = items.names ? sequence(items.names.length) : items.rows;
    const listed = items.names ? { rowNumbers: places } : table;
    const lists = isListed(listed.rowNumbers.length, viewed);
    const worst = ascendingOrder(shares.map((share) => -share || 0)).subarray(0, MOST_NAMED);
    return {
      rows: items.rows.length,
      labels: items.names ?? null,
      eigenvalues: byDimension.slice(0, options.dimensions).map(({ eigenvalue }) => eigenvalue),
      explainedShare: byDimension[options.dimensions - 1].explainedShare,
      negativeShare: study.negativeShare,
      stress: map.stress,
      iterations: map.refined?.iterations ?? null,
      byDimension,
      enough: byDimension.find(({ explainedShare }) => explainedShare >= ENOUGH_VARIANCE)?.dimensions ?? null,
      points: lists ? perRow(listed, places, pointOf) : null,
      stressShares: lists ? perRow(listed, takeCodes(places, measured), (at) => orNull(shares[at])) : null,
      notes: [...study.notes, ...colourNotes],
      view: {
        ...picture,
        comparedPoints: study.comparedPoints,
        judgedPoints: measured.length,
        worst: Array.from(worst, (at) => ({
          name: nameOf(measured[at]),
          row: rowOf(measured[at]),
          point: pointOf(measured[at]),
          share: orNull(shares[at]),
        })),
        shepard: map.shepard.map(({ first, second, ...pair }) => ({
          name: `${nameOf(measured[first])} – ${nameOf(measured[second])}`,
          ...pair,
        })),
      },
    };
  },
  attachment: mdsAttachment,
});
