import type { ResultOf } from '../../analyses/analysis';
import type { Film, watch } from '../../analyses/watch';
import type { Algorithm, WatchOptions } from '../../analyses/watch/options';
import type { Position } from '../../analyses/watch/stage';
import type { Region } from '../../analyses/watch/training';
import { counted, percent } from '../../core/words';
import { GREY, type Dots, type Patch, type Scene, type Segment, type Show } from './scene';

export type View = ResultOf<typeof watch>['view'];

export type Director<Watched extends Algorithm> = (film: Film<Watched>, view: View, options: WatchOptions) => Show;

export const pointCountOf = ({ rowNumbers }: View) => rowNumbers.length;

export const placeOf = ({ x, y }: View, point: number): Position => [x.values[point], y.values[point]];

export function dotsOf(view: View, colours?: ArrayLike<number>, more?: Partial<Dots>): Dots {
  return {
    x: view.x.values,
    y: view.y.values,
    colours: colours ?? new Int8Array(pointCountOf(view)).fill(GREY),
    ...more,
  };
}

export const classDots = (view: View, more?: Partial<Dots>) =>
  dotsOf(
    view,
    view.classes?.codes.map((code) => view.classes!.colours[code] ?? GREY),
    more,
  );

/** A region is as strong as its class's lead over a guess. */
export function patchesOf({ classes }: View, regions: readonly Region[]): Patch[] {
  const guess = 1 / classes!.levels.length;
  return regions.map(({ x, y, code, share }) => ({
    x,
    y,
    colour: classes!.colours[code],
    strength: (share - guess) / (1 - guess),
  }));
}

export const segmentAt = (axis: 'x' | 'y', at: number, along: readonly number[]) =>
  along.map((end) => (axis === 'x' ? [at, end] : [end, at])) as Segment;

/** Where regions of different classes meet. */
function bordersOf(regions: readonly Region[]): Segment[] {
  return (['x', 'y'] as const).flatMap((axis) => {
    const other = axis === 'x' ? 'y' : 'x';
    const starting = new Map<number, Region[]>();
    for (const region of regions)
      if (!starting.get(region[axis][0])?.push(region)) starting.set(region[axis][0], [region]);
    return regions.flatMap((region) =>
      (starting.get(region[axis][1]) ?? []).flatMap((next) => {
        const shared = [Math.max(region[other][0], next[other][0]), Math.min(region[other][1], next[other][1])];
        return next.code !== region.code && shared[0] < shared[1] ? [segmentAt(axis, region[axis][1], shared)] : [];
      }),
    );
  });
}

export const regionsIn = (view: View, regions: readonly Region[]): Pick<Scene, 'patches' | 'lines'> => ({
  patches: patchesOf(view, regions),
  lines: bordersOf(regions),
});

/** "12 of the 240 points wrong (5.0%)". */
export const wrongText = (wrong: number, count: number) =>
  wrong === 0 ? 'every point right' : `${wrong} of the ${counted(count, 'point')} wrong (${percent(wrong / count)})`;

/** The points at which two lists differ. */
export const changesBetween = (before: Int32Array, after: Int32Array) =>
  [...after.keys()].filter((point) => before[point] !== after[point]);
