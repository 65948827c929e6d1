// These run inside the page or its workers. Their times count from 1970, so that threads can be compared.

/** Keeps the page's long tasks, and the time of the user's latest act. */
export function watchPage() {
  window.longTasks = [];
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries())).observe({ type: 'longtask' });
  for (const type of ['click', 'change'])
    addEventListener(type, ({ timeStamp }) => (window.actedAt = performance.timeOrigin + timeStamp), true);
}

/** Presses Run whenever long work waits for it. */
export function runWhenHeld() {
  new MutationObserver(() => document.querySelector('.held button')?.click()).observe(document.body, {
    childList: true,
    subtree: true,
  });
}

/** Resolves once nothing has been awaited for a few frames, with when that began and what the view ended in. */
export async function untilDrawn() {
  const BUSY = '[aria-busy=true], .outline-item[data-state=running], .outline .outdated, .plot:not(:has(svg))';
  let drawnAt;
  let calm = 0;
  // A drawing may begin and end between two frames.
  const watcher = new MutationObserver(() => (calm = 0));
  watcher.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
  while (calm < 8) {
    // A timer set in a frame fires once that frame is painted.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    calm = [...document.querySelectorAll(BUSY)].some((busy) => busy.checkVisibility()) ? 0 : calm + 1;
    if (calm === 1) drawnAt = performance.timeOrigin + performance.now();
  }
  watcher.disconnect();
  return {
    actedAt: window.actedAt,
    drawnAt,
    longestTask: Math.max(0, ...window.longTasks.splice(0).map(({ duration }) => duration)),
    isHeld: document.querySelector('main .held') !== null,
    fault: document.querySelector('main [role=alert]')?.textContent,
  };
}

/** Gives the stretches in which a worker could not answer, since it was last asked. */
export function takeStalls() {
  if (!self.stalls) {
    self.stalls = [];
    let last = performance.now();
    setInterval(() => {
      const now = performance.now();
      if (now - last > 25) self.stalls.push({ length: now - last, endedAt: performance.timeOrigin + now });
      last = now;
    }, 5);
  }
  return self.stalls.splice(0);
}
