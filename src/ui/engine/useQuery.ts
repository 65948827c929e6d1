import { useEffect, useEffectEvent, useState } from 'react';
import { isCancelled, messageOf } from '../../core/problem';
import type { AnswerOf, InputOf, QueryName } from '../../engine/queries';
import { ask } from './client';

export interface Query<Answer> {
  /** The latest answer, which while `isPending` is still that to an earlier input. */
  answer?: Answer;
  error?: string;
  isPending: boolean;
}

const arrayIds = new WeakMap<object, number>();
let arraysSeen = 0;

/** JSON, with each typed array or file standing for itself by a number: none is ever changed, and they can be huge. */
export const keyOf = (input: unknown) =>
  JSON.stringify(input, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value) && !(value instanceof Blob)) return value;
    if (!arrayIds.has(value)) arrayIds.set(value, ++arraysSeen);
    return arrayIds.get(value);
  });

/** Asks the engine whenever the input changes, and cancels what is no longer wanted. Without an input it waits. */
export function useQuery<Name extends QueryName>(
  name: Name,
  input: InputOf<Name> | undefined,
  onProgress?: (share: number) => void,
): Query<AnswerOf<Name>> {
  const key = input && name + keyOf(input);
  const [settled, setSettled] = useState<{ key?: string; answer?: AnswerOf<Name>; error?: string }>({});
  const request = useEffectEvent((signal: AbortSignal) =>
    ask(name, input!, { signal, onProgress }).then(
      (answer) => setSettled({ key, answer }),
      (error: unknown) => isCancelled(error) || setSettled({ key, error: messageOf(error) }),
    ),
  );
  useEffect(() => {
    if (key === undefined) return undefined;
    const controller = new AbortController();
    void request(controller.signal);
    return () => controller.abort();
  }, [key]);
  if (key === undefined) return { isPending: false };
  const isPending = settled.key !== key;
  return { answer: settled.answer, error: isPending ? undefined : settled.error, isPending };
}
