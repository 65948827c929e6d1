import { counted, percent, quoted, rounded } from '../../core/words';
import type { AnswerOf } from '../../engine/queries';

type Outputs = AnswerOf<'whatIf'>['outputs'];

const MOST_CLASSES = 4;
const TITLES = new Map([
  ['prediction', 'Prediction'],
  ['lower', '95% of rows like it: from'],
  ['upper', 'to'],
]);

/** What is predicted for one row. Of many classes, only the likeliest are shown. */
export function Answer({ outputs }: { outputs: Outputs }) {
  const all = outputs.map(({ name, cell }) => ({ name, cell, level: /^probability\[(.*)\]$/s.exec(name)?.[1] }));
  const chances = all.filter(({ level }) => level !== undefined);
  const unlikely = new Set(chances.toSorted((a, b) => Number(b.cell) - Number(a.cell)).slice(MOST_CLASSES));
  const rest = [...unlikely].reduce((sum, { cell }) => sum + Number(cell), 0);
  return (
    <dl className="stats">
      {all
        .filter((output) => !unlikely.has(output))
        .map(({ name, cell, level }) => (
          <div key={name}>
            <dt>{level === undefined ? (TITLES.get(name) ?? name) : `Probability of ${quoted(level)}`}</dt>
            <dd>
              {typeof cell === 'number' ? (level === undefined ? rounded(cell) : percent(cell)) : (cell ?? 'none')}
            </dd>
          </div>
        ))}
      {rest > 0 && (
        <div>
          <dt>{counted(unlikely.size, 'other class', 'other classes')}</dt>
          <dd>{percent(rest)}</dd>
        </div>
      )}
    </dl>
  );
}
