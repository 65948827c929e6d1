/** plotly reads markup in every label and `%{…}` in templates, so the user's text is escaped for both. */
export const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('%{', '&#37;{');

/** An average character's width in CSS pixels, at the plots' type size. */
export const CHARACTER_WIDTH = 6.6;

/** Cut in the middle to fit a width: long names often differ only at their ends. */
export function shortened(text: string, pixels: number): string {
  const most = Math.max(6, Math.floor(pixels / CHARACTER_WIDTH));
  if (text.length <= most) return text;
  const tail = Math.floor(most / 3);
  return `${text.slice(0, most - tail - 1)}…${text.slice(-tail)}`;
}

export const fitted = (text: string, pixels: number) => escaped(shortened(text, pixels));
