import { evenlySpaced } from '../../../numeric/density';
import { loess } from '../../../numeric/loess';
import { straightLine } from '../../../numeric/straight-line';
import { extent, orNull } from '../../../numeric/summary';

const CURVE_POINTS = 81;

export interface LineSettings {
  line: boolean;
  /** Of loess, if it is wanted. */
  span?: number;
  /** From the scales on which the lines are fitted back to the columns' units. */
  undo: ((value: number) => number)[];
}

/** The straight line and the loess curve of one series, from all of its points. */
export function fitsOf([x, y]: Float64Array[], { line, span, undo: [undoX, undoY] }: LineSettings) {
  const places = evenlySpaced(...extent(x), CURVE_POINTS);
  const straight = straightLine(x, y);
  const curveOf = (heights: number[]) => heights.map((height) => orNull(undoY(height)));
  const shifted = (margins: number) =>
    line && straight ? curveOf(places.map((at) => straight.heightAt(at) + margins * straight.marginAt(at))) : null;
  return {
    rows: x.length,
    line: straight?.statistics ?? null,
    curves: {
      x: places.map(undoX),
      line: shifted(0),
      low: shifted(-1),
      high: shifted(1),
      loess: span === undefined ? null : curveOf(loess(x, y, span, places)),
    },
  };
}
