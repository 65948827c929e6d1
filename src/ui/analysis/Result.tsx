import { memo, useMemo } from 'react';
import type { AnalysisOptions } from '../../analyses/registry';
import { presentSnapshot } from '../../present/live';
import type { Action, Presentation } from '../../present/presentation';
import { present } from '../../present/registry';
import type { Source } from '../../recipe/recipe';
import { Blocks } from '../blocks/Blocks';
import { SubjectContext } from '../blocks/subject';
import { Notes } from '../common/Notes';
import { applyAction } from '../state/edits';
import type { Finished, Glimpse } from '../state/runs';

interface Shown {
  presentation: Presentation;
  notes?: string[];
  source: Source;
  options: AnalysisOptions;
}

/** Top down: what it says, its notes, its pictures and tables. */
function Presented({ presentation: { summary, blocks }, notes, source, options }: Shown) {
  const subject = useMemo(
    () => ({
      source: { ...source, steps: [...source.steps, ...(options.steps ?? [])] },
      act: (action: Action) => applyAction(options.id, action),
    }),
    [source, options],
  );
  return (
    <SubjectContext value={subject}>
      {summary.length > 0 && <p className="lede">{summary.join(' ')}</p>}
      {notes && <Notes notes={notes} />}
      <div style={{ marginTop: 6 }}>
        <Blocks blocks={blocks} />
      </div>
    </SubjectContext>
  );
}

export const Result = memo(function Result({ finished: { result, source, options } }: { finished: Finished }) {
  const presentation = useMemo(() => present(result, options), [result, options]);
  return <Presented {...{ presentation, source, options }} notes={result.notes} />;
});

/** The latest snapshot of a run that is still going. */
export const Live = memo(function Live({ glimpse: { snapshot, source, options } }: { glimpse: Glimpse }) {
  return <Presented presentation={presentSnapshot(snapshot, options)} {...{ source, options }} />;
});
