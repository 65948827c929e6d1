import { Button } from '@mantine/core';
import { attachedLater, describeSteps, unseenSteps, unseenStepsNotes } from '../../recipe/attachments';
import { ownerOfStep, sourceFor } from '../../recipe/tables';
import { renumbersRows } from '../../steps/registry';
import '../common/common.css';
import { attachLater } from '../state/edits';
import { goTo, stepOf } from '../state/place';
import { useProject } from '../state/project';
import { useTable } from '../state/table';

/** Says which steps come too late for an analysis whose result is in the table, and offers to change that. */
export function UnseenSteps({ id }: { id: string }) {
  const [{ recipe }, table] = [useProject(), useTable()];
  const source = sourceFor(recipe, table);
  const unseen = unseenSteps(id, source.steps);
  if (unseen.length === 0) return null;
  const { steps, barrier } = attachedLater(id, source);
  const gained = unseen.length - unseenSteps(id, steps).length;
  const why = barrier && (renumbersRows(barrier) ? 'makes other rows' : 'needs that result');
  return (
    <section className="held unseen-steps" aria-label="Steps that it sees">
      <p>
        {unseenStepsNotes(id, source.steps)} {barrier && `${describeSteps([barrier])} ${why}, so it must come later.`}
      </p>
      {gained > 0 ? (
        <Button onClick={() => attachLater(id)}>
          {barrier ? 'Run it as late as it can' : unseen.length > 1 ? 'Run it after them' : 'Run it after that step'}
        </Button>
      ) : (
        <Button variant="default" onClick={() => goTo(stepOf(ownerOfStep(source, source.steps.indexOf(unseen[0]))))}>
          Go to the step
        </Button>
      )}
    </section>
  );
}
