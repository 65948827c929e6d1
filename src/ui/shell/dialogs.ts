import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { useSnapshot } from '../state/project';

export type DialogName = 'report' | 'table-style' | 'sql' | 'share' | 'palette';

/** The workbench's dialog that is open, and what had the focus before it. */
export const useDialog = create<{ name?: DialogName; opener?: HTMLElement }>(() => ({}));

export const useIsPaletteOpen = () => useDialog(({ name }) => name === 'palette');

export function showDialog(name: DialogName): void {
  const focused = document.activeElement as HTMLElement;
  // A menu's item will be gone by then.
  const menuButton = document.getElementById(focused.closest('[role=menu]')?.getAttribute('aria-labelledby') ?? '');
  useDialog.setState({ name, opener: menuButton ?? focused });
}

export const dropDialog = () => useDialog.setState({}, true);

/** At once, so that the focus is back before anything else moves it. */
export function closeDialog(): void {
  const { opener } = useDialog.getState();
  flushSync(dropDialog);
  opener?.focus();
}

useSnapshot.subscribe(({ project }, earlier) => project?.id === earlier.project?.id || dropDialog());
