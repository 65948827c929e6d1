import * as z from 'zod';

export const MOST_DEPTH = 1000;

export const countOption = (least: number, most = 1_000_000) => z.int().min(least).max(most);

export const depthOption = (usual: number) =>
  countOption(1, MOST_DEPTH)
    .default(usual)
    .meta({ title: 'Greatest depth', description: 'The most splits between the root and a leaf.' });
