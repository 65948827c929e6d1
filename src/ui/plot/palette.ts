import { useComputedColorScheme } from '@mantine/core';
import type { Colour } from '../../present/figure';

/** The first eight levels' colours follow Okabe and Ito's palette, which the colour-blind can tell apart. */
const LIGHT = {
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

export const usePalette = () =>
  useComputedColorScheme(undefined, { getInitialValueInEffect: false }) === 'dark' ? DARK : LIGHT;

export const colourOf = (palette: Palette, colour: Colour = 'accent') =>
  typeof colour === 'number' ? palette.levels[Math.abs(colour) % palette.levels.length] : palette[colour];

export const faded = (hex: string, opacity: number) =>
  `rgba(${[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join()},${opacity})`;

export const colourScale = (colours: readonly string[]) =>
  colours.map((colour, at): [number, string] => [at / (colours.length - 1), colour]);
