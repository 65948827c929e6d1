import temml from 'temml';
import 'temml/dist/Temml-Local.css';

export function Maths({ tex, isLine = false }: { tex: string; isLine?: boolean }) {
  const typeset = (node: HTMLElement | null) => {
    if (node) temml.render(tex, node, { displayMode: isLine });
  };
  return <span ref={typeset} />;
}

/** Text with TeX between dollar signs. */
export const Prose = ({ text }: { text: string }) =>
  text.split('$').map((part, at) => (at % 2 ? <Maths key={at} tex={part} /> : part));
