import { counted, listed, rounded } from '../../core/words';
import type { Recipe } from '../../recipe/recipe';

/** "2 steps and 1 analysis". */
export const partsOf = ({ steps, analyses }: Recipe) =>
  listed([...(steps.length ? [counted(steps.length, 'step')] : []), counted(analyses.length, 'analysis', 'analyses')]);

export const sizeOf = ({ size }: Blob) =>
  size < 1000 ? counted(size, 'byte') : size < 1e6 ? `${rounded(size / 1e3, 2)} kB` : `${rounded(size / 1e6, 2)} MB`;
