import { create } from 'zustand';
import { isCancelled, messageOf } from '../../core/problem';
import type { Asking } from '../engine/client';

export interface Message {
  text: string;
  action?: { label: string; act(this: void): void };
}

interface Status {
  /** What went wrong outside any one panel. */
  message?: Message;
  /** A wait that the user asked for, such as reading a file. */
  task?: { label: string; share: number; cancel(this: void): void };
}

export const useStatus = create<Status>(() => ({}));

export const say = (message?: Message) => useStatus.setState({ message });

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
    if (!isCancelled(error)) say({ text: messageOf(error) });
    return undefined;
  } finally {
    if (isLatest()) useStatus.setState({ task: undefined });
  }
}
