import * as z from 'zod';
import { isRecord } from './records';

// zod would otherwise build its parsers with `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

export type ColumnType = 'number' | 'category' | 'date';

/** What a form needs to know about an option, beyond its type, default and bounds. */
export interface OptionMeta {
  title?: string;
  /** Another title, for while the named sibling option is true. */
  titleIf?: Record<string, string>;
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
  /** Shown only while each named sibling option is given, or for false, left out. */
  whenGiven?: Record<string, boolean>;
  /** Shown only while each named sibling option holds a column of one of the listed types. */
  whenType?: Record<string, readonly ColumnType[]>;
  /** Shown only while one of the named sibling options lists a column of dates. */
  whenAnyDate?: readonly string[];
  /** Shown only for a model whose target is of this type. With the other type it has no effect. */
  target?: 'number' | 'category';
  /** Shown only for a model whose target has just two classes. */
  twoClasses?: boolean;
  /** The schema of each value of an object that is keyed by the user's text. */
  entries?: unknown;
  /**
   * How the option refers to columns, so that it follows when one is renamed: by name, in the code of an expression
   * or a formula, or by an object's keys. An `output` names the column that a step writes, which need not exist yet.
   * The widgets for columns imply it.
   */
  mentions?: 'names' | 'code' | 'keys' | 'output';
  /** A control other than the one that the option's type implies. Level controls follow the sibling `column` or `columns`. */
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
    | 'futureInputs'
    | 'grid'
    | 'items'
    | 'joinColumns'
    | 'joinKeys'
    | 'layers'
    | 'learner'
    | 'learners'
    | 'level'
    | 'levelMap'
    | 'levelOrder'
    | 'levelSet'
    | 'member'
    | 'members'
    | 'metric'
    | 'nestedColumns'
    | 'order'
    | 'referenceLevels'
    | 'slider'
    | 'sortKeys'
    | 'steps'
    | 'summaries'
    | 'table'
    | 'tables'
    | 'testFrom'
    | 'tune'
    | 'validation'
    | 'voteWeights';
}

declare module 'zod' {
  interface GlobalMeta extends OptionMeta {}
}

function innerOf(schema: z.ZodType): z.ZodType | undefined {
  if (schema instanceof z.ZodPipe) return schema.in as z.ZodType;
  const wrappers = [z.ZodOptional, z.ZodDefault, z.ZodPrefault, z.ZodNullable, z.ZodLazy];
  return wrappers.some((wrapper) => schema instanceof wrapper)
    ? (schema as z.ZodOptional<z.ZodType>).unwrap()
    : undefined;
}

/** A schema without its wrappers, and the metadata of all of them. */
export function unwrapped(schema: z.ZodType): { core: z.ZodType; meta: OptionMeta } {
  let core = schema;
  let meta: OptionMeta = { ...schema.meta() };
  for (let inner = innerOf(core); inner; inner = innerOf(core)) {
    core = inner;
    meta = { ...core.meta(), ...meta };
  }
  return { core, meta };
}

/** Whether the values of an option's siblings meet its `when` and `whenGiven`. */
export const isInForce = ({ when = {}, whenGiven = {} }: OptionMeta, siblings: Record<string, unknown>) =>
  Object.entries(when).every(([key, allowed]) => allowed.includes(siblings[key])) &&
  Object.entries(whenGiven).every(([key, isGiven]) => isGiven === (siblings[key] !== undefined));

export const columnOption = (title: string, accepts?: readonly ColumnType[], meta?: OptionMeta) =>
  z.string().meta({ title, widget: 'column', accepts, ...meta });

export const columnsOption = (title: string, accepts?: readonly ColumnType[], meta?: OptionMeta) =>
  z.array(z.string()).meta({ title, widget: 'columns', accepts, ...meta });

/** One of the keys of `labels`. */
export const choiceOption = <Key extends string>(title: string, labels: Record<Key, string>, meta?: OptionMeta) =>
  z.enum(Object.keys(labels) as [Key, ...Key[]]).meta({ title, labels, ...meta });

/** A level's name. One such as 1 may be written as a number. */
export const levelName = z.union([z.string(), z.number().transform(String)]);

export const countOption = (least: number, most = 1_000_000) => z.int().min(least).max(most);

export const seedOption = z
  .int()
  .min(0)
  .max(2 ** 32 - 1)
  .default(1)
  .meta({ title: 'Seed', description: 'The same seed gives the same result.', advanced: true });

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
