import * as z from 'zod';
import { countOption } from '../core/options';
import { LIMITS } from '../core/limits';
import { countBelow } from '../numeric/indices';
import { fingerprintText, listFingerprint, rowFingerprints } from '../table/fingerprint';
import { indexOfRow, rowCountOf, type Table } from '../table/table';
import { allTied, breakTies } from './groups';

/** What a step's row numbers stood for when they were chosen. */
export const fingerprintOption = z
  .strictObject({
    rowCount: countOption(0, LIMITS.rows),
    /** Of all the rows, in their order. */
    table: z.string(),
    /** Of each chosen row, with spaces between. Only where their cells tell them from all others. */
    rows: z.string().optional(),
  })
  .optional()
  .meta({
    title: 'Fingerprint',
    description: 'The page writes it, to know the rows again in other data. Without it the numbers apply to any data.',
    hidden: true,
  });

export type Fingerprint = NonNullable<z.output<typeof fingerprintOption>>;

/** More rows than this get no fingerprints of their own, to keep the recipe small. */
const MOST_FOLLOWED = 1000;
/** Where more of a table's rows are copies, rows are alike by chance, and a like row elsewhere may be another's. */
const MOST_COPIES = 0.02;

/** Takes the fingerprints of a table's rows, and finds in it the rows of fingerprints taken elsewhere. */
export class RowFinder {
  private readonly table: Table;
  private readonly hashes: Float64Array;
  private readonly starts = new Map<number, string>();
  private twins?: Int32Array;

  constructor(table: Table) {
    this.table = table;
    this.hashes = rowFingerprints(table.columns, rowCountOf(table));
  }

  /** The fingerprint of the first `count` rows, with their numbers. */
  private startOf(count: number): string {
    if (!this.starts.has(count)) {
      const parts = [this.hashes, this.table.rowNumbers].map((all) => listFingerprint(all.subarray(0, count)));
      this.starts.set(count, fingerprintText(listFingerprint(parts)));
    }
    return this.starts.get(count)!;
  }

  fingerprintOf(rows: readonly number[]): Fingerprint {
    const rowCount = this.hashes.length;
    return { rowCount, table: this.startOf(rowCount), rows: this.ownFingerprints(rows) };
  }

  private ownFingerprints(rows: readonly number[]): string | undefined {
    if (rows.length > MOST_FOLLOWED) return undefined;
    const twins = (this.twins ??= breakTies(allTied(this.hashes.length), this.hashes).rows);
    if (twins.length > MOST_COPIES * this.hashes.length) return undefined;
    const indices = rows.flatMap((row) => indexOfRow(this.table, row) ?? []);
    const isDistinct = indices.length === rows.length && indices.every((at) => twins[countBelow(twins, at)] !== at);
    return isDistinct ? indices.map((at) => fingerprintText(this.hashes[at])).join(' ') : undefined;
  }

  /** Whether the rows still have their numbers: this is the same table, with at most more rows at its end. */
  isInPlace(rows: readonly number[], { rowCount, table }: Fingerprint): boolean {
    if (rowCount > this.hashes.length || this.startOf(rowCount) !== table) return false;
    const firstNew = this.table.rowNumbers.at(rowCount) ?? Infinity;
    return rows.every((row) => row < firstNew);
  }

  /** The numbers that the rows have here, or nothing unless each is here exactly once. */
  find(rows: readonly number[], fingerprint: Fingerprint): readonly number[] | undefined {
    if (this.isInPlace(rows, fingerprint)) return rows;
    const wanted = fingerprint.rows?.split(' ').map((text) => parseInt(text, 36)) ?? [];
    if (wanted.length !== rows.length) return undefined;
    const found = new Map(wanted.map((hash) => [hash, [] as number[]]));
    for (let at = 0; at < this.hashes.length; at++) found.get(this.hashes[at])?.push(this.table.rowNumbers[at]);
    const places = [...found.values()];
    return places.every(({ length }) => length === 1) ? places.flat().sort((a, b) => a - b) : undefined;
  }
}
