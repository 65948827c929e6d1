import { createHash } from 'node:crypto';

/** A script as it may stand inside a page, and the SHA-256 by which a security policy allows it. */
export function inlined(code: string) {
  // Inside a script element, either of these would change where the element ends.
  const script = code.replace(/<(?=!--|\/script)/gi, '\\x3C');
  return { script, hash: createHash('sha256').update(script).digest('base64') };
}
