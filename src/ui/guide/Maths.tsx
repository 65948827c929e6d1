import font from '@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2';
import temml from 'temml';
import 'temml/dist/Temml-Local.css';

// Browsers stretch roots and brackets only with a maths font, which many systems lack. The package's own style sheet
// would confine it to Latin letters, and one of ours would leave it out of the list of licences.
document.fonts.add(new FontFace('STIX Two Math', `url("${font}")`));

export function Maths({ tex, isLine = false }: { tex: string; isLine?: boolean }) {
  const typeset = (node: HTMLElement | null) => {
    if (node) temml.render(tex, node, { displayMode: isLine });
  };
  return <span ref={typeset} />;
}

/** Text with TeX between dollar signs. */
export const Prose = ({ text }: { text: string }) =>
  text.split('$').map((part, at) => (at % 2 ? <Maths key={at} tex={part} /> : part));
