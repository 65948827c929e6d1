import type { KeyboardEvent, ReactNode } from 'react';

/** One stop for Tab, and the arrow keys go from line to line. */
export function rove(event: KeyboardEvent<SVGGElement>) {
  const stops = [...event.currentTarget.querySelectorAll<SVGGElement>('[role=button]')];
  const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
  if (step) event.preventDefault();
  if (step) stops[stops.indexOf(event.target as SVGGElement) + step]?.focus();
}

/** A part of a drawing that acts as a button. */
export function Pressable({
  label,
  isFirst,
  onPress,
  children,
}: {
  label: string;
  isFirst?: boolean;
  onPress(adds: boolean): void;
  children: ReactNode;
}) {
  function press(event: KeyboardEvent) {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onPress(event.shiftKey);
  }
  return (
    <g
      role="button"
      aria-label={label}
      tabIndex={isFirst ? 0 : -1}
      onClick={({ shiftKey }) => onPress(shiftKey)}
      onKeyDown={press}
    >
      <title>{label}</title>
      {children}
    </g>
  );
}
