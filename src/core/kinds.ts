import * as z from 'zod';

/** The schema of one member of a registry: an object whose `kind` names it. */
export type KindSchema<Options, Input = unknown> = z.ZodType<Options, Input> & {
  shape: { kind: z.ZodLiteral<string> };
};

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
