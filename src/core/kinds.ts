import * as z from 'zod';

/** The schema of one member of a registry: an object whose `kind` names it. */
export type KindSchema<Options, Input = unknown> = z.ZodType<Options, Input> & {
  shape: { kind: z.ZodLiteral<string> };
};

/** The members of a union that are of these kinds. */
export type OfKind<Union extends { kind: string }, Kind extends Union['kind']> = Extract<Union, { kind: Kind }>;

/** The member of a registry whose options are of this kind. */
export type DefinitionOf<Definitions extends readonly unknown[], Kind> = Extract<
  Definitions[number],
  { options: { _output: { kind: Kind } } }
>;

/** Stands in a map by kind for an entry that cannot be written, so that the map can be total. */
export interface Unsupported {
  /** A sentence for the user: why not, or what to do instead. */
  reason: string;
}

export const unsupported = (reason: string): Unsupported => ({ reason });

export const isUnsupported = (entry: object): entry is Unsupported => 'reason' in entry;

export const kindOf = (definition: { options: KindSchema<unknown> }) => definition.options.shape.kind.value;
export const titleOf = (definition: { options: KindSchema<unknown> }) => definition.options.meta()?.title ?? '';

/** The schema that accepts any member of a registry, with the options that all of its members share. */
export function oneOfKinds<Definition extends { options: KindSchema<unknown> }, Common extends z.ZodRawShape>(
  definitions: readonly Definition[],
  common: Common,
) {
  const schemas = definitions.map(({ options }) =>
    (options as unknown as z.ZodObject).safeExtend(common as never).meta(options.meta() ?? {}),
  );
  return z.discriminatedUnion('kind', schemas as unknown as [z.ZodObject]) as unknown as z.ZodType<
    z.output<Definition['options']> & z.output<z.ZodObject<Common>>,
    z.input<Definition['options']> & z.input<z.ZodObject<Common>>
  >;
}

/** The member of a registry that a parsed recipe names. */
export function memberOf<Definition extends { options: KindSchema<unknown> }>(
  definitions: readonly Definition[],
  kind: string,
): Definition {
  const definition = definitions.find((candidate) => kindOf(candidate) === kind);
  if (!definition) throw new Error(`nothing is registered as ${kind}`);
  return definition;
}
