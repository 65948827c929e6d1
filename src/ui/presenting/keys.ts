export type Move = 'previous' | 'next' | 'leave';

const MOVES = new Map<string, Move>([
  ['ArrowLeft', 'previous'],
  ['PageUp', 'previous'],
  ['ArrowRight', 'next'],
  ['PageDown', 'next'],
  ['Escape', 'leave'],
]);

const OVERLAY = '[role=dialog], [role=menu], [aria-haspopup][aria-expanded=true], [aria-haspopup][data-expanded]';
const USES_ARROWS =
  'input:not([type=checkbox]), textarea, select, [role=slider], [role=tablist], [role=tree], [role=grid]';

/** What a key does to the presentation. A clicker's Page Up and Down also work from a tab or a field. */
export function moveFor(event: KeyboardEvent): Move | undefined {
  const { key, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey } = event;
  const target = event.target as Element;
  if (defaultPrevented || altKey || ctrlKey || metaKey || shiftKey || target.closest(OVERLAY)) return undefined;
  const scrollsAcross = target.scrollWidth > target.clientWidth && getComputedStyle(target).overflowX === 'auto';
  return key.startsWith('Arrow') && (scrollsAcross || target.closest(USES_ARROWS)) ? undefined : MOVES.get(key);
}
