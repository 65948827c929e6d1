import { luminance, useComputedColorScheme } from '@mantine/core';
import { createContext, useContext, useMemo } from 'react';
import { colourOf, LIGHT, type OwnColours, type Palette } from '../../present/palette';

export { colourOf, type Palette };

const DARK: Palette = {
  paper: '#171c20',
  ink: '#e4e8ea',
  softInk: '#9ba6ad',
  line: '#49545b',
  grid: '#232a2f',
  accent: '#45b5b1',
  contrast: '#f59a52',
  muted: '#8b979e',
  faint: '#424c53',
  levels: [
    '#3d9be0',
    '#e69f00',
    '#1fb98c',
    '#d98cb7',
    '#9ad4f5',
    '#ee7733',
    '#e5d84a',
    '#bbbbbb',
    '#9c88ff',
    '#b98274',
    '#c2568c',
    '#99b8a0',
  ],
  sequential: ['#1b2a2d', '#1c5c5f', '#1f8b8c'],
  shades: ['#6a4c9c', '#3b8bbd', '#35b779', '#fde725'],
  diverging: ['#b8560f', '#22282c', '#178586'],
};

/** The user's colours in the block that is being drawn. */
export const OwnColoursContext = createContext<OwnColours | undefined>(undefined);

export function usePalette(): Palette {
  const themed = useComputedColorScheme(undefined, { getInitialValueInEffect: false }) === 'dark' ? DARK : LIGHT;
  const own = useContext(OwnColoursContext);
  return useMemo(() => (own ? { ...themed, own } : themed), [themed, own]);
}

export const faded = (hex: string, opacity: number) =>
  `rgba(${[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join()},${opacity})`;

/** Black or white, whichever reads better on a colour. */
export const inkOn = (hex: string) => (luminance(hex) > 0.18 ? '#000' : '#fff');

export const colourScale = (colours: readonly string[]) =>
  colours.map((colour, at): [number, string] => [at / (colours.length - 1), colour]);
