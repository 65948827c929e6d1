import { Button, Menu, TextInput } from '@mantine/core';
import { Ellipsis, Table2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { isProblem } from '../../core/problem';
import { quoted } from '../../core/words';
import { IconButton } from '../common/IconButton';
import { attempt, say, sayWhy } from '../state/status';
import { withLeaveGuard } from './autosave';
import './kept.css';
import { shelveNotes } from './notes';
import { copyKept, deleteKept, listKept, onShelfChange, renameKept, type Listed } from './shelf';

const FIRST_SHOWN = 5;

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Item({
  kept: { id, name, fileNames, savedAt },
  change,
}: {
  kept: Listed;
  change: (act: () => Promise<void>) => void;
}) {
  const [mode, setMode] = useState<'renaming' | 'deleting'>();
  function rename(typed: string) {
    setMode(undefined);
    if (typed.trim() && typed !== name) change(() => renameKept(id, typed.trim()));
  }
  if (mode === 'renaming') {
    return (
      <TextInput
        autoFocus
        flex={1}
        aria-label="Name"
        defaultValue={name}
        onBlur={(event) => rename(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) =>
          ['Enter', 'Escape'].includes(key) && rename(key === 'Enter' ? currentTarget.value : name)
        }
      />
    );
  }
  if (mode === 'deleting') {
    return (
      <>
        <span className="kept-question clipped">Delete {quoted(name)} and its data for good?</span>
        <Button autoFocus variant="default" onClick={() => setMode(undefined)}>
          Keep
        </Button>
        <Button color="red.9" onClick={() => change(() => deleteKept(id))}>
          Delete
        </Button>
      </>
    );
  }
  return (
    <>
      <button
        type="button"
        className="kept-open plain-button"
        onClick={() => void import('./reopen').then(({ reopen }) => reopen(id), sayWhy)}
      >
        <Table2 aria-hidden />
        <strong className="clipped">{name}</strong>
        <span className="soft clipped">{fileNames}</span>
        <span className="soft">{savedAt > 0 && when.format(savedAt)}</span>
      </button>
      <Menu>
        <Menu.Target>
          <IconButton label={`Menu of ${name}`} icon={Ellipsis} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setMode('renaming')}>Rename</Menu.Item>
          <Menu.Item onClick={() => change(() => copyKept(id))}>Copy</Menu.Item>
          <Menu.Item onClick={() => setMode('deleting')}>Delete</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

/** The projects that this browser keeps. */
export function KeptProjects() {
  const [projects, setProjects] = useState<Listed[]>([]);
  const [areAllShown, showAll] = useState(false);
  // Storage that is unavailable is reported when there is something to save.
  const refresh = () =>
    void shelveNotes()
      .then(listKept)
      .then(setProjects, (error: unknown) => isProblem(error) && say({ text: error.message }));
  useEffect(() => {
    refresh();
    return onShelfChange(refresh);
  }, []);
  if (projects.length === 0) return null;
  const change = (act: () => Promise<void>) => void withLeaveGuard(attempt('Changing the project', act)).then(refresh);
  return (
    <>
      <h2 className="eyebrow">Your projects</h2>
      <ul className="kept plain-list" aria-label="Your projects">
        {projects.slice(0, areAllShown ? undefined : FIRST_SHOWN).map((kept) => (
          <li key={kept.id}>
            <Item kept={kept} change={change} />
          </li>
        ))}
      </ul>
      {!areAllShown && projects.length > FIRST_SHOWN && (
        <Button variant="subtle" mt={4} onClick={() => showAll(true)}>
          Show all {projects.length}
        </Button>
      )}
    </>
  );
}
