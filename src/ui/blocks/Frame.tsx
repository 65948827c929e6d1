import type { ReactNode } from 'react';

interface Props {
  title: string;
  tools?: ReactNode;
  caption?: string;
  maxWidth?: string;
  children: ReactNode;
}

/** A block's title, its tools and its caption. */
export function Frame({ title, tools, caption, maxWidth, children }: Props) {
  return (
    <div className="block" style={{ maxWidth }}>
      <div className="block-head">
        <h2 className="wrapped" title={title}>
          {title}
        </h2>
        <div className="block-tools">{tools}</div>
      </div>
      {children}
      {caption && <p className="block-caption">{caption}</p>}
    </div>
  );
}
