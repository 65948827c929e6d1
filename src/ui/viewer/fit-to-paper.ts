/** In CSS pixels before the sheet's own zoom: its width, and its height on Letter, which is shorter than A4. */
const [WIDTH, HEIGHT] = [800, 1060];
/** Room for the headings of a tab and a block. */
const HEADINGS = 110;

/** The height left for a picture by its caption, and by the words that open its section if it follows them closely. */
function roomFor(picture: HTMLElement): number {
  const [own, part, last] = [picture, picture.closest('.part')!, picture.parentElement!.lastElementChild!].map(
    (element) => element.getBoundingClientRect(),
  );
  const opening = own.top - part.top;
  return HEIGHT - (opening < HEIGHT / 2 ? opening : HEADINGS) - (last.bottom - own.bottom);
}

/** Paper cannot scroll, so a table that is too wide or a picture that is too tall is printed smaller. */
export function fitToPaper(): void {
  const measured = (selector: string, zoomOf: (element: HTMLElement) => number) =>
    [...document.querySelectorAll<HTMLElement>(selector)].map((element) => ({ element, zoom: zoomOf(element) }));
  const all = [
    ...measured('table', ({ offsetWidth }) => WIDTH / offsetWidth),
    ...measured('.picture', (picture) =>
      Math.min(WIDTH / picture.scrollWidth, roomFor(picture) / picture.offsetHeight),
    ),
  ];
  for (const { element, zoom } of all) if (zoom < 1) element.style.setProperty('--print-zoom', String(zoom - 0.005));
}
