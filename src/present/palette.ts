import type { Colour } from './figure';

/** The first eight levels' colours follow Okabe and Ito's palette, which the colour-blind can tell apart. */
export const LIGHT = {
  paper: '#ffffff',
  ink: '#1a2327',
  softInk: '#59666c',
  line: '#c3ccce',
  grid: '#edf0f1',
  accent: '#16898b',
  contrast: '#c8570b',
  muted: '#7b888e',
  faint: '#ccd4d6',
  levels: [
    '#0072b2',
    '#e69f00',
    '#009e73',
    '#cc79a7',
    '#56b4e9',
    '#d55e00',
    '#b8ab1a',
    '#4d4d4d',
    '#785ef0',
    '#8c564b',
    '#882255',
    '#99b8a0',
  ],
  sequential: ['#eef7f6', '#6db5b3', '#084c50'],
  shades: ['#f2c53d', '#35b779', '#31688e', '#440154'],
  diverging: ['#c8570b', '#f7f7f5', '#0d7377'],
};

export type Palette = typeof LIGHT;

export const colourOf = (palette: Palette, colour: Colour = 'accent') =>
  typeof colour === 'number' ? palette.levels[Math.abs(colour) % palette.levels.length] : palette[colour];

/** Colours for levels that one legend tells apart. Those numbered past the palette take what the others leave free. */
export function coloursAmong(codes: readonly number[]): (code: number) => number {
  const free = [...LIGHT.levels.keys()].filter((colour) => !codes.includes(colour));
  const late = codes.filter((code) => code >= LIGHT.levels.length);
  return (code) => free[late.indexOf(code)] ?? code;
}
