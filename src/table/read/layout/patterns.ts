/** A row that has these texts in these columns. There is at least one. */
export type RowPattern = readonly (readonly [column: number, text: string])[];

/** Tells the rows that fit any of the patterns, at the cost of a look-up for each column that one of them starts with. */
export function matcherOf(patterns: readonly RowPattern[], textAt: (row: number, column: number) => string) {
  const starting = new Map<number, Map<string, RowPattern[]>>();
  for (const pattern of patterns) {
    const [[column, text]] = pattern;
    const byText = starting.get(column) ?? new Map<string, RowPattern[]>();
    starting.set(column, byText.set(text, [...(byText.get(text) ?? []), pattern]));
  }
  const starts = [...starting];
  return (row: number) =>
    starts.some(([first, byText]) =>
      byText
        .get(textAt(row, first))
        ?.some((pattern) => pattern.every(([column, text]) => textAt(row, column) === text)),
    );
}
