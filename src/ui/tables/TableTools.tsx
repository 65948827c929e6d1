import { Button, Modal, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { GitBranch, PencilLine, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { nameOf } from '../../analyses/registry';
import { quoted, quotedList } from '../../core/words';
import { familyOf, heirOf } from '../../recipe/table-edits';
import { dependentsOfTable } from '../../recipe/table-graph';
import { MAIN, tableNameOf, tablesOf } from '../../recipe/tables';
import { IconButton } from '../common/IconButton';
import { useProject, type Project } from '../state/project';
import { tableTitle } from '../state/table';
import { branchTable, removeTable, renameTable } from '../state/table-edits';

const CLOSE = { 'aria-label': 'Close' };

function RenameForm({ table, onClose }: { table: string; onClose: () => void }) {
  const [typed, setTyped] = useState(table);
  const name = typed.trim();
  const isTaken = tablesOf(useProject().recipe).has(name) && name !== table;
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onClose();
        if (name !== table) renameTable(table, name);
      }}
    >
      <TextInput
        data-autofocus
        label="Name"
        value={typed}
        error={isTaken && 'Another table has this name.'}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Button type="submit" disabled={!name || isTaken}>
        Rename
      </Button>
    </form>
  );
}

function RenameButton({ table }: { table: string }) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <IconButton label="Rename this table" icon={PencilLine} onClick={open} />
      <Modal opened={isOpen} onClose={close} title="Rename the table" closeButtonProps={CLOSE}>
        <RenameForm table={table} onClose={close} />
      </Modal>
    </>
  );
}

/** What else goes or changes with a table, in sentences. */
function consequences(project: Project, table: string): string[] {
  const { recipe } = project;
  const family = familyOf(recipe, table);
  const { tables, analyses } = dependentsOfTable(recipe, table);
  const names = (goes: boolean) => [
    ...tables.filter((name) => family.includes(name) === goes).map((name) => tableTitle(project, name)),
    ...analyses.filter((options) => family.includes(tableNameOf(options)) === goes).map(nameOf),
  ];
  return [
    names(true).length > 0 && `This also removes ${quotedList(names(true))}.`,
    names(false).length > 0 && `It is joined or appended in ${quotedList(names(false))}, which will lose it.`,
    table === MAIN && `${quoted(heirOf(recipe)!)} becomes the main table.`,
  ].filter((sentence) => sentence !== false);
}

/** Asks first, where more than the table would go. */
function RemoveButton({ table }: { table: string }) {
  const project = useProject();
  const [isOpen, { open, close }] = useDisclosure();
  const remove = () => (consequences(project, table).length ? open() : removeTable(table));
  return (
    <>
      <IconButton label="Remove this table" icon={Trash2} onClick={remove} />
      <Modal
        opened={isOpen}
        onClose={close}
        title={`Remove ${quoted(tableTitle(project, table))}?`}
        closeButtonProps={CLOSE}
      >
        <div className="stack">
          <p>{isOpen && consequences(project, table).join(' ')}</p>
          <div className="cluster" style={{ justifyContent: 'end' }}>
            <Button data-autofocus variant="default" onClick={close}>
              Keep
            </Button>
            <Button color="red.9" onClick={() => (close(), removeTable(table))}>
              Remove
            </Button>
          </div>
        </div>
      </Modal>
    </>
  );
}

/** What can be done with a whole table. */
export function TableTools({ table }: { table: string }) {
  const { recipe } = useProject();
  // With one table, the outline's button for another is enough.
  if (!recipe.tables) return null;
  return (
    <div className="cluster" style={{ gap: 0 }}>
      {table !== MAIN && <RenameButton table={table} />}
      <IconButton label="Branch a new table from this one" icon={GitBranch} onClick={() => void branchTable(table)} />
      {(table !== MAIN || heirOf(recipe) !== undefined) && <RemoveButton table={table} />}
    </div>
  );
}
