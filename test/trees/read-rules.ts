// Follows copied rules as a reader would, from their text alone. It shares no code with the trees.

const tokensOf = (line) => line.match(/"(?:[^"\\]|\\.)*"|[^\s,"]+/g);
const textOf = (token) => (token.startsWith('"') ? JSON.parse(token) : token);
const numberOf = (cell) =>
  typeof cell === 'string' && /^\d{4}-\d\d-/.test(cell)
    ? Date.parse(`${cell}${cell.includes('T') ? 'Z' : ''}`)
    : Number(cell);
const COMPARE = { '<': (a, b) => a < b, '≤': (a, b) => a <= b, '>': (a, b) => a > b, '≥': (a, b) => a >= b };

function holds(text, row) {
  if (text === 'true') return true;
  const filled = /^\((.*) or (?:("(?:[^"\\]|\\.)*"|\S+) )?was missing\)$/.exec(text);
  const [name, ...rest] = tokensOf(filled?.[1] ?? text);
  const cell = row[textOf(name)];
  if (filled && row[textOf(filled[2] ?? name)] === null) return true;
  if (cell === null) return false;
  if (rest[0] === 'is') return rest.slice(1).some((token) => token !== 'or' && textOf(token) === cell);
  const ends = rest.join(' ').split(' and ');
  return ends.map((end) => end.split(' ')).every(([sign, limit]) => COMPARE[sign](numberOf(cell), numberOf(limit)));
}

const allHold = (conditions, row) =>
  conditions.split(/ AND (?=(?:[^"]*"[^"]*")*[^"]*$)/).every((text) => holds(text, row));

/** Gives, for a row, the number or class, its probabilities, and how many of the plain rules it met. */
export function readRules(text) {
  const parts = new Map(text.split('\n\n').map((part) => [part.split('\n')[0], part.split('\n').slice(1)]));
  const rules = [...parts].filter(([name]) => name.startsWith('RULE'));
  const [, positive, cutoff, negative] =
    /predicts (.+) where P.* cut-off of ([\d.]+), and otherwise (.+)\.$/m.exec(text) ?? [];

  function outcomeOf([, then]) {
    const chances = Array.from(then.matchAll(/P\((.+?)\) = ([\d.e-]+)/g), ([, name, chance]) => [
      textOf(name),
      Number(chance),
    ]);
    const value = textOf(tokensOf(then)[3]);
    return { value: chances.length ? value : Number(value), chances: Object.fromEntries(chances) };
  }

  function follow(name, row) {
    const lines = parts.get(name);
    if (name.startsWith('RULE')) return outcomeOf(lines);
    for (const line of lines.slice(0, -1)) {
      const [, condition, next] = /^IF (.*) THEN (\w+ \d+)$/.exec(line);
      if (holds(condition, row)) return follow(next, row);
    }
    const terms = lines.at(-1).slice('ELSE '.length).split(' + ');
    if (terms.length === 1) return follow(terms[0], row);
    const chances: Record<string, number> = {};
    for (const [share, next] of terms.map((term) => term.split(' × ')))
      for (const [level, chance] of Object.entries<number>(follow(next, row).chances))
        chances[level] = (chances[level] ?? 0) + Number(share) * chance;
    const [[likeliest]] = Object.entries(chances).sort((a, b) => b[1] - a[1]);
    return {
      value: positive ? textOf(chances[textOf(positive)] > Number(cutoff) ? positive : negative) : likeliest,
      chances,
    };
  }

  return (row) => {
    const met = rules.filter(([, [condition]]) => allHold(condition.slice('IF '.length), row));
    return { met: met.length, ...(met.length ? outcomeOf(met[0][1]) : follow(/^ELSE (.*)$/m.exec(text)![1], row)) };
  };
}
