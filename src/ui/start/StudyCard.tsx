import { Picture } from './Picture';
import { openStudy } from './samples';
import type { Study } from './studies';

/** The whole card opens the study's first part. */
export function StudyCard({ study: { id, title, question, credit, parts } }: { study: Study }) {
  return (
    <li className="study">
      <Picture id={id} />
      <h3>
        <button type="button" className="plain-button" onClick={() => void openStudy(parts[0].recipe)}>
          {title}
        </button>
      </h3>
      <p>{question}</p>
      {parts.length > 1 && (
        <div className="study-parts cluster">
          {parts.map((part) => (
            <button
              key={part.recipe}
              type="button"
              className="plain-button"
              onClick={() => void openStudy(part.recipe)}
            >
              {part.title}
            </button>
          ))}
        </div>
      )}
      <p className="study-credit soft">{credit}</p>
    </li>
  );
}
