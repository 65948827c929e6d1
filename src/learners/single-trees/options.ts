import { countOption } from '../../core/options';

export const MOST_DEPTH = 1000;

export const depthOption = (usual: number) =>
  countOption(1, MOST_DEPTH)
    .default(usual)
    .meta({ title: 'Greatest depth', description: 'The most splits between the root and a leaf.' });
