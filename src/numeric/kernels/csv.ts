type Text = [bytes: number, length: number, separator: number, quote: number];
export type StripArguments = [
  bytes: number,
  bounds: number,
  firsts: number,
  rows: number,
  count: number,
  column: number,
];

/** The exports of `assembly/csv/`. */
export interface CsvKernels {
  countLineBreaks(bytes: number, length: number): number;
  tokenize(
    ...args: [...Text, mostRows: number, bounds: number, firsts: number, offsets: number, openQuote: number]
  ): number;
  endOfRows(...args: [...Text, stretches: number]): number;
  scanNumbers(...args: [...StripArguments, mark: number, codes: number, values: number, counts: number]): void;
  scanDates(...args: [...StripArguments, order: number, codes: number, values: number, counts: number]): void;
  fitRows(bounds: number, firsts: number, count: number, width: number, extents: number, fitting: number): number;
  countShortRows(firsts: number, rows: number, count: number, cells: number): number;
  listEntries(bytes: number, entries: number, count: number, list: number): number;
  internCells(...args: [...StripArguments, codes: number, entries: number, slots: number, bits: number]): number;
}
