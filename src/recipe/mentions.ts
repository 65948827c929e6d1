import * as z from 'zod';
import { isInForce, unwrapped, type OptionMeta } from '../core/options';
import { isRecord, own } from '../core/records';
import type { StepOptions } from '../steps/registry';
import { renameInCode } from '../table/expression/syntax';

// Finds the columns that options mention from their schemas alone, so that a new kind needs no code here.

const BY_WIDGET: Partial<Record<NonNullable<OptionMeta['widget']>, OptionMeta['mentions']>> = {
  column: 'names',
  columns: 'names',
  curves: 'names',
  expression: 'code',
  formula: 'code',
  centres: 'keys',
  referenceLevels: 'keys',
};

export const mentionsOf = ({ mentions, widget }: OptionMeta) => mentions ?? (widget && BY_WIDGET[widget]);

/** The option in which a column is mentioned. */
export interface Site {
  meta: OptionMeta;
  /** The keys that lead to it. */
  path: readonly string[];
  /** Its siblings' values, or the types of columns, may leave it without effect. */
  isIdle: boolean;
}

export interface Visitor {
  /** The name to write in the place of this one. */
  column(name: string, site: Site): string;
  /** Visits the own steps at `path`, and gives the visitor for what comes after them. */
  steps?(steps: StepOptions[], path: readonly string[]): { steps: StepOptions[]; after: Visitor };
}

interface Position extends Site {
  visitor: Visitor;
  /** The step, analysis or learner that holds the option. */
  owner?: z.ZodObject;
}

type Values = Record<string, unknown>;

// Whatever is unchanged stays the same object, so that the page draws nothing again for it.

function mapItems(items: unknown[], map: (item: unknown) => unknown): unknown[] {
  const mapped = items.map(map);
  return mapped.every((item, at) => item === items[at]) ? items : mapped;
}

function mapEntries(record: Values, map: (key: string, value: unknown) => [string, unknown]): Values {
  const entries = Object.entries(record);
  const mapped = entries.map(([key, value]) => map(key, value));
  const isSame = mapped.every(([key, value], at) => key === entries[at][0] && value === entries[at][1]);
  return isSame ? record : Object.fromEntries(mapped);
}

/** A key may also name a formula's variable, as in `factor(cyl)`. */
function renameKey(key: string, rename: (name: string) => string): string {
  const renamed = rename(key);
  return renamed === key ? key.replace(/(?<=^factor\().*(?=\)$)/s, (name) => rename(name)) : renamed;
}

function visitMention(value: unknown, at: Position): unknown {
  if (Array.isArray(value)) return mapItems(value, (item) => visitMention(item, at));
  const rename = (name: string) => at.visitor.column(name, at);
  if (isRecord(value)) return mapEntries(value, (key, item) => [renameKey(key, rename), item]);
  if (typeof value !== 'string' || value === '') return value;
  return mentionsOf(at.meta) === 'code' ? renameInCode(value, rename) : rename(value);
}

/** The schemas of an object's options, or of those of the member of a union that it is. */
function objectSchemaOf(core: z.ZodType, values: Values): z.ZodObject | undefined {
  if (core instanceof z.ZodObject) return core;
  if (!(core instanceof z.ZodDiscriminatedUnion)) return undefined;
  return (core.options as z.ZodObject[]).find(({ shape }) => (shape.kind as z.ZodLiteral).value === values.kind);
}

const mayBeIdle = (meta: OptionMeta, siblings: Values) =>
  !isInForce(meta, siblings) || Boolean(meta.whenType ?? meta.target ?? meta.twoClasses);

/** Own steps run before the other options are read, and so do those of a model's one learner. */
function visitObject(schema: z.ZodObject, values: Values, at: Position): { values: Values; after: Visitor } {
  const fields = Object.entries(schema.shape as Record<string, z.ZodType>).map(([key, option]) => ({
    key,
    ...unwrapped(option),
  }));
  const owner = 'kind' in schema.shape ? schema : at.owner;
  const visited = new Map<string, unknown>();
  let { visitor } = at;
  const rank = ({ meta }: { meta: OptionMeta }) => ['learner', 'steps'].findIndex((widget) => widget === meta.widget);
  for (const { key, core, meta } of fields.sort((a, b) => rank(b) - rank(a))) {
    const value = values[key];
    const inner = { meta, path: [...at.path, key], isIdle: at.isIdle || mayBeIdle(meta, values), visitor, owner };
    const learner = meta.widget === 'learner' && isRecord(value) && objectSchemaOf(core, value);
    if (meta.widget === 'steps' && visitor.steps) {
      const { steps, after } = visitor.steps((value as StepOptions[] | undefined) ?? [], inner.path);
      visited.set(key, value && steps);
      visitor = after;
    } else if (learner) {
      const { values: changed, after } = visitObject(learner, value, inner);
      visited.set(key, changed);
      visitor = after;
    } else visited.set(key, visit(core, value, inner));
  }
  return { values: mapEntries(values, (key, value) => [key, visited.get(key) ?? value]), after: visitor };
}

function visitWrapped(schema: z.ZodType | undefined, value: unknown, at: Position): unknown {
  if (!schema) return value;
  const { core, meta } = unwrapped(schema);
  return visit(core, value, { ...at, meta });
}

function visit(core: z.ZodType, value: unknown, at: Position): unknown {
  if (mentionsOf(at.meta)) return visitMention(value, at);
  // A list of row numbers may be millions long.
  if (Array.isArray(value) && core instanceof z.ZodArray && typeof value[0] !== 'number')
    return mapItems(value, (item) => visitWrapped(core.element as z.ZodType, item, at));
  if (!isRecord(value)) return value;
  if (at.meta.widget === 'grid') {
    // A grid lists values of its learner's own options.
    const shape = at.owner?.shape as Record<string, z.ZodType> | undefined;
    return mapEntries(value, (key, tried) => [
      key,
      mapItems(tried as unknown[], (item) => visitWrapped(own(shape, key), item, at)),
    ]);
  }
  const entry = at.meta.entries as z.ZodType | undefined;
  if (entry)
    return mapEntries(value, (key, item) => [key, visitWrapped(entry, item, { ...at, path: [...at.path, key] })]);
  const schema = objectSchemaOf(core, value);
  return schema ? visitObject(schema, value, at).values : value;
}

/** The options with each column that they mention, at any depth, under the name that the visitor gives it. */
export const mapMentions = <Options>(schema: z.ZodType<Options>, options: Options, visitor: Visitor) =>
  visitWrapped(schema, options, { meta: {}, path: [], isIdle: false, visitor }) as Options;

/** The names that the options mention, those in own steps included. */
export function mentionedNames<Options>(schema: z.ZodType<Options>, options: Options): string[] {
  const names: string[] = [];
  mapMentions(schema, options, { column: (name) => (names.push(name), name) });
  return names;
}
