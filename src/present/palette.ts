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

/** The user's colours, in place of the palette's. */
export type OwnColours = Partial<Record<Colour, string>>;

export type Palette = typeof LIGHT & { own?: OwnColours };

/** For paper, whatever the theme. */
export const lightWith = (own?: OwnColours): Palette => ({ ...LIGHT, own });

/** For later levels, on either paper. Each is the colour that lies farthest in Oklab from all before it. */
const LATER = `#007000 #9038a8 #888000 #40e080 #f8a8f8 #58a808 #c02818 #8070b8 #f8a088 #685888 #c060d0 #00d8c8
  #f05870 #507050 #5850c0 #e080f0 #009018 #006878 #b82060 #b0a8f8 #2080f0 #d0c078 #9898c0 #90a060
  #a8d020 #00a8b0 #70c058 #c08800 #a86000 #c8a070 #786000 #985080 #b85858 #907858 #f8b0c8 #b048a8
  #3888b8 #f08088 #38d0f8 #f868a8 #9858d0 #f8b838 #00c0c8 #a080d0 #587800 #0868d8 #008858 #98d098`.split(/\s+/);

const COLOUR_COUNT = LIGHT.levels.length + LATER.length;

export function colourOf(palette: Palette, colour: Colour = 'accent'): string {
  const own = palette.own?.[colour];
  if (own) return own;
  if (typeof colour !== 'number') return palette[colour];
  const place = Math.abs(colour) % COLOUR_COUNT;
  return palette.levels[place] ?? LATER[place - palette.levels.length];
}

/** Colours for levels that one legend tells apart. Those numbered past the palette take what the others leave free. */
export function coloursAmong(codes: readonly number[]): (code: number) => number {
  const free = [...Array(COLOUR_COUNT).keys()].filter((colour) => !codes.includes(colour));
  const late = codes.filter((code) => code >= COLOUR_COUNT);
  return (code) => free[late.indexOf(code)] ?? code;
}
