import type { Space } from '../../../clusters/space';
import { Problem } from '../../../core/problem';
import type { Placement } from '../../../maps/place';
import { indicesWhere, takeNumbers } from '../../../numeric/indices';
import { aligned } from '../../../steps/attach';
import type { Attachment } from '../../attachment';
import { axisColumns, coordinatesOf } from '../columns';
import { fitMap, openMapItems, startMap } from './fit';
import type { MdsOptions } from './options';

/** A map of columns can place any row. A map of a matrix knows its own rows alone. */
type Learned = { space: Space; placement: Placement } | { rowNumbers: Int32Array; axes: Float64Array[] };

export const mdsAttachment: Attachment<MdsOptions, Learned> = {
  outputs: { coordinates: { into: 'MDS', several: true } },
  fitOf: () => ({ kind: 'mds' }),
  inputs: ({ columns }) => columns ?? [],
  async learn(training, options, work) {
    if (options.input === 'rankings')
      throw new Problem(
        'A map of rankings places the ranked columns, not the rows. Save its table of coordinates instead.',
      );
    const [opening, starting, fitting] = work.split([1, 3, 6]);
    const { distances, space, rows } = await openMapItems(training, options, opening);
    const { axes, placement } = await fitMap(distances, await startMap(distances, options, starting), options, fitting);
    if (space && placement) return { space, placement };
    const items = indicesWhere(rows.length, (item) => rows[item] >= 0);
    return {
      rowNumbers: items.map((item) => training.rowNumbers[rows[item]]),
      axes: axes.map((axis) => takeNumbers(axis, items)),
    };
  },
  async apply(learned, table, { into, options: { flip } }, work) {
    if ('space' in learned)
      return axisColumns(await coordinatesOf(learned.space, learned.placement, table, work), into, flip);
    return aligned(
      { rowNumbers: learned.rowNumbers, columns: axisColumns(learned.axes, into, flip) },
      table.rowNumbers,
    );
  },
};
