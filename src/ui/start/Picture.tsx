import type { Colour } from '../../present/figure';
import { colourOf, usePalette } from '../plot/palette';
import pictures from './pictures.json';

interface Drawing {
  /** Every mark is a stroke with round ends: a dot has no length, and a bar is a wide line. */
  strokes: { path: string; width: number; colour: Colour; opacity?: number }[];
  labels: { x: number; y: number; text: string; anchor: 'start' | 'middle' | 'end' }[];
}

/** A sketch of one of a study's results, as `build/samples/pictures.js` drew it. */
export function Picture({ id }: { id: string }) {
  const palette = usePalette();
  const { strokes, labels } = (pictures as Record<string, Drawing>)[id];
  return (
    <svg className="study-picture" viewBox="0 0 300 130" aria-hidden>
      {strokes.map(({ path, width, colour, opacity }, at) => (
        <path key={at} d={path} stroke={colourOf(palette, colour)} strokeWidth={width} opacity={opacity} />
      ))}
      {labels.map(({ x, y, text, anchor }, at) => (
        <text key={at} x={x} y={y} textAnchor={anchor}>
          {text}
        </text>
      ))}
    </svg>
  );
}
