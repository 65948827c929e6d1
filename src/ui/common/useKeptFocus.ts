import { useEffect } from 'react';

/** A closing dialog hands the focus back to its opener a moment later, but only if nothing else has moved it. */
const DIALOG_GRACE_MS = 50;

const isGone = (element: Element) => !element.isConnected || element.closest('[inert]') !== null;

/** Focuses what takes no focus of its own, without making it a tab stop. */
export function focusOn(element: HTMLElement | null | undefined): void {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

export const focusHeading = () => focusOn(document.querySelector<HTMLElement>('main h1'));

/** When a key's action takes away what had the focus, that passes to the pane or list around it, or else to the heading. */
export function useKeptFocus(): void {
  useEffect(() => {
    let path: HTMLElement[] = [];
    function recover() {
      if (!path[0] || !isGone(path[0])) return;
      if (document.activeElement !== document.body && document.activeElement !== path[0]) return;
      const around = path.find((element) => !isGone(element) && element.matches('[tabindex], li, ul'));
      if (around) focusOn(around);
      else focusHeading();
    }
    const changes = new MutationObserver(() =>
      path.some(({ role }) => role === 'dialog') ? setTimeout(recover, DIALOG_GRACE_MS) : recover(),
    );
    const listening = new AbortController();
    const always = { capture: true, signal: listening.signal };
    const watch = () => changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ['inert'] });
    addEventListener(
      'focusin',
      (event) => (path = event.composedPath().filter((each) => each instanceof HTMLElement)),
      always,
    );
    addEventListener('keydown', watch, always);
    addEventListener('pointerdown', () => changes.disconnect(), always);
    return () => {
      listening.abort();
      changes.disconnect();
    };
  }, []);
}
