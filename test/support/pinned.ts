import { createHash } from 'node:crypto';
import { isRecord } from '../../src/core/records';

const WIDTH = 100;

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

function withoutTimings(key, value) {
  if (key === 'seconds') return undefined;
  return ArrayBuffer.isView(value) ? Array.from(value) : value;
}

/** A value in full if it is short, or else its start and a hash of the whole. */
function brief(value) {
  const text = JSON.stringify(value, withoutTimings);
  if (text.length <= WIDTH) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 8);
  return `${text.slice(0, WIDTH / 2)}… ${isList(value) ? `${value.length} items ` : ''}#${hash}`;
}

/** A line for each field of plain data, down to `depth`. A list of records gets a line for each of their fields. */
export function fieldLines(value, path, depth) {
  if (value === undefined || path.endsWith('.seconds')) return [];
  const text = brief(value);
  if (depth === 0 || !text.includes('…')) return [`${path} = ${text}`];
  if (Array.isArray(value) && value.every(isRecord)) {
    const keys = [...new Set(value.flatMap(Object.keys))];
    return keys.map((key) => `${path}[].${key} = ${brief(value.map((item) => item[key]))}`);
  }
  if (isList(value) || !isRecord(value)) return [`${path} = ${text}`];
  return Object.keys(value)
    .sort()
    .flatMap((key) => fieldLines(value[key], `${path}.${key}`, depth - 1));
}
