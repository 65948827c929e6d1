import { create } from 'zustand';
import { isCancelled, messageOf } from '../../core/problem';
import type { Asking } from '../engine/client';

export interface Message {
  text: string;
  /** Nothing went wrong. */
  isNotice?: boolean;
  action?: { label: string; act(): void };
}

interface Status {
  /** What went wrong outside any one panel. */
  message?: Message;
  /** A wait that the user asked for, such as reading a file. */
  task?: { label: string; share: number; cancel(): void };
}

export const useStatus = create<Status>(() => ({}));

/** Each browser has its own words for a script that did not arrive. None fetches it again before a reload. */
const isUnloaded = (error: unknown) =>
  /dynamically imported module|importing a module script|unable to preload/i.test(String(error));

/** What to say of anything thrown in the page. */
export const toldOf = (error: unknown): Message =>
  isUnloaded(error)
    ? {
        text: 'A part of Assay could not be loaded. Check the connection, and reload the page.',
        action: { label: 'Reload', act: () => location.reload() },
      }
    : { text: messageOf(error) };

export const say = (message?: Message) => useStatus.setState({ message });

export const sayWhy = (error: unknown) => say(toldOf(error));

/** Runs something that the user asked for, with progress and Cancel. A failure becomes a message, and gives nothing. */
export async function attempt<Output>(
  label: string,
  act: (asking: Asking) => Promise<Output>,
): Promise<Output | undefined> {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const isLatest = () => useStatus.getState().task?.cancel === cancel;
  useStatus.setState({ message: undefined, task: { label, share: 0, cancel } });
  try {
    return await act({
      signal: controller.signal,
      onProgress: (share) => isLatest() && useStatus.setState({ task: { label, share, cancel } }),
    });
  } catch (error) {
    if (!isCancelled(error)) sayWhy(error);
    return undefined;
  } finally {
    if (isLatest()) useStatus.setState({ task: undefined });
  }
}
