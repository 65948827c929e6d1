import { mapArrays } from '../../core/memory';

/** HTML or XML that is safe as it stands. Any plain string put into it is escaped. */
export interface Markup {
  html: string;
}

export type MarkupContent = Markup | string | number | false | undefined | readonly MarkupContent[];

/** Unlike `join`, this does not copy a picture's megabytes again at every level. */
const joined = (texts: readonly string[]) => texts.reduce((all, text) => all + text, '');

function htmlOf(content: MarkupContent): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return 'html' in content ? content.html : joined(content.map(htmlOf));
}

export const markup = (parts: TemplateStringsArray, ...contents: MarkupContent[]): Markup => ({
  html: joined(parts.map((part, at) => part.replace(/\n\s+/g, '\n') + htmlOf(contents[at]))),
});

/** Nothing where the value is absent or empty. */
export const attribute = (name: string, value?: string) => (value ? markup` ${name}="${value}"` : undefined);

/** Typed arrays become lists. A replacer would do that too, but is called for every number. */
const withPlainLists = (value: unknown) => mapArrays(value, (array) => Array.from(array));

/** A value for a script to read. With no `<` in it, nothing can end its element early. */
export function dataScript(value: unknown): Markup {
  const json = JSON.stringify(withPlainLists(value));
  return markup`<script type="application/json">${{ html: json.replaceAll('<', '\\u003c') }}</script>`;
}
