import { own } from '../core/records';

// A name passes through others while it is typed: through nothing, or through that of another column. So each
// further edit of one text is made afresh on the recipe as it was before the first.

type Branch = Record<string, unknown>;

const isBranch = (value: unknown): value is Branch => typeof value === 'object' && value !== null;
const lengthOf = (value: unknown) => (Array.isArray(value) ? value.length : undefined);
const isText = (value: unknown) => value === undefined || typeof value === 'string';

interface Difference {
  path: string[];
  old: unknown;
  now: unknown;
}

function differences(old: unknown, now: unknown, path: string[] = []): Difference[] {
  if (old === now) return [];
  if (!isBranch(old) || !isBranch(now) || lengthOf(old) !== lengthOf(now)) return [{ path, old, now }];
  const keys = new Set([...Object.keys(old), ...Object.keys(now)]);
  return [...keys].flatMap((key) => differences(own(old, key), own(now, key), [...path, key]));
}

function withValueAt(value: unknown, path: readonly string[], leaf: unknown): unknown {
  if (path.length === 0) return leaf;
  const [key, ...rest] = path;
  const inner = withValueAt(isBranch(value) ? own(value, key) : undefined, rest, leaf);
  if (Array.isArray(value)) return value.with(Number(key), inner);
  const branch = { ...(value as Branch), [key]: inner };
  if (inner === undefined) delete branch[key];
  return branch;
}

/** Wraps `complete`, which adds to an edit what follows from it, so that a run of edits to one text counts as one. */
export function acrossRetyping<Document>(complete: (old: Document, now: Document) => Document) {
  let run: { place: string; start: Document; latest: Document } | undefined;
  return (old: Document, now: Document): Document => {
    const [changed, ...others] = differences(old, now);
    if (!changed || others.length > 0 || !isText(changed.old) || !isText(changed.now)) return complete(old, now);
    const place = JSON.stringify(changed.path);
    const start = run?.latest === old && run.place === place ? run.start : old;
    run = {
      place,
      start,
      latest: complete(start, start === old ? now : (withValueAt(start, changed.path, changed.now) as Document)),
    };
    return run.latest;
  };
}
