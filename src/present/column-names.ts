const literally = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** An automatic title with each of these columns' names, where it stands as whole words, put another way. */
export function withNamesAs(title: string, names: readonly string[], spell: (name: string) => string): string {
  const any = names
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map(literally);
  if (any.length === 0) return title;
  // The "month" of "Rows per month" is no column.
  return title.replace(new RegExp(`(?<![\\p{L}\\p{N}_]|per )(?:${any.join('|')})(?![\\p{L}\\p{N}_])`, 'gu'), spell);
}
