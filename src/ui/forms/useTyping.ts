import { useDebouncedCallback } from '@mantine/hooks';
import { useState, type KeyboardEvent } from 'react';

const PAUSE_MS = 450;

/** Holds what is being typed, and passes it on at a pause, on Enter, or when the focus leaves. */
export function useTyping<Text>(value: Text, commit: (text: Text) => void) {
  const [typed, setTyped] = useState<{ text: Text; over: Text; isSent: boolean }>();
  const send = useDebouncedCallback((text: Text) => {
    setTyped((now) => now && { ...now, isSent: true });
    commit(text);
  }, PAUSE_MS);
  // Once sent, it stands only until the value changes: by this very edit, or by an undo.
  if (typed?.isSent && typed.over !== value) setTyped(undefined);
  return {
    text: typed ? typed.text : value,
    type(text: Text) {
      setTyped({ text, over: value, isSent: false });
      send(text);
    },
    handlers: {
      onBlur: () => send.flush(),
      onKeyDown(event: KeyboardEvent) {
        if (event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        send.flush();
      },
    },
  };
}
