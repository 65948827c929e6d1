const COMMON = "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; object-src 'none'";

/** Holds the site to its own files. */
export const SITE_POLICY = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; ${COMMON}`;

/** Holds the single file to its one script, and to what it carries. */
export const singleFilePolicy = (scriptHash: string) =>
  `default-src data: blob:; script-src 'sha256-${scriptHash}' 'wasm-unsafe-eval'; worker-src blob:; ${COMMON}`;
