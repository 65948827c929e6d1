import * as z from 'zod';
import { unwrapped, type OptionMeta } from '../../core/options';
import type { ColumnOutline } from '../../engine/queries/outline';

export type Values = Record<string, unknown>;

/** An option's schema as a form reads it. */
export interface Field {
  /** Without its wrappers. */
  core: z.ZodType;
  meta: OptionMeta;
  /** It may be left out, and then has no value at all. */
  isOptional: boolean;
  /** It must be given. */
  isRequired: boolean;
}

export function fieldOf(schema: z.ZodType): Field {
  const { core, meta } = unwrapped(schema);
  const absent = schema.safeParse(undefined);
  return { core, meta, isOptional: absent.success && absent.data === undefined, isRequired: !absent.success };
}

export const fieldsOf = (schema: z.ZodType) =>
  Object.entries((schema as z.ZodObject).shape as Record<string, z.ZodType>)
    .filter(([key]) => key !== 'kind')
    .map(([key, option]) => ({ key, ...fieldOf(option) }));

/** The members of a union of kinds. */
export const variantsOf = (union: z.ZodType) =>
  ((union as z.ZodUnion).options as z.ZodObject[]).map((schema) => ({
    kind: (schema.shape.kind as z.ZodLiteral<string>).value,
    title: schema.meta()?.title ?? '',
    description: schema.meta()?.description,
    schema,
  }));

export const variantFor = (union: z.ZodType, kind: unknown) =>
  variantsOf(union).find((variant) => variant.kind === kind)!;

export const accepted = (columns: readonly ColumnOutline[], { accepts }: OptionMeta) =>
  columns.filter(({ type }) => !accepts || accepts.includes(type));

/** The least that a new object of this kind must say. Its column options start at `focus`, if that suits them. */
export function firstValues(
  variant: { kind: string; schema: z.ZodType },
  columns: readonly ColumnOutline[],
  focus?: string,
): Values {
  const values: Values = { kind: variant.kind };
  for (const { key, core, meta, isRequired } of fieldsOf(variant.schema)) {
    const offered = accepted(columns, meta).map(({ name }) => name);
    const focused = offered.filter((name) => name === focus);
    if (meta.widget === 'columns' && (isRequired || focused.length)) values[key] = focused;
    else if (meta.initial !== undefined) values[key] = meta.initial;
    else if (!isRequired) continue;
    else if (meta.widget === 'column')
      values[key] =
        focused[0] ??
        columns.find(({ type, seemsFlag }) => type === meta.accepts?.[0] && !seemsFlag)?.name ??
        offered[0] ??
        '';
    else if (core instanceof z.ZodDiscriminatedUnion) values[key] = firstValues(variantsOf(core)[0], columns);
    else if (core instanceof z.ZodEnum) values[key] = core.options[0];
    else
      values[key] =
        core instanceof z.ZodArray ? [] : core instanceof z.ZodCustom || core instanceof z.ZodObject ? {} : '';
  }
  return values;
}
