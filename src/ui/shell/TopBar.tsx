import { Button, Menu, Tooltip } from '@mantine/core';
import { useHotkeys, useOs } from '@mantine/hooks';
import { ChevronDown, PanelLeft, Search } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, type ComponentProps } from 'react';
import { Boundary } from '../common/Boundary';
import { IconButton } from '../common/IconButton';
import { ThemeButton } from '../common/ThemeButton';
import { FileChooser } from '../import/FileChooser';
import { KeepingStatus } from '../keep/KeepingStatus';
import { usePresenting } from '../presenting/state';
import { redo, undo } from '../state/project';
import { EXPORTS, useBarCommands, type Command } from './commands';
import { closeDialog, dropDialog, showDialog, useDialog } from './dialogs';
import { ReportDialog } from './ReportDialog';
import { SqlDialog } from './SqlDialog';

const Palette = lazy(() => import('../palette/Palette'));
const ShareDialog = lazy(() => import('../share/ShareDialog'));

function useShortcuts(): void {
  // Text fields keep their own undo; a tick box or a menu has none.
  const unlessTyping = (act: () => void) => (event: KeyboardEvent) => {
    if ((event.target as Element).matches('textarea, input:not([type=checkbox])')) return;
    event.preventDefault();
    act();
  };
  function togglePalette({ target }: KeyboardEvent) {
    if (useDialog.getState().name === 'palette') closeDialog();
    else if (!(target as Element).closest('[aria-modal=true]')) showDialog('palette');
  }
  const quietly = { preventDefault: false };
  useHotkeys(
    [
      ['mod+Z', unlessTyping(undo), quietly],
      ['mod+shift+Z', unlessTyping(redo), quietly],
      ['mod+Y', unlessTyping(redo), quietly],
      ['mod+K', togglePalette],
    ],
    [],
  );
}

type BarButtonProps = Pick<ComponentProps<'button'>, 'ref'> & {
  command: Required<Omit<Command, 'isDisabled'>> & Command;
  shrinks?: boolean;
};

/** One that `shrinks` keeps only its icon in a narrow window. */
function BarButton({ command: { title, description, icon: Icon, isDisabled, run }, shrinks, ref }: BarButtonProps) {
  return (
    <Tooltip label={description} events={{ hover: true, focus: false, touch: false }}>
      <Button
        ref={ref}
        variant="default"
        className="bar-button"
        data-shrinks={shrinks}
        aria-label={title}
        leftSection={<Icon aria-hidden />}
        disabled={isDisabled}
        onClick={run}
      >
        {title}
      </Button>
    </Tooltip>
  );
}

function Tools({ chooseFile }: { chooseFile: () => void }) {
  const commands = useBarCommands(chooseFile);
  const shortcut = ['macos', 'ios'].includes(useOs()) ? '⌘K' : 'Ctrl K';
  const isPaletteOpen = useDialog(({ name }) => name === 'palette');
  const presentButton = useRef<HTMLButtonElement>(null);
  const { isOn: isPresenting } = usePresenting();
  useEffect(() => {
    const button = presentButton.current;
    return isPresenting ? () => button?.focus() : undefined;
  }, [isPresenting]);
  return (
    <>
      <button
        type="button"
        className="palette-button plain-button"
        aria-label="Commands"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => showDialog('palette')}
      >
        <Search aria-hidden />
        <span>Commands</span>
        <kbd aria-hidden>{shortcut}</kbd>
      </button>
      {[commands.undo, commands.redo].map(({ title, icon, isDisabled, run }) => (
        <IconButton key={title} label={title} icon={icon} disabled={isDisabled} onClick={run} />
      ))}
      <ThemeButton />
      <BarButton command={commands.open} shrinks />
      <BarButton command={commands.share} shrinks />
      <BarButton command={commands.present} ref={presentButton} />
      <Menu>
        <Menu.Target>
          <Button variant="default" className="bar-button" rightSection={<ChevronDown aria-hidden />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {EXPORTS.map(({ title, run }) => (
            <Menu.Item key={title} onClick={run}>
              {title}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <Boundary resetBy={isPaletteOpen} onClose={dropDialog}>
        <Suspense>
          <Palette barCommands={Object.values(commands)} />
        </Suspense>
      </Boundary>
    </>
  );
}

export function TopBar({ isOutlineOpen, onToggleOutline }: { isOutlineOpen: boolean; onToggleOutline: () => void }) {
  const { name: dialog } = useDialog();
  useShortcuts();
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
      <FileChooser>{(choose) => <Tools chooseFile={choose} />}</FileChooser>
      <Boundary resetBy={dialog} onClose={dropDialog}>
        {dialog === 'report' && <ReportDialog onClose={closeDialog} />}
        {dialog === 'sql' && <SqlDialog onClose={closeDialog} />}
        <Suspense>{dialog === 'share' && <ShareDialog onClose={closeDialog} />}</Suspense>
      </Boundary>
    </header>
  );
}
