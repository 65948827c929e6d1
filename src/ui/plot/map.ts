import { extent } from '../../numeric/summary';
import type { Panel, PointsMark } from '../../present/figure';
import { FONT } from '../theme';
import type { Caption } from './cloud';
import { dotsAlong, placeLabels, type Area, type Label, type Spot } from './labels';
import type { TraceContext } from './mark';
import { colourOf } from './palette';
import type { Ranges } from './panels';
import { escaped, shortenerOf } from './text';

// What maps need beyond other plots: one scale on both axes, and names beside their points.

const LONGEST_NAME = 150;
const NAME_SIZE = 11;

const pointsIn = (panel: Panel) => panel.marks.filter((mark) => mark.type === 'points');

export const hasNamedPoints = (panel: Panel) => pointsIn(panel).some(({ named }) => named);

/** The panel with ranges that fill `area` at one scale, with room for names at the edges. */
export function atOneScale(panel: Panel, { width, height }: Area, zoomed?: Ranges): Panel {
  const drawn = panel.marks.filter((mark) => mark.type === 'points' || mark.type === 'line');
  const [x, y] = (['x', 'y'] as const).map((side) => extent(drawn.flatMap((mark) => mark[side] as number[])));
  const [marginX, marginY] = hasNamedPoints(panel) ? [Math.min(110, width / 6), 56] : [24, 24];
  const unitsAPixel = Math.max((x[1] - x[0]) / (width - marginX), (y[1] - y[0]) / (height - marginY)) || 1;
  const around = ([low, high]: number[], pixels: number): [number, number] => [
    (low + high - pixels * unitsAPixel) / 2,
    (low + high + pixels * unitsAPixel) / 2,
  ];
  return {
    ...panel,
    x: { ...panel.x, range: zoomed?.xaxis ?? around(x, width) },
    y: { ...panel.y, range: zoomed?.yaxis ?? around(y, height) },
  };
}

let pen: OffscreenCanvasRenderingContext2D | undefined;

function widthOf(text: string): number {
  pen ??= new OffscreenCanvas(1, 1).getContext('2d')!;
  pen.font = `550 ${NAME_SIZE}px ${FONT}`;
  return pen.measureText(text).width + 4;
}

/** Lays out all of a panel's names at once, and gives the traces that write any one mark's. */
export function nameWriter(panel: Panel, captions: Caption[], area: Area) {
  const [across, up] = [panel.x.range!, panel.y.range!];
  const [unitX, unitY] = [(across[1] - across[0]) / area.width, (up[1] - up[0]) / area.height];
  const inPixels = (x: number, y: number): Spot => ({ x: (x - across[0]) / unitX, y: (y - up[0]) / unitY });
  const spotsOf = (mark: PointsMark) => mark.x.map((x, i) => inPixels(x, mark.y[i] as number));
  const origin = inPixels(0, 0);
  const marks = pointsIn(panel);
  const namesOf = (mark: PointsMark) => (mark.named ? (mark.tags ?? mark.labels!) : []);
  const shorten = shortenerOf(marks.flatMap(namesOf), LONGEST_NAME);
  const textsOf = (mark: PointsMark) => namesOf(mark).map(shorten);
  const labels = marks.flatMap((mark) => {
    const spots = spotsOf(mark);
    return textsOf(mark).map((text, i): Label => {
      const [x, y] = [spots[i].x - origin.x, spots[i].y - origin.y];
      const length = Math.hypot(x, y) || 1;
      return { ...spots[i], width: widthOf(text), toward: mark.arrows ? { x: x / length, y: y / length } : undefined };
    });
  });
  const dots = marks.flatMap((mark) => spotsOf(mark).flatMap((spot) => (mark.arrows ? dotsAlong(origin, spot) : spot)));
  const captionDots = captions.flatMap(({ text, ...place }) => {
    const { x, y } = inPixels(place.x, place.y);
    return dotsAlong({ x: x - widthOf(text) / 2, y }, { x: x + widthOf(text) / 2, y });
  });
  const places = placeLabels(labels, [...dots, ...captionDots], area);
  const written = new Map(marks.map((mark) => [mark, places.splice(0, textsOf(mark).length)]));

  return (mark: PointsMark, { palette, highlight }: TraceContext) => {
    const own = written.get(mark)!;
    const xOf = (spot?: Spot) => (spot ? across[0] + spot.x * unitX : null);
    const yOf = (spot?: Spot) => (spot ? up[0] + spot.y * unitY : null);
    const isFaint = (i: number) => highlight && mark.rows && !highlight.hasRow(mark.rows[i]);
    const ink = mark.arrows && mark.colour ? colourOf(palette, mark.colour) : palette.ink;
    const leaders = {
      mode: 'lines',
      x: own.flatMap((box, i) => (box?.leader ? [mark.x[i], xOf(box.leader), null] : [])),
      y: own.flatMap((box, i) => (box?.leader ? [mark.y[i], yOf(box.leader), null] : [])),
      line: { color: palette.muted, width: 0.6 },
    };
    const names = {
      mode: 'text',
      x: own.map(xOf),
      y: own.map(yOf),
      text: textsOf(mark).map(escaped),
      textfont: {
        size: NAME_SIZE,
        weight: mark.arrows ? 650 : 400,
        style: mark.arrows ? 'italic' : 'normal',
        color: own.map((_, i) => (isFaint(i) ? palette.muted : ink)),
        shadow: `0 0 2px ${palette.paper}, `.repeat(3).slice(0, -2),
      },
      selectedpoints: null,
    };
    return [leaders, names].map((trace) => ({ ...trace, hoverinfo: 'skip', showlegend: false }));
  };
}
