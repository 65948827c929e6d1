import { Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import type { ColumnOutline } from '../../engine/queries/outline';
import { stepOptions, type StepInput } from '../../steps/registry';
import { firstValues, variantFor } from '../forms/field';
import { addAnalysis, addSteps } from '../state/edits';

const COMMON_STEPS = {
  number: ['impute', 'transform', 'scale', 'bin', 'outliers', 'convert', 'rename'],
  category: ['impute', 'recode', 'order', 'lump', 'dummies', 'convert', 'rename'],
  date: ['date-parts', 'impute', 'convert', 'rename'],
} satisfies Record<string, StepInput['kind'][]>;

/** What is most often done with a column. */
export function ColumnMenu({ column }: { column: ColumnOutline }) {
  const { name, type } = column;
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <button type="button" className="grid-menu plain-button" aria-label={`Menu of ${name}`}>
          <ChevronDown aria-hidden />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => void addAnalysis('distribution', name)}>See its distribution</Menu.Item>
        {type !== 'date' && <Menu.Item onClick={() => void addAnalysis('compare', name)}>Predict it</Menu.Item>}
        <Menu.Divider />
        {COMMON_STEPS[type].map((kind) => {
          const variant = variantFor(stepOptions, kind);
          return (
            <Menu.Item
              key={kind}
              onClick={() => addSteps([firstValues(variant, [column], name) as StepInput], { opens: true })}
            >
              {variant.title}
            </Menu.Item>
          );
        })}
        <Menu.Divider />
        <Menu.Item onClick={() => addSteps([{ kind: 'drop', columns: [name] }])}>Drop this column</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
