import { findBrowser } from './browser.js';

/** Fails once, before any test, if no browser can be had. */
export default () => void findBrowser();
