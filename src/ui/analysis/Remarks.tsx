import { Lightbulb } from 'lucide-react';
import { paragraphsOf } from '../../core/words';
import type { Recipe } from '../../recipe/recipe';
import './remarks.css';

const TRY = 'Try:';

/** The user's words on an analysis. A paragraph that starts with "Try:" is set apart as an exercise. */
export function Remarks({ text }: { text: string }) {
  return (
    <div className="remarks">
      {paragraphsOf(text).map((paragraph, at) =>
        paragraph.startsWith(TRY) ? (
          <p key={at} className="remarks-try">
            <Lightbulb aria-hidden />
            <span>
              <strong>{TRY}</strong>
              {paragraph.slice(TRY.length)}
            </span>
          </p>
        ) : (
          <p key={at}>{paragraph}</p>
        ),
      )}
    </div>
  );
}

/** The recipe's own title and remarks, which stand above its first analysis. */
export function Introduction({ recipe: { title, remarks } }: { recipe: Recipe }) {
  if (!remarks?.trim()) return null;
  return (
    <section className="introduction" aria-label="Introduction">
      {title && <strong>{title}</strong>}
      {paragraphsOf(remarks).map((paragraph, at) => (
        <p key={at}>{paragraph}</p>
      ))}
    </section>
  );
}
