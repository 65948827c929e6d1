import { Button } from '@mantine/core';
import { Check } from 'lucide-react';
import type { Action, Finding, FindingsBlock } from '../../present/presentation';
import { describeSteps } from '../../recipe/attachments';
import { sourceFor } from '../../recipe/tables';
import { stepOptions } from '../../steps/registry';
import { stepsToAdd } from '../state/edits';
import { useSnapshot } from '../state/project';
import { Frame } from './Frame';
import { useSubject } from './subject';

/** What a button says once its steps are in the recipe. Its label may count rows that are no longer the same. */
function doneLabel({ label, steps = [] }: Action): string {
  if (label.startsWith('Add ')) return label.replace('Add', 'Added');
  return `Added ${describeSteps(steps.map((step) => stepOptions.parse(step)))}`;
}

function ActionButton({ action, isFirst }: { action: Action; isFirst: boolean }) {
  const { source, act } = useSubject();
  const isDone = useSnapshot(
    ({ project }) =>
      !!project &&
      !!action.steps?.length &&
      stepsToAdd(action, sourceFor(project.recipe, source.table), source.steps).length === 0,
  );
  const label = isDone ? doneLabel(action) : action.label;
  return (
    // It is not `disabled`, which would drop the focus.
    <Button
      variant={isDone ? 'transparent' : isFirst && !action.isMinor ? 'light' : 'default'}
      size="compact-sm"
      title={label}
      aria-disabled={isDone || undefined}
      leftSection={isDone && <Check aria-hidden />}
      // By the second click of a double click, another fix may have taken this one's place.
      onClick={({ detail }) => isDone || (detail > 1 && action.steps?.length) || act(action)}
    >
      <span className="clipped">{label}</span>
    </Button>
  );
}

export const ActionButtons = ({ actions }: { actions: readonly Action[] }) => (
  <div className="cluster actions">
    {actions.map((action, at) => (
      <ActionButton key={at} action={action} isFirst={at === 0} />
    ))}
  </div>
);

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  return (
    <ul className="findings plain-list">
      {findings.map(({ tag, level, text, actions }) => (
        <li key={text}>
          <span className="tag" data-level={level}>
            {tag}
          </span>
          <p>{text}</p>
          <ActionButtons actions={actions} />
        </li>
      ))}
    </ul>
  );
}

export const FindingsView = ({ block }: { block: FindingsBlock }) => (
  <Frame title={block.title}>
    <FindingList findings={block.findings} />
  </Frame>
);
