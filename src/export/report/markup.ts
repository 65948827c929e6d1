/** HTML that is safe as it stands. Any plain string put into it is escaped. */
export interface Markup {
  html: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function htmlOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return 'html' in content ? content.html : content.map(htmlOf).join('');
}

export const markup = (parts: TemplateStringsArray, ...contents: Content[]): Markup => ({
  html: parts.map((part, at) => part.replace(/\n\s+/g, '\n') + htmlOf(contents[at])).join(''),
});

/** Nothing where the value is absent or empty. */
export const attribute = (name: string, value?: string) => (value ? markup` ${name}="${value}"` : undefined);

/** A value for a script to read. With no `<` in it, nothing can end its element early. */
export function dataScript(value: unknown): Markup {
  const json = JSON.stringify(value, (_, item: unknown) =>
    ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item,
  );
  return markup`<script type="application/json">${{ html: json.replaceAll('<', '\\u003c') }}</script>`;
}
