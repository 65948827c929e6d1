import type { Column } from './column';
import { mapLevels, PLAIN_NUMBER } from './levels';

/** The labels that a column gives to these codes. A text that is a label itself is taken for no code. */
export function labelsFor(codes: readonly string[], column: Column): string[] {
  const codeOf = column.type === 'category' ? column.codeOf : undefined;
  if (!codeOf) return [];
  const numbers = new Set(codes.filter((code) => PLAIN_NUMBER.test(code) && !codeOf.has(code)).map(Number));
  return [...codeOf].filter(([, code]) => numbers.has(code)).map(([label]) => label);
}

/** A new file's column with the labels and codes that `like` had. It may hold either of them. */
export function labelledLike(column: Column, like: Column): Column {
  if (column.type !== 'category' || like.type !== 'category' || !like.codeOf) return column;
  const { codeOf } = like;
  const labelOf = new Map(Array.from(codeOf, ([label, code]) => [code, label]));
  const labelled = (level: string) =>
    (!codeOf.has(level) && PLAIN_NUMBER.test(level) ? labelOf.get(Number(level)) : undefined) ?? level;
  return { ...mapLevels(column, labelled), codeOf };
}
