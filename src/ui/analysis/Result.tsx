import { memo, useMemo } from 'react';
import type { AnalysisOptions } from '../../analyses/registry';
import { originNote } from '../../analyses/watch/differences';
import { identified } from '../../present/identity';
import { presentSnapshot } from '../../present/live';
import type { Action, Presentation } from '../../present/presentation';
import { present } from '../../present/registry';
import { unseenSteps } from '../../recipe/attachments';
import type { Source } from '../../recipe/recipe';
import { seenBy } from '../../recipe/seen-by';
import { sourceFor, tableNameOf } from '../../recipe/tables';
import { Blocks } from '../blocks/Blocks';
import { AddPartContext, type AddPart } from '../blocks/PostponedView';
import { SubjectContext } from '../blocks/subject';
import { Notes } from '../common/Notes';
import { applyAction, openAnalysis } from '../state/edits';
import { useSnapshot } from '../state/project';
import { addPart, type Finished, type LiveSnapshot } from '../state/runs';
import { openBranch } from '../state/table-edits';

interface Shown {
  presentation: Presentation;
  notes?: string[];
  source: Source;
  options: AnalysisOptions;
}

/** What an action makes anew starts with the analysis's own steps, so that it is of the same rows. */
function carryOut(action: Action, options: AnalysisOptions, source: Source): void {
  const { id, steps } = options;
  if (action.branch) openBranch(tableNameOf(options), [...(steps ?? []), ...action.branch.steps], action.branch.name);
  else if (action.analysis) openAnalysis({ ...action.analysis, steps }, id);
  else applyAction(id, action, source);
}

/** Top down: what it says, its notes, its pictures and tables. */
const Presented = memo(function Presented({ presentation: { summary, blocks }, notes, source, options }: Shown) {
  const subject = useMemo(
    () => ({
      id: options.id,
      // Steps that the analysis does not see may rename or change the columns that its conditions speak of.
      source: unseenSteps(options.id, source.steps).length
        ? seenBy(options, source)
        : { ...source, steps: [...source.steps, ...(options.steps ?? [])] },
      act: (action: Action) => carryOut(action, options, source),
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
});

export const Result = memo(function Result({ finished, isCurrent }: { finished: Finished; isCurrent: boolean }) {
  const { result, source, options } = finished;
  const presentation = useMemo(() => {
    const { summary, blocks } = present(result, options);
    return { summary, blocks: identified(blocks, options) };
  }, [result, options]);
  const origin = useSnapshot(
    ({ project }) => project && originNote(options, result, sourceFor(project.recipe, options.table)),
  );
  const notes = useMemo(() => (origin ? [origin, ...result.notes] : result.notes), [origin, result]);
  const add = useMemo((): AddPart => (part, asking) => addPart(finished, part, asking), [finished]);
  return (
    <AddPartContext value={isCurrent ? add : undefined}>
      <Presented {...{ presentation, notes, source, options }} />
    </AddPartContext>
  );
});

/** The latest snapshot of a run that is still going. */
export const Live = memo(function Live({ glimpse: { snapshot, source, options } }: { glimpse: LiveSnapshot }) {
  return <Presented presentation={presentSnapshot(snapshot, options)} {...{ source, options }} />;
});
