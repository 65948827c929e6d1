import { toDigits } from '../../core/words';
import { exactly } from '../../present/format';
import type { Cell } from '../../table/column';
import { durationText } from '../../table/duration-text';
import './grid.css';
import { LongText } from './LongText';

/** A longer number was most likely computed, and would not fit. */
const LONGEST_NUMBER = 12;
const DIGITS = 7;

function NumberText({ value }: { value: number }) {
  const text = exactly(value);
  if (text.length <= LONGEST_NUMBER || Math.abs(value) >= 10 ** DIGITS) return text;
  return <span title={text}>{toDigits(value, DIGITS)}</span>;
}

/** A cell that has not arrived yet is blank. */
export function CellText({ cell, isDuration }: { cell?: Cell; isDuration?: boolean }) {
  if (cell === null) return <span className="grid-gap">missing</span>;
  if (isDuration && typeof cell === 'number')
    return <span title={`${exactly(cell)} seconds`}>{durationText(cell)}</span>;
  return typeof cell === 'number' ? <NumberText value={cell} /> : <LongText text={cell ?? ''} />;
}
