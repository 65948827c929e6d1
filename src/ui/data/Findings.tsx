import type { ResultOf } from '../../analyses/analysis';
import type { profile } from '../../analyses/explore/profile';
import type { Action } from '../../present/presentation';
import { FindingList } from '../blocks/FindingsView';
import { SubjectContext } from '../blocks/subject';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';
import { applyAction } from '../state/edits';
import { useSource } from '../state/table';

/** What is wrong with the data, each with its fix, and what the reader guessed. */
export function Findings() {
  const source = useSource();
  const { answer, answered, error, isPending } = useQuery('analyse', {
    source,
    options: { id: 'findings', kind: 'profile', table: source.table },
    parts: [],
  });
  if (error) return <p className="soft">The findings wait until every step can run.</p>;
  if (!answer) return <p className="soft">Checking the data…</p>;
  const { findings, notes } = answer as ResultOf<typeof profile>;
  const shown = answered!.source;
  const act = (action: Action) => applyAction(undefined, action, shown);
  return (
    <SubjectContext value={{ source: shown, act }}>
      <div className={isPending ? 'stack outdated' : 'stack'} inert={isPending}>
        {findings.length ? (
          <FindingList findings={findings} />
        ) : (
          <p className="soft">The checks found nothing to fix.</p>
        )}
        <Notes notes={notes} />
      </div>
    </SubjectContext>
  );
}
