export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A lookup by user text that `constructor` and `toString` cannot fool. */
export const own = <Value>(record: Record<string, Value> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** An object for a result, keyed by user text. */
export const keyed = <Value>(keys: readonly string[], value: (key: string, index: number) => Value) =>
  Object.fromEntries(keys.map((key, index) => [key, value(key, index)]));
