import { isRecord } from '../../../../core/records';

/** pyarrow's name for an index that has none. It outlives pandas' metadata when another program copies the table. */
const UNNAMED_INDEX = /^__index_level_\d+__$/;

function parsed(json = '{}'): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : {};
  } catch {
    // Python writes NaN, which is no JSON. The table is whole without these facts.
    return {};
  }
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** What pandas says of a file's columns. */
export function pandasFacts(json?: string) {
  const { columns, index_columns: index } = parsed(json);
  const namesOf = (test: (column: Record<string, unknown>) => boolean) =>
    new Set(listOf(columns).flatMap((column) => (isRecord(column) && test(column) ? [column.field_name] : [])));
  const categorical = namesOf((column) => column.pandas_type === 'categorical');
  const unnamed = namesOf((column) => column.name === null && listOf(index).includes(column.field_name));
  const types = new Map(
    listOf(columns)
      .filter(isRecord)
      .map((column) => [column.field_name, column.numpy_type]),
  );
  return {
    frequencyOf: (name: string) => /^period\[(.+)\]$/.exec(String(types.get(name)))?.[1],
    isCategorical: (name: string) => categorical.has(name),
    isUnnamedIndex: (name: string) => unnamed.has(name) || UNNAMED_INDEX.test(name),
  };
}
