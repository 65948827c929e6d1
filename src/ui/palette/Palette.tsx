import { useForceUpdate } from '@mantine/hooks';
import { createSpotlight, Spotlight, useSpotlight } from '@mantine/spotlight';
import '@mantine/spotlight/styles.css';
import { Search } from 'lucide-react';
import { useId, useState } from 'react';
import type { Command } from '../shell/commands';
import { closeDialog } from '../shell/dialogs';
import './palette.css';
import { search, type Section } from '../common/search';

interface Props {
  sections: Section<Command>[];
  placeholder: string;
}

function openStore() {
  const [store] = createSpotlight();
  store.setState((state) => ({ ...state, opened: true, selected: 0 }));
  return store;
}

export function Palette({ sections: all, placeholder }: Props) {
  const [store] = useState(openStore);
  const { query, selected: marked } = useSpotlight(store);
  // Columns and projects may arrive after a search that found nothing.
  const selected = Math.max(0, marked);
  // The store tells nobody when an arrow key moves its mark.
  const redraw = useForceUpdate();
  const sections = search(all, query);
  const found = sections.flatMap(({ commands }) => commands);
  const id = useId();
  function run(command: Command) {
    closeDialog();
    command.run(query);
  }
  // Spotlight marks its choice for the eye alone, so the roles of a combobox are added here.
  const option = (command: Command) => {
    const { title, description, icon: Icon } = command;
    const at = found.indexOf(command);
    return (
      <Spotlight.Action
        key={at}
        className="palette-option"
        role="option"
        aria-selected={at === selected}
        data-selected={at === selected || undefined}
        renderRoot={(props) => <button {...props} id={`${id}-${at}`} />}
        onClick={() => run(command)}
      >
        {Icon && <Icon aria-hidden />}
        <strong className="clipped">{title}</strong> <span className="soft clipped">{description}</span>
      </Spotlight.Action>
    );
  };
  // The list hands these to its scroll area, though its type does not say so.
  const scrolling = { viewportProps: { id, role: 'listbox', 'aria-label': 'Commands' } };
  return (
    <Spotlight.Root
      store={store}
      className="palette"
      attributes={{ content: { 'aria-label': 'Commands' } }}
      shortcut={null}
      size={640}
      radius={10}
      returnFocus={false}
      closeOnActionTrigger={false}
      overlayProps={{ backgroundOpacity: 0.45 }}
      transitionProps={{ duration: 0 }}
      onSpotlightClose={closeDialog}
    >
      <Spotlight.Search
        autoFocus
        onKeyDown={redraw}
        role="combobox"
        aria-label="Search the commands"
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found[selected] && `${id}-${selected}`}
        placeholder={placeholder}
        leftSection={<Search aria-hidden />}
      />
      <Spotlight.ActionsList hidden={found.length === 0} {...scrolling}>
        {sections.map(({ title, commands }) => (
          <Spotlight.ActionsGroup key={title} label={title} role="group" aria-label={title}>
            {commands.map(option)}
          </Spotlight.ActionsGroup>
        ))}
      </Spotlight.ActionsList>
      {found.length === 0 && <Spotlight.Empty role="status">Nothing matches</Spotlight.Empty>}
    </Spotlight.Root>
  );
}
