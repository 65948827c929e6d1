import type { ReactNode } from 'react';

/** A block's title, its tools and its caption. */
export function Frame({
  title,
  tools,
  caption,
  children,
}: {
  title: string;
  tools?: ReactNode;
  caption?: string;
  children: ReactNode;
}) {
  return (
    <div className="block">
      <div className="block-head">
        <h2 className="clipped" title={title}>
          {title}
        </h2>
        <div className="block-tools">{tools}</div>
      </div>
      {children}
      {caption && <p className="block-caption">{caption}</p>}
    </div>
  );
}
