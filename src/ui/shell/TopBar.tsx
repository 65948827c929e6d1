import { ActionIcon, Button, Menu, Tooltip } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { ChevronDown, EllipsisVertical, PanelLeft, type LucideIcon } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, type ComponentProps } from 'react';
import { Boundary } from '../common/Boundary';
import { IconButton } from '../common/IconButton';
import { ThemeButton, useThemeSwitch } from '../common/ThemeButton';
import { focusHeading } from '../common/useKeptFocus';
import { FileChooser } from '../import/FileChooser';
import { KeepingStatus } from '../keep/KeepingStatus';
import { PaletteButton } from '../palette/PaletteButton';
import { usePresenting } from '../presenting/state';
import { redo, undo } from '../state/project';
import { EXPORTS, useBarCommands, type Command } from './commands';
import { closeDialog, dropDialog, useDialog } from './dialogs';
import { ReportDialog } from './ReportDialog';
import { Skip } from './Skip';
import { SqlDialog } from './SqlDialog';
import { TableStyleDialog } from './TableStyleDialog';
import './top-bar.css';
import type { Drawer } from './useDrawer';

const Palette = lazy(() => import('../palette/ProjectPalette'));
const ShareDialog = lazy(() => import('../share/ShareDialog'));

function useShortcuts(): void {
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
}

type BarButtonProps = Pick<ComponentProps<'button'>, 'ref'> & {
  command: Required<Pick<Command, 'description' | 'icon'>> & Command;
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
        onClick={() => run()}
      >
        {title}
      </Button>
    </Tooltip>
  );
}

const iconButton = ({ title, icon, isDisabled, run }: Command & { icon: LucideIcon }) => (
  <IconButton label={title} icon={icon} disabled={isDisabled} onClick={() => run()} />
);

/** What a phone's bar has no room for. */
function MoreMenu({ commands }: { commands: (Command & { icon: LucideIcon })[] }) {
  return (
    <Menu withinPortal={false} position="bottom-end">
      <Menu.Target>
        <ActionIcon className="icon-button bar-more" aria-label="More commands">
          <EllipsisVertical aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {commands.map(({ title, icon: Icon, isDisabled, run }) => (
          <Menu.Item key={title} leftSection={<Icon aria-hidden />} disabled={isDisabled} onClick={() => run()}>
            {title}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Tools({ chooseFile }: { chooseFile: () => void }) {
  const commands = useBarCommands(chooseFile);
  const theme = useThemeSwitch();
  const presentButton = useRef<HTMLButtonElement>(null);
  const { isOn: isPresenting } = usePresenting();
  useEffect(() => {
    const button = presentButton.current;
    return isPresenting ? () => button?.focus() : undefined;
  }, [isPresenting]);
  return (
    <>
      <PaletteButton>
        <Palette barCommands={Object.values(commands)} />
      </PaletteButton>
      {iconButton(commands.undo)}
      <div className="bar-wide">
        {iconButton(commands.redo)}
        <ThemeButton />
        <BarButton command={commands.open} shrinks />
        <BarButton command={commands.share} shrinks />
        <BarButton command={commands.present} ref={presentButton} />
      </div>
      <Menu withinPortal={false}>
        <Menu.Target>
          <Button variant="default" className="bar-button" rightSection={<ChevronDown aria-hidden />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {EXPORTS.map(({ title, run }) => (
            <Menu.Item key={title} onClick={() => run()}>
              {title}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <MoreMenu commands={[commands.redo, commands.open, commands.share, commands.present, theme]} />
    </>
  );
}

export function TopBar({ outlineToggle }: { outlineToggle: Drawer['toggle'] }) {
  const { name: dialog } = useDialog();
  useShortcuts();
  return (
    <header className="top-bar">
      <Skip to="the main panel" onSkip={focusHeading} />
      <span className="outline-toggle">
        <IconButton label="Steps and analyses" icon={PanelLeft} {...outlineToggle} />
      </span>
      <KeepingStatus />
      <FileChooser>{(choose) => <Tools chooseFile={choose} />}</FileChooser>
      <Boundary resetBy={dialog} onClose={dropDialog}>
        {dialog === 'report' && <ReportDialog onClose={closeDialog} />}
        {dialog === 'table-style' && <TableStyleDialog onClose={closeDialog} />}
        {dialog === 'sql' && <SqlDialog onClose={closeDialog} />}
        <Suspense>{dialog === 'share' && <ShareDialog onClose={closeDialog} />}</Suspense>
      </Boundary>
    </header>
  );
}
