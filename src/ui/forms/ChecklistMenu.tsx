import { ActionIcon, Menu } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import type { ColumnType } from '../../table/column';
import { TypeIcon } from '../common/TypeIcon';

const PLURALS: Record<ColumnType, string> = { number: 'numbers', category: 'categories', date: 'dates' };

interface Props {
  label: string;
  /** Those of the listed columns. */
  types: readonly ColumnType[];
  onChooseType: (type: ColumnType) => void;
  onInvert: () => void;
  /** For a list that scrolls. */
  height?: { isTall: boolean; toggle: () => void };
}

/** Ways to tick many lines at once. */
export function ChecklistMenu({ label, types, onChooseType, onInvert, height }: Props) {
  return (
    <Menu position="bottom-end" withinPortal={false}>
      <Menu.Target>
        <ActionIcon size="sm" className="icon-button" aria-label={`Ways to choose ${label}`}>
          <ChevronDown aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {types.length > 1 &&
          types.map((type) => (
            <Menu.Item key={type} leftSection={<TypeIcon type={type} />} onClick={() => onChooseType(type)}>
              Only the {PLURALS[type]}
            </Menu.Item>
          ))}
        <Menu.Item onClick={onInvert}>The others instead</Menu.Item>
        {height && <Menu.Item onClick={height.toggle}>{height.isTall ? 'A shorter list' : 'A longer list'}</Menu.Item>}
        <Menu.Label>Shift with a click ticks a range.</Menu.Label>
      </Menu.Dropdown>
    </Menu>
  );
}
