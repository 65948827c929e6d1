import { defineTask } from '../../../core/work';
import { partition } from '../../../numeric/groups';
import { indicesWhere, takeCodes, takeNumbers } from '../../../numeric/indices';
import { log } from '../../../numeric/portable';
import { murmurMix } from '../../../numeric/random';
import { correlation, extent, mean, orNull } from '../../../numeric/summary';
import { MOST_POINTS, pick } from '../../../numeric/thin';
import { numberColumn, type CategoryColumn, type Column, type NumberColumn } from '../../../table/column';
import { cloudOf, colouringOf, type Colouring } from '../../cloud';
import { rowsToPlot } from '../scatter/plane';
import { axisCut, MOST_PANELS } from './cells';
import { groupCut } from './cuts';
import type { Plan } from './plan';

/** Of the distance between two categories, the part that their points are spread over. */
const STRIP = 0.7;

/** A category as places on an axis: its points are jittered, in a strip for each colour. */
function stripsOf(plan: Plan, category: CategoryColumn, rows: Int32Array, colouring: Colouring, values: Float64Array) {
  const cut = axisCut(plan, category, rows, { marks: 1, isLog: false, values });
  const strips = plan.series === category ? 1 : Math.max(1, colouring.groups.length);
  const places = new Float64Array(category.codes.length).fill(NaN);
  for (let i = 0; i < rows.length; i++) {
    if (cut.members[i] === cut.slots.length) continue;
    const jitter = 0.15 + (0.7 * (murmurMix(~rows[i]) >>> 0)) / 2 ** 32;
    places[rows[i]] = cut.members[i] + STRIP * (((colouring.members[i] % strips) + jitter) / strips - 0.5);
  }
  return { cut, column: numberColumn(category.name, places) };
}

/** A chart with a point for each row. */
export const scatterRows = defineTask(
  'chart/points',
  function* (plan: Plan & { along: Column; measure: NumberColumn }) {
    const { along, measure, size, logAlong, logMeasure } = plan;
    const { rows, notes } = rowsToPlot(
      [
        ...(along.type === 'category' ? [] : [{ column: along, isLog: logAlong }]),
        { column: measure, isLog: logMeasure },
      ],
      size ? [along, size] : [along],
    );
    const values = takeNumbers(measure.values, rows);
    const colouring = colouringOf(plan.series, rows);
    const panels = groupCut(plan.panels, rows, MOST_PANELS);
    const { cut, column } =
      along.type === 'category' ? stripsOf(plan, along, rows, colouring, values) : { cut: undefined, column: along };
    const places = takeNumbers(column.values, rows);
    const coordinates = [logAlong ? places.map(log) : places, logMeasure ? values.map(log) : values];
    yield 0.5;

    const clouds = partition(panels.members, panels.slots.length).map((all) => {
      const part = cut?.notes.length
        ? takeCodes(
            all,
            indicesWhere(all.length, (i) => !Number.isNaN(places[all[i]])),
          )
        : all;
      const own = {
        rows: takeCodes(rows, part),
        coordinates: coordinates.map((axis) => takeNumbers(axis, part)),
        members: takeCodes(colouring.members, part),
      };
      const cloud = cloudOf([column, measure], own, colouring, MOST_POINTS / panels.slots.length);
      return { cloud, sizes: size ? pick(size.values, cloud.indices) : null };
    });
    return {
      rows: rows.length,
      mean: orNull(mean(values)),
      range: extent(values),
      correlation: cut ? null : orNull(correlation(coordinates[0], coordinates[1])),
      binned: panels.isBinned ? [plan.panels!.name] : [],
      notes: [...notes, ...(cut?.notes ?? []), ...colouring.notes, ...panels.notes],
      slots: { along: cut?.slots ?? [], series: colouring.groups, panel: panels.slots },
      sizeRange: size ? extent(takeNumbers(size.values, rows)) : null,
      clouds,
    };
  },
);
