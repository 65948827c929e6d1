import * as z from 'zod';

// zod would otherwise build its parsers with `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

export type ColumnType = 'number' | 'category' | 'date';

/** What a form needs to know about an option, beyond its type, default and bounds. */
export interface OptionMeta {
  title?: string;
  /** One sentence on what the option does. */
  description?: string;
  /** Folded away under "More options". */
  advanced?: boolean;
  /** Part of the recipe, but not of the form. */
  hidden?: boolean;
  /** What an option that is left out means, shown in its empty field. */
  placeholder?: string;
  /** What the page writes for a new one, where leaving the option out would serve a user badly. */
  initial?: unknown;
  /** Labels for an enum's values. */
  labels?: Record<string, string>;
  /** The column types that a column picker offers. */
  accepts?: readonly ColumnType[];
  /** Shown only while each named sibling option has one of the listed values. */
  when?: Record<string, readonly unknown[]>;
  /** Shown only while each named sibling option holds a column of one of the listed types. */
  whenType?: Record<string, readonly ColumnType[]>;
  /** Shown only for a model whose target is of this type. With the other type it has no effect. */
  target?: 'number' | 'category';
  /** Shown only for a model whose target has just two classes. */
  twoClasses?: boolean;
  /** The schema of each value of an object that is keyed by the user's text. */
  entries?: unknown;
  /** A control other than the one that the option's type implies. Level controls follow the sibling `column`. */
  widget?:
    | 'analysis'
    | 'analysisOutput'
    | 'classWeights'
    | 'centres'
    | 'clusterNames'
    | 'column'
    | 'columns'
    | 'curves'
    | 'expression'
    | 'formula'
    | 'grid'
    | 'layers'
    | 'learner'
    | 'learners'
    | 'level'
    | 'levelMap'
    | 'levelOrder'
    | 'member'
    | 'members'
    | 'metric'
    | 'referenceLevels'
    | 'slider'
    | 'steps'
    | 'targetLevel'
    | 'testFrom'
    | 'tune'
    | 'validation'
    | 'voteWeights';
}

declare module 'zod' {
  interface GlobalMeta extends OptionMeta {}
}

export const columnOption = (title: string, accepts?: readonly ColumnType[], meta?: OptionMeta) =>
  z.string().meta({ title, widget: 'column', accepts, ...meta });

export const columnsOption = (title: string, accepts?: readonly ColumnType[], meta?: OptionMeta) =>
  z.array(z.string()).meta({ title, widget: 'columns', accepts, ...meta });

/** One of the keys of `labels`. */
export const choiceOption = <Key extends string>(title: string, labels: Record<Key, string>, meta?: OptionMeta) =>
  z.enum(Object.keys(labels) as [Key, ...Key[]]).meta({ title, labels, ...meta });

/** A level's name. One such as 1 may be written as a number. */
export const levelName = z.union([z.string(), z.number().transform(String)]);

export const seedOption = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)
  .default(1)
  .meta({ title: 'Seed', description: 'The same seed gives the same result.', advanced: true });

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An object keyed by the user's own text. `z.record` would lose a key named `__proto__`. Read it with `own`. */
export const keyedByText = <Value extends z.ZodType>(value: Value) =>
  z
    .custom<Record<string, z.input<Value>>>(isRecord, 'expected an object')
    .meta({ entries: value })
    .transform((record, context) => {
      const entries = Object.entries(record).map(([key, item]) => {
        const parsed = value.safeParse(item, { reportInput: true });
        for (const issue of parsed.error?.issues ?? []) context.addIssue({ ...issue, path: [key, ...issue.path] });
        return [key, parsed.data];
      });
      return Object.fromEntries(entries) as Record<string, z.output<Value>>;
    });

/** A lookup by user text that `constructor` and `toString` cannot fool. */
export const own = <Value>(record: Record<string, Value> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** An object for a result, keyed by user text. */
export const keyed = <Value>(keys: readonly string[], value: (key: string, index: number) => Value) =>
  Object.fromEntries(keys.map((key, index) => [key, value(key, index)]));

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

export const countOption = (least: number, most = 1_000_000) => z.int().min(least).max(most);
