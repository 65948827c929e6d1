// Preloaded into the command under test, to report the most memory that it held.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => console.error(`\n${1024 * process.resourceUsage().maxRSS}`));
}
