import * as z from 'zod';
import { keyedByText } from '../../core/options';
import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { quoted } from '../../core/words';
import type { Points } from '../distances';
import type { Space } from '../space';

export const centresOption = (most: number) =>
  z
    .array(keyedByText(z.number().min(-1e140).max(1e140)))
    .max(most)
    .optional()
    .meta({
      title: 'Starting centres',
      description: 'One for each cluster, in the columns’ own units.',
      widget: 'centres',
      advanced: true,
    });

export function givenCentres({ axes, metric }: Space, centers: Record<string, number>[]): Points {
  const coordinates = axes.map(({ name, centre, scale }) =>
    Float64Array.from(centers, (given, c) => {
      const value = own(given, name);
      if (value === undefined)
        throw new Problem(`Starting centre ${c + 1} has no value for ${quoted(name)}. Give it one.`);
      return (value - centre) / scale;
    }),
  );
  return { count: centers.length, coordinates, metric };
}
