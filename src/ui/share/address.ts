// Apart from the link's format, which the start screen must not load.

/** Browsers keep all that follows `#` out of their requests. */
export const MARK = '#assay=';

export const isAtLink = () => location.hash.startsWith(MARK);

/** Follows a link in pasted text here, whichever copy of Assay it names. Tells whether there was one. */
export function followPasted(text: string): boolean {
  const [before, fragment] = text.trim().split(MARK, 2) as [string, string?];
  // A table may have a link in a cell.
  if (fragment === undefined || /[\n\t]/.test(before) || fragment.includes('\t')) return false;
  // Mail breaks long lines.
  location.hash = MARK + fragment.replace(/\s/g, '');
  return true;
}

/** Where this copy of Assay is, and who can reach it there. */
export function ownAddress(): { address: string; reach: 'file' | 'computer' | 'network' } {
  const { protocol, hostname, origin, pathname } = location;
  // The path to a file tells the sender's name and folders, and leads nowhere on another computer.
  if (protocol === 'file:') return { address: 'assay.html', reach: 'file' };
  const isLoopback = /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  return { address: origin + pathname, reach: isLoopback ? 'computer' : 'network' };
}
