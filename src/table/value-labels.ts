import type { Column } from './column';
import { mapLevels, PLAIN_NUMBER } from './levels';

/** A new file's column with the labels and codes that `like` had. It may hold either of them. */
export function labelledLike(column: Column, like: Column): Column {
  if (column.type !== 'category' || like.type !== 'category' || !like.codeOf) return column;
  const { codeOf } = like;
  const labelOf = new Map(Array.from(codeOf, ([label, code]) => [code, label]));
  const labelled = (level: string) =>
    (!codeOf.has(level) && PLAIN_NUMBER.test(level) ? labelOf.get(Number(level)) : undefined) ?? level;
  return { ...mapLevels(column, labelled), codeOf };
}
