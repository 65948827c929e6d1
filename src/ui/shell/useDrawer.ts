import { useRef, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';

/** In a narrow window the outline is a drawer. The focus goes in with it, and comes back to its button. */
export function useDrawer() {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close() {
    if (!isOpen) return;
    setOpen(false);
    button.current?.focus();
  }
  function open() {
    flushSync(() => setOpen(true));
    document.querySelector<HTMLElement>('.outline [aria-current]')?.focus();
  }
  // A menu that the drawer opened lies elsewhere in the page, and takes Escape for itself.
  const onKeyDown = ({ key, target, currentTarget }: KeyboardEvent) =>
    key === 'Escape' && currentTarget.contains(target as Node) && close();
  return { isOpen, close, onKeyDown, toggle: { ref: button, 'aria-expanded': isOpen, onClick: isOpen ? close : open } };
}

export type Drawer = ReturnType<typeof useDrawer>;
