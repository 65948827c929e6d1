import { useMediaQuery } from '@mantine/hooks';
import { useRef, useState, type MouseEvent } from 'react';

/** What ties the selector to its button. On a touch screen a drag must still scroll the page, until that is pressed. */
export function useSelecting() {
  const isTouched = useMediaQuery('(pointer: coarse)');
  const [chosen, choose] = useState<boolean>();
  const isOn = chosen ?? !isTouched;
  const [button, box] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  // A click that counts no presses came from a key.
  const onClick = ({ detail }: MouseEvent) => (detail === 0 ? box.current!.focus() : choose(!isOn));
  return {
    button: { ref: button, 'aria-pressed': isOn, onClick },
    selector: { ref: box, isOn, onClose: () => button.current!.focus() },
  };
}
