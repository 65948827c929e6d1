import { Combobox, useCombobox } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useEffect, useState, type ReactElement } from 'react';
import './common.css';
import { search, type Searchable } from './search';

export interface Choice extends Searchable {
  value: string;
  group?: string;
}

interface Props {
  label: string;
  choices: readonly Choice[];
  onPick: (value: string, search: string) => void;
  side?: 'left' | 'right';
  children: (open: () => void) => ReactElement;
}

/** A searchable menu behind a button. */
export function Picker({ label, choices, onPick, side = 'right', children }: Props) {
  const hasRoomBeside = useMediaQuery('(width >= 900px)');
  const [typed, setSearch] = useState('');
  const store = useCombobox({ onDropdownOpen: () => store.focusSearchInput(), onDropdownClose: () => setSearch('') });
  const { selectFirstOption } = store;
  useEffect(() => void selectFirstOption(), [typed, selectFirstOption]);

  const groups = [...new Set(choices.map(({ group = '' }) => group))];
  // Enter takes the first, so the closest match leads.
  const found = search(
    groups.map((title) => ({ title, commands: choices.filter(({ group = '' }) => group === title) })),
    typed,
  );
  const pick = (value: string) => {
    store.closeDropdown();
    store.focusTarget();
    onPick(value, typed);
  };
  return (
    <Combobox
      store={store}
      onOptionSubmit={pick}
      width="min(610px, 100vw - 12px)"
      position={hasRoomBeside ? `${side}-start` : 'bottom-start'}
      shadow="md"
      keepMounted={false}
      middlewares={{ shift: { crossAxis: true } }}
    >
      <Combobox.Target withAriaAttributes={false} withKeyboardNavigation={false}>
        {children(() => store.toggleDropdown())}
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          value={typed}
          onChange={(event) => setSearch(event.currentTarget.value)}
          placeholder="Search"
          aria-label={label}
        />
        <Combobox.Options className="picker-options" aria-label={label} tabIndex={0}>
          {found.map(({ title: group, commands }) => (
            <Combobox.Group key={group} label={group || undefined}>
              {commands.map(({ value, title, description }) => (
                <Combobox.Option key={value} value={value} className="picker-option">
                  <strong>{title}</strong> <span>{description}</span>
                </Combobox.Option>
              ))}
            </Combobox.Group>
          ))}
          {found.length === 0 && <Combobox.Empty>Nothing matches</Combobox.Empty>}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
