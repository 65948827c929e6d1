import { Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import type { ColumnOutline } from '../../engine/queries/outline';
import { stepOptions, type StepInput } from '../../steps/registry';
import { variantFor } from '../forms/field';
import { addAnalysis, addSteps, ownSteps, setStep } from '../state/edits';
import { newStep } from '../steps/making';

const COMMON_STEPS = {
  number: [
    'missing',
    'impute',
    'transform',
    'scale',
    'bin',
    'outliers',
    'recode',
    'window',
    'sort',
    'convert',
    'rename',
  ],
  category: [
    'missing',
    'impute',
    'recode',
    'order',
    'lump',
    'dummies',
    'encode',
    'words',
    'split',
    'sort',
    'convert',
    'rename',
  ],
  date: ['date-parts', 'impute', 'sort', 'convert', 'rename'],
} satisfies Record<string, StepInput['kind'][]>;

/** Without `keydown`, or the key that opens the menu from the grid would close it again. */
const OUTSIDE_EVENTS = ['mousedown', 'touchstart'];

/** Columns that are dropped one after another share a step. */
function drop(name: string) {
  const steps = ownSteps();
  const last = steps.at(-1);
  if (last?.kind === 'drop' && !last.off) setStep(steps.length - 1, { ...last, columns: [...last.columns, name] });
  else addSteps([{ kind: 'drop', columns: [name] }]);
}

interface Props {
  column: ColumnOutline;
  isOpen: boolean;
  onToggle: (opens: boolean) => void;
  isPicked?: boolean;
  onPick?: () => void;
}

/** What is most often done with a column. */
export function ColumnMenu({ column, isOpen, onToggle, isPicked, onPick }: Props) {
  const { name, type } = column;
  return (
    <Menu
      position="bottom-start"
      opened={isOpen}
      onChange={onToggle}
      returnFocus={false}
      clickOutsideEvents={OUTSIDE_EVENTS}
    >
      <Menu.Target>
        <button type="button" tabIndex={-1} className="grid-menu plain-button" aria-label={`Menu of ${name}`}>
          <ChevronDown aria-hidden />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => void addAnalysis('distribution', name)}>See its distribution</Menu.Item>
        <Menu.Item onClick={() => void addAnalysis('chart', name)}>Chart it</Menu.Item>
        {onPick && (
          <Menu.Item onClick={onPick}>{isPicked ? 'Leave it out of the chart' : 'Chart it with others…'}</Menu.Item>
        )}
        {type !== 'date' && <Menu.Item onClick={() => void addAnalysis('compare', name)}>Predict it</Menu.Item>}
        <Menu.Divider />
        {COMMON_STEPS[type].map((kind) => (
          <Menu.Item key={kind} onClick={() => addSteps([newStep(kind, [column], name)], { opens: true })}>
            {variantFor(stepOptions, kind).title}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item onClick={() => drop(name)}>Drop this column</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
