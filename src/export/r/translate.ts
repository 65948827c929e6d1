import type { z } from 'zod';
import { isUnsupported, type KindSchema, type OfKind, type Unsupported } from '../../core/kinds';
import { listed } from '../../core/words';
import { comment, type Code } from './code';

/** How each of a registry's kinds is written in R. */
export type Translations<Options extends { kind: string }, Setting, Output = Code> = {
  [Kind in Options['kind']]: ((options: OfKind<Options, Kind>, setting: Setting) => Output) | Unsupported;
};

/** Options that the script follows elsewhere, or that change only what Assay shows. */
const NOT_MISSED = new Set([
  'kind',
  'id',
  'steps',
  'tune',
  'classWeights',
  'resample',
  'calibrate',
  'positive',
  'seed',
  'was',
  'fingerprint',
  'names',
  'namedRows',
]);

/**
 * The translation of a kind, unless it is unsupported, and a comment on each option that was set but that the translation never
 * read. So an option that is added later cannot go missing from a script in silence.
 */
export function translate<Options extends { kind: string }, Setting, Output>(
  translations: Translations<Options, Setting, Output>,
  definition: { options: KindSchema<unknown> },
  options: Options,
  setting: Setting,
) {
  const kind: Options['kind'] = options.kind;
  const translation = translations[kind] as ((options: Options, setting: Setting) => Output) | Unsupported;
  if (isUnsupported(translation)) return translation;
  const read = new Set<string | symbol>(NOT_MISSED);
  const watched = new Proxy(options, { get: (target, key) => read.add(key) && Reflect.get(target, key) });
  const output = translation(watched, setting);
  const missed = () => {
    const names = Object.entries(definition.options.shape as Record<string, z.ZodType>).flatMap(([key, schema]) => {
      const value = JSON.stringify(Reflect.get(options, key));
      return read.has(key) || value === JSON.stringify(schema.safeParse(undefined).data) ? [] : `${key} = ${value}`;
    });
    return names.length > 0 && comment(`This R has no equal of Assay's ${listed(names, 20)}.`);
  };
  return { output, missed };
}
