import { memo, useMemo } from 'react';
import type { Action } from '../../present/presentation';
import { present } from '../../present/registry';
import { Blocks } from '../blocks/Blocks';
import { SubjectContext } from '../blocks/subject';
import { Notes } from '../common/Notes';
import { applyAction } from '../state/edits';
import { seenBy, type Finished } from '../state/runs';

/** A result, top down: what it says, its notes, its pictures and tables. */
export const Result = memo(function Result({ finished }: { finished: Finished }) {
  const { summary, blocks } = useMemo(() => present(finished.result, finished.options), [finished]);
  const subject = useMemo(() => {
    const { source, options } = finished;
    return {
      source: seenBy(options, source),
      act: (action: Action) => applyAction(options.id, action),
    };
  }, [finished]);
  return (
    <SubjectContext value={subject}>
      <p className="lede">{summary.join(' ')}</p>
      <Notes notes={finished.result.notes} />
      <div style={{ marginTop: 6 }}>
        <Blocks blocks={blocks} />
      </div>
    </SubjectContext>
  );
});
