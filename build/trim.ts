import type { Plugin } from 'vite';

export const trimLibraries = (): Plugin => ({
  name: 'trim-libraries',
  enforce: 'pre',
  load(id) {
    // Plotly asks for this style sheet whether or not its maps are there. No other part of the package is used, so
    // package.json can override plotly's version of it, which has a security advisory.
    if (id.endsWith('maplibre-gl.css')) return '';
    // This finds out by `eval`, which the security policy refuses.
    if (id.endsWith('assert-has-generator-support/lib/index.js')) return 'module.exports = () => true;';
    return null;
  },
});
