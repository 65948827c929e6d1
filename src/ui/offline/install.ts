import { create } from 'zustand';

export const useUpdate = create(() => ({ isReady: false }));

/** Has the browser keep the site for use offline, and looks for a new release whenever the user comes back. */
export async function keepSiteOffline(): Promise<void> {
  // Browsers offer service workers only over HTTPS and on loopback.
  if (!('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  let { controller } = serviceWorker;
  controller?.postMessage(document.querySelector<HTMLScriptElement>('script[src]')!.src);
  serviceWorker.addEventListener('controllerchange', () => {
    if (controller) useUpdate.setState({ isReady: true });
    ({ controller } = serviceWorker);
  });
  // Without a network or storage these fail, and the page goes on as it is.
  const registration = await serviceWorker.register('service-worker.js').catch(() => undefined);
  document.addEventListener('visibilitychange', () => document.hidden || void registration?.update().catch(() => {}));
}
