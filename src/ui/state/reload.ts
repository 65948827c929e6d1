// On a static host, the first reload is the first page that the service worker isolates. Chromium then drops the
// history's state, which names the open project and the place in it. So that crosses a reload in the tab's storage too.

const KEY = 'assay-history';

export function keepHistoryOverReloads(): void {
  try {
    const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const kept = sessionStorage.getItem(KEY);
    if (kept && arrival?.type === 'reload' && history.state === null) history.replaceState(JSON.parse(kept), '');
    addEventListener('beforeunload', () => sessionStorage.setItem(KEY, JSON.stringify(history.state)));
  } catch {
    // Where storage is forbidden there is no service worker either.
  }
}
