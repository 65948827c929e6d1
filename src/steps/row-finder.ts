import * as z from 'zod';
import { countOption } from '../core/options';
import { LIMITS } from '../core/limits';
import { fingerprintText, listFingerprint, rowFingerprints } from '../table/fingerprint';
import { indexOfRow, rowCountOf, type Table } from '../table/table';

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

/** Rows by their hashes, in an open-addressed table: a `Map` of millions of numbers would take far more memory. */
function hashIndexOf(hashes: Float64Array) {
  const slots = new Int32Array(1 << (33 - Math.clz32(hashes.length))).fill(-1);
  const mask = slots.length - 1;
  function slotOf(hash: number): number {
    let slot = hash & mask;
    while (slots[slot] >= 0 && hashes[slots[slot]] !== hash) slot = (slot + 1) & mask;
    return slot;
  }
  const hasCopy = new Uint8Array(hashes.length);
  for (let at = 0; at < hashes.length; at++) {
    const slot = slotOf(hashes[at]);
    if (slots[slot] < 0) slots[slot] = at;
    else hasCopy[at] = hasCopy[slots[slot]] = 1;
  }
  return {
    rowsWithCopies: hasCopy.reduce((sum, flag) => sum + flag, 0),
    /** The index of the one row with this hash, or -1 if there is none or several. */
    onlyRowWith(hash: number): number {
      const at = slots[slotOf(hash)];
      return at < 0 || hasCopy[at] ? -1 : at;
    },
  };
}

/** Takes the fingerprints of a table's rows, and finds in it the rows of fingerprints taken elsewhere. */
export class RowFinder {
  private readonly table: Table;
  private readonly hashes: Float64Array;
  private readonly starts = new Map<number, string>();
  private index?: ReturnType<typeof hashIndexOf>;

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
    const index = (this.index ??= hashIndexOf(this.hashes));
    if (index.rowsWithCopies > MOST_COPIES * this.hashes.length) return undefined;
    const indices = rows.flatMap((row) => indexOfRow(this.table, row) ?? []);
    const hashes = indices.map((at) => this.hashes[at]).filter((hash) => index.onlyRowWith(hash) >= 0);
    return hashes.length === rows.length ? hashes.map(fingerprintText).join(' ') : undefined;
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
    const index = (this.index ??= hashIndexOf(this.hashes));
    const indices = wanted.map((hash) => index.onlyRowWith(hash));
    return indices.includes(-1) ? undefined : indices.map((at) => this.table.rowNumbers[at]).sort((a, b) => a - b);
  }
}
