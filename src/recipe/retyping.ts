// A name passes through others while it is typed: through nothing, or through that of another column. So each
// further edit of one text is made afresh on the recipe as it was before the first.

type Branch = Record<string, unknown>;

const isBranch = (value: unknown): value is Branch => typeof value === 'object' && value !== null;
const isText = (value: unknown) => value === undefined || typeof value === 'string';

interface Difference {
  path: string[];
  old: unknown;
  now: unknown;
}

function differences(old: unknown, now: unknown, path: string[] = []): Difference[] {
  if (old === now) return [];
  if (!isBranch(old) || !isBranch(now)) return [{ path, old, now }];
  const keys = new Set([...Object.keys(old), ...Object.keys(now)]);
  return [...keys].flatMap((key) => differences(old[key], now[key], [...path, key]));
}

function withValueAt(value: unknown, path: readonly string[], leaf: unknown): unknown {
  if (path.length === 0) return leaf;
  const [key, ...rest] = path;
  const inner = withValueAt(isBranch(value) ? value[key] : undefined, rest, leaf);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...(value as Branch), [key]: inner };
}

/** Wraps `complete`, which adds to an edit what follows from it, so that a run of edits to one text counts as one. */
export function acrossRetyping<Document>(complete: (old: Document, now: Document) => Document) {
  let run: { place: string; start: Document; latest: Document } | undefined;
  return (old: Document, now: Document): Document => {
    const [changed, ...others] = differences(old, now);
    if (!changed) return old;
    if (others.length > 0 || !isText(changed.old) || !isText(changed.now)) return complete(old, now);
    const place = JSON.stringify(changed.path);
    const start = run?.latest === old && run.place === place ? run.start : old;
    run = { place, start, latest: complete(start, withValueAt(start, changed.path, changed.now) as Document) };
    return run.latest;
  };
}
