import { Button } from '@mantine/core';
import { attachedLater, describeSteps, unseenSteps, unseenStepsNotes } from '../../recipe/attachments';
import { renumbersRows } from '../../steps/registry';
import '../common/common.css';
import { attachLater } from '../state/edits';
import { goTo } from '../state/place';
import { useProject } from '../state/project';

/** Says which steps come too late for an analysis whose result is in the table, and offers to change that. */
export function UnseenSteps({ id }: { id: string }) {
  const { recipe } = useProject();
  const unseen = unseenSteps(id, recipe.steps);
  if (unseen.length === 0) return null;
  const { steps, barrier } = attachedLater(id, recipe);
  const gained = unseen.length - unseenSteps(id, steps).length;
  const why = barrier && (renumbersRows(barrier) ? 'regroups the rows' : 'needs that result');
  return (
    <section className="held unseen-steps" aria-label="Steps that it sees">
      <p>
        {unseenStepsNotes(id, recipe.steps)} {barrier && `${describeSteps([barrier])} ${why}, so it must come later.`}
      </p>
      {gained > 0 ? (
        <Button onClick={() => attachLater(id)}>
          {barrier ? 'Run it as late as it can' : unseen.length > 1 ? 'Run it after them' : 'Run it after that step'}
        </Button>
      ) : (
        <Button variant="default" onClick={() => goTo({ view: 'step', index: recipe.steps.indexOf(unseen[0]) })}>
          Go to the step
        </Button>
      )}
    </section>
  );
}
