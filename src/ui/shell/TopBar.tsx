import { Button, Menu } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import { ChevronDown, PanelLeft, Redo2, Undo2 } from 'lucide-react';
import { Boundary } from '../common/Boundary';
import { IconButton } from '../common/IconButton';
import { ThemeButton } from '../common/ThemeButton';
import { FileChooser } from '../import/FileChooser';
import { KeepingStatus } from '../keep/KeepingStatus';
import { saveProjectFile } from '../keep/download';
import { redo, undo, useCanRedo, useCanUndo } from '../state/project';
import { saveCsv, saveRecipe, saveRScript, saveTable } from './exports';
import { ReportDialog } from './ReportDialog';
import { SqlDialog } from './SqlDialog';

export function TopBar({ isOutlineOpen, onToggleOutline }: { isOutlineOpen: boolean; onToggleOutline: () => void }) {
  const [canUndo, canRedo] = [useCanUndo(), useCanRedo()];
  const [isReporting, reporting] = useDisclosure();
  const [showsSql, sql] = useDisclosure();
  // Text fields keep their own undo; a tick box or a menu has none.
  const unlessTyping = (act: () => void) => (event: KeyboardEvent) => {
    if ((event.target as Element).matches('textarea, input:not([type=checkbox])')) return;
    event.preventDefault();
    act();
  };
  const quietly = { preventDefault: false };
  useHotkeys(
    [
      ['mod+Z', unlessTyping(undo), quietly],
      ['mod+shift+Z', unlessTyping(redo), quietly],
      ['mod+Y', unlessTyping(redo), quietly],
    ],
    [],
  );
  return (
    <header className="top-bar">
      <span className="outline-toggle">
        <IconButton
          label="Steps and analyses"
          icon={PanelLeft}
          aria-expanded={isOutlineOpen}
          onClick={onToggleOutline}
        />
      </span>
      <KeepingStatus />
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={redo} />
      <ThemeButton />
      <FileChooser>
        {(choose) => (
          <Button variant="default" onClick={choose}>
            Open
          </Button>
        )}
      </FileChooser>
      <Menu>
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown aria-hidden />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={reporting.open}>Report (HTML)…</Menu.Item>
          <Menu.Item onClick={() => void saveProjectFile()}>Project, with its data</Menu.Item>
          <Menu.Item onClick={saveRecipe}>Recipe (JSON)</Menu.Item>
          <Menu.Item onClick={() => void saveCsv()}>Prepared data (CSV)</Menu.Item>
          <Menu.Item onClick={() => void saveTable('xlsx')}>Prepared data (Excel)</Menu.Item>
          <Menu.Item onClick={() => void saveTable('parquet')}>Prepared data (Parquet)</Menu.Item>
          <Menu.Item onClick={() => void saveRScript()}>R script</Menu.Item>
          <Menu.Item onClick={sql.open}>Model as SQL…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Boundary resetBy={isReporting} onClose={reporting.close}>
        <ReportDialog isOpen={isReporting} onClose={reporting.close} />
      </Boundary>
      {showsSql && (
        <Boundary onClose={sql.close}>
          <SqlDialog onClose={sql.close} />
        </Boundary>
      )}
    </header>
  );
}
