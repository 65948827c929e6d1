import { ChevronRight } from 'lucide-react';
import type { AnalysisOptions } from '../../analyses/registry';
import type { Guide } from '../../core/guide';
import { adviceOf, topicsOf } from '../../present/guide';
import './guide.css';
import { Maths, Prose } from './Maths';

function GuideText({ guide }: { guide: Guide }) {
  const { does, formula, where, sources } = guide;
  return (
    <div className="stack guide-text">
      <p>
        <Prose text={does} />
      </p>
      {formula && (
        <figure className="guide-formula">
          {formula.map((line) => (
            <Maths key={line} tex={line} isLine />
          ))}
          {where && (
            <figcaption className="soft">
              <Prose text={where} />
            </figcaption>
          )}
        </figure>
      )}
      <dl className="stack">
        {adviceOf(guide).map(({ label, text }) => (
          <div key={label}>
            <dt className="eyebrow">{label}</dt>
            <dd>
              <Prose text={text} />
            </dd>
          </div>
        ))}
        {sources && (
          <div>
            <dt className="eyebrow">{sources.length > 1 ? 'Sources' : 'Source'}</dt>
            {sources.map((source) => (
              <dd key={source} className="guide-source soft">
                {source}
              </dd>
            ))}
          </div>
        )}
      </dl>
    </div>
  );
}

export default function Topics({ options }: { options: AnalysisOptions }) {
  return topicsOf(options).map(({ title, guide }, at) => (
    <details key={title} className="guide" open={at === 0}>
      <summary>
        <ChevronRight aria-hidden />
        {title}
      </summary>
      <GuideText guide={guide} />
    </details>
  ));
}
