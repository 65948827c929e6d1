import { startOfDay } from '../../../../calendar';
import type { DeclaredTable } from '../../../declared';

import { headRows } from '../../../source';
import { ByteCursor, faultsOf, dataViewOf } from '../cursor';
import { Decoding } from '../decoding';
import { declaredTable, type PackageFile } from '../table';
import { TextCodes } from '../texts';
import {
  finishNumbers,
  finishTexts,
  roomForCodes,
  roomForNumbers,
  type Clock,
  type FinishedVariable,
} from '../variable';
import { declaredEncoding, spssVariablesOf, systemMissing, type SpssVariable } from './dictionary';
import { LONGEST_SEGMENT, readRecords, SLOT, type ValueLabel } from './records';
import { SpssRows } from './rows';

/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS, all in seconds from the same day. */
const DATE_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
/** TIME, DTIME and MTIME. */
const DURATION_FORMATS = [21, 25, 40];
const EPOCH = startOfDay(1582, 10, 14);

function clockOf(format: number): Clock | undefined {
  if (DATE_FORMATS.includes(format)) return { toTime: (seconds) => EPOCH + 1000 * seconds };
  return DURATION_FORMATS.includes(format) ? { perSecond: 1 } : undefined;
}

interface Context {
  rowCount: number;
  rowBytes: number;
  isLittleEndian: boolean;
  /** The system-missing value. */
  missing: number;
  decoding: Decoding;
  labelsOf(entry: SpssVariable): [value: Uint8Array, label: string][];
}

/** Gathers one variable from the blocks of rows. */
interface Gatherer {
  take(block: Uint8Array, firstRow: number): void;
  finish(): FinishedVariable;
}

const headOf = ({ name, label }: SpssVariable, decoding: Decoding) => ({
  name,
  description: label ? decoding.text(label) : '',
});

function numberGatherer(entry: SpssVariable, context: Context): Gatherer {
  const { rowCount, rowBytes, isLittleEndian, missing, decoding } = context;
  const numberIn = (bytes: Uint8Array) => dataViewOf(bytes).getFloat64(0, isLittleEndian);
  const labels = new Map(context.labelsOf(entry).map(([value, label]) => [numberIn(value), label]));
  const values = roomForNumbers(rowCount, labels);
  const codes = entry.missing.map(numberIn);
  const [low, high] = entry.hasMissingRange ? codes.splice(0, 2) : [Infinity, -Infinity];
  // ReadStat writes NaN for an end that is open.
  const isMissing = (value: number) => codes.includes(value) || !(value < low || value > high);
  return {
    take(block, firstRow) {
      const view = dataViewOf(block);
      for (let at = SLOT * entry.slot, row = firstRow; at < block.length; at += rowBytes, row++) {
        const value = view.getFloat64(at, isLittleEndian);
        values[row] = value === missing ? NaN : value;
      }
    },
    finish: () =>
      finishNumbers({
        ...headOf(entry, decoding),
        values,
        labels,
        isMissing: entry.missing.length ? isMissing : undefined,
        clock: clockOf(entry.format),
      }),
  };
}

function textGatherer(entry: SpssVariable, context: Context): Gatherer {
  const { rowCount, rowBytes, decoding } = context;
  const { width, segments } = entry;
  const codes = roomForCodes(rowCount);
  const index = new TextCodes(entry.name, decoding);
  const joined = new Uint8Array(segments.length > 1 ? LONGEST_SEGMENT * segments.length : 0);
  function codeAt(block: Uint8Array, rowStart: number) {
    if (segments.length === 1) return index.codeOf(block, rowStart + SLOT * entry.slot, width);
    segments.forEach((segment, at) => {
      const start = rowStart + SLOT * segment.slot;
      joined.set(block.subarray(start, start + segment.width), LONGEST_SEGMENT * at);
    });
    return index.codeOf(joined, 0, width);
  }
  return {
    take(block, firstRow) {
      for (let at = 0, row = firstRow; at < block.length; at += rowBytes, row++) codes[row] = codeAt(block, at);
    },
    finish() {
      const labels = new Map(context.labelsOf(entry).map(([value, label]) => [decoding.text(value), label]));
      const missing = entry.missing.map((value) => decoding.text(value));
      const isMissing = (text: string) => missing.includes(text);
      return finishTexts({ ...headOf(entry, decoding), codes, texts: index.texts, labels, isMissing });
    },
  };
}

/** Decodes a list of labels once, however many variables share it. */
function labelDecoder(decoding: Decoding): Context['labelsOf'] {
  const decoded = new Map<ValueLabel[], [Uint8Array, string][]>();
  return ({ valueLabels }) => {
    if (!decoded.has(valueLabels)) {
      const pairs = valueLabels.map(({ value, label }): [Uint8Array, string] => [value, decoding.text(label)]);
      decoded.set(valueLabels, pairs);
    }
    return decoded.get(valueLabels)!;
  };
}

/** Reads a sav or zsav file. */
export async function load({ name, bytes, encoding, isPreview }: PackageFile): Promise<DeclaredTable> {
  const file = new ByteCursor(bytes, faultsOf('SPSS', name));
  const records = readRecords(file);
  const decoding = new Decoding(declaredEncoding(records), encoding);
  const entries = spssVariablesOf(file, records, decoding);
  if (entries.length === 0) return declaredTable('spss', [], decoding);
  const rows = new SpssRows(file, records, name);
  const context = {
    rowCount: await rows.count(entries.length, isPreview ? headRows(entries.length) : Infinity),
    rowBytes: rows.rowBytes,
    isLittleEndian: file.isLittleEndian,
    missing: systemMissing(records),
    decoding,
    labelsOf: labelDecoder(decoding),
  };
  const gatherers = entries.map((entry) => (entry.width ? textGatherer : numberGatherer)(entry, context));
  await rows.read(context.rowCount, (block, firstRow) => gatherers.forEach((each) => each.take(block, firstRow)));
  const finished = gatherers.map((each) => each.finish());
  return declaredTable('spss', finished, decoding, entries.find(({ slot }) => slot === records.weight?.slot)?.name);
}
