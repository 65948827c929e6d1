import { useEffect, useEffectEvent, useState } from 'react';
import { isCancelled, isStopped, messageOf } from '../../core/problem';
import type { AnswerOf, InputOf, QueryName } from '../../engine/queries';
import { ask } from './client';

export interface QueryState<Input, Answer> {
  /** The latest answer, which while `isPending` is still that to an earlier input. */
  answer?: Answer;
  /** The input that `answer` is for. */
  answered?: Input;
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
): QueryState<InputOf<Name>, AnswerOf<Name>> {
  const key = input && name + keyOf(input);
  const [settled, setSettled] = useState<{
    key?: string;
    input?: InputOf<Name>;
    answer?: AnswerOf<Name>;
    error?: string;
  }>({});
  const request = useEffectEvent((signal: AbortSignal) => {
    const asked = () => ask(name, input!, { signal, onProgress });
    // A worker's death takes with it whatever was under way, so the grid and the forms ask once more.
    return asked()
      .catch((error: unknown) => (isStopped(error) ? asked() : Promise.reject(error)))
      .then(
        (answer) => setSettled({ key, input, answer }),
        (error: unknown) => isCancelled(error) || setSettled({ key, error: messageOf(error) }),
      );
  });
  useEffect(() => {
    if (key === undefined) return undefined;
    const controller = new AbortController();
    void request(controller.signal);
    return () => controller.abort();
  }, [key]);
  if (key === undefined) return { isPending: false };
  const isPending = settled.key !== key;
  return { answer: settled.answer, answered: settled.input, error: isPending ? undefined : settled.error, isPending };
}
