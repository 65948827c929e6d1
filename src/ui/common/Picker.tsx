import { Combobox, useCombobox } from '@mantine/core';
import { useEffect, useState, type ReactElement } from 'react';
import './common.css';

export interface Choice {
  value: string;
  title: string;
  description?: string;
  /** Searched, but not shown. */
  keywords?: string;
  group?: string;
}

interface Props {
  label: string;
  choices: readonly Choice[];
  onPick: (value: string, search: string) => void;
  children: (open: () => void) => ReactElement;
}

/** A searchable menu behind a button. */
export function Picker({ label, choices, onPick, children }: Props) {
  const [search, setSearch] = useState('');
  const store = useCombobox({ onDropdownOpen: () => store.focusSearchInput(), onDropdownClose: () => setSearch('') });
  const { selectFirstOption } = store;
  useEffect(() => void selectFirstOption(), [search, selectFirstOption]);

  const words = search.toLowerCase().split(/\s+/);
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  // Enter takes the first, so a match in the title leads.
  const found = choices
    .filter((choice) => hasAll(Object.values(choice).join(' ')))
    .sort((a, b) => Number(hasAll(b.title)) - Number(hasAll(a.title)));
  const groups = [...new Set(found.map(({ group }) => group))];
  const pick = (value: string) => {
    store.closeDropdown();
    store.focusTarget();
    onPick(value, search);
  };
  return (
    <Combobox
      store={store}
      onOptionSubmit={pick}
      width={610}
      position="right-start"
      shadow="md"
      keepMounted={false}
      middlewares={{ shift: { crossAxis: true } }}
    >
      <Combobox.Target withAriaAttributes={false} withKeyboardNavigation={false}>
        {children(() => store.toggleDropdown())}
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
          placeholder="Search"
          aria-label={label}
        />
        <Combobox.Options className="picker-options" aria-label={label} tabIndex={0}>
          {groups.map((group) => (
            <Combobox.Group key={group ?? ''} label={group}>
              {found
                .filter((choice) => choice.group === group)
                .map(({ value, title, description }) => (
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
