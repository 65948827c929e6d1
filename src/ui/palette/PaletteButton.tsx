import { useHotkeys, useOs } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { Suspense, type ReactNode } from 'react';
import { Boundary } from '../common/Boundary';
import { closeDialog, dropDialog, showDialog, useDialog, useIsPaletteOpen } from '../shell/dialogs';
import './button.css';

function togglePalette({ target }: KeyboardEvent) {
  if (useDialog.getState().name === 'palette') closeDialog();
  else if (!(target as Element).closest('[aria-modal=true]')) showDialog('palette');
}

/** The button and the key that open a palette. That loads later and waits unseen, so that no key typed after Ctrl+K is lost. */
export function PaletteButton({ children }: { children: ReactNode }) {
  const shortcut = ['macos', 'ios'].includes(useOs()) ? '⌘K' : 'Ctrl K';
  const isOpen = useIsPaletteOpen();
  useHotkeys([['mod+K', togglePalette]], []);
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
      <Boundary resetBy={isOpen} onClose={dropDialog}>
        <Suspense>{children}</Suspense>
      </Boundary>
    </>
  );
}
