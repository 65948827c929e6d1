import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { nextTask } from '../common/tasks';

/** The element that React makes of a drawing, away from the page. */
export async function rendered(drawing: ReactNode): Promise<Element> {
  // React cannot render at once from within an effect.
  await nextTask();
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(drawing));
  const element = document.importNode(holder.firstElementChild!, true);
  root.unmount();
  return element;
}
