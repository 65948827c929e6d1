import { counted, whole } from '../../core/words';
import type { AnswerOf } from '../../engine/queries';
import type { Sketch } from '../../engine/queries/sketches';
import { LongText } from '../grid/LongText';
import { SketchView } from '../grid/Sketch';
import './steps.css';

const MOST_NAMED = 8;

type Change = AnswerOf<'lastChange'>;

function LevelBars({ sketch: { bars, levels = [], gaps } }: { sketch: Sketch }) {
  const tallest = Math.max(...bars, gaps);
  const bar = (name: string, count: number, isGap = false) => (
    <div key={`${isGap} ${name}`} data-gap={isGap || undefined}>
      <dt className="clipped" title={name}>
        <LongText text={name} />
      </dt>
      <dd>
        <span style={{ width: `${(70 * count) / tallest}%` }} /> {whole(count)}
      </dd>
    </div>
  );
  return (
    <dl className="level-bars">
      {levels.map((level, at) => bar(level, bars[at]))}
      {gaps > 0 && bar('missing', gaps, true)}
    </dl>
  );
}

function Side({ title, side: { sketches, more } }: { title: string; side: Change['before'] }) {
  return (
    <section aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      <ul className="plain-list">
        {sketches.map((sketch) => (
          <li key={sketch.name}>
            <span className="clipped" title={sketch.name}>
              <LongText text={sketch.name} />
            </span>
            {sketches.length === 1 && sketch.levels && sketch.levels.length <= MOST_NAMED ? (
              <LevelBars sketch={sketch} />
            ) : (
              <SketchView sketch={sketch} />
            )}
          </li>
        ))}
      </ul>
      {more > 0 && <p className="soft">And {counted(more, 'more column')}.</p>}
    </section>
  );
}

/** The columns that a step touched, before and after it. */
export function ChangeView({ change: { before, after }, isOutdated }: { change: Change; isOutdated: boolean }) {
  const [hasBefore, hasAfter] = [before, after].map(({ sketches }) => sketches.length > 0);
  if (!hasBefore && !hasAfter) return null;
  return (
    <div
      className={`stage-pad changes${isOutdated ? ' outdated' : ''}`}
      role="group"
      aria-label="Before and after"
      tabIndex={0}
    >
      {hasBefore && <Side title={hasAfter ? 'Before' : 'Removed'} side={before} />}
      {hasAfter && <Side title={hasBefore ? 'After' : 'Added'} side={after} />}
    </div>
  );
}
