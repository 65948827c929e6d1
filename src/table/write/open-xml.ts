// What the files of Excel and Word have in common, after ECMA-376.

export const SCHEMAS = 'http://schemas.openxmlformats.org';
export const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Fixed, so that the same contents give the same bytes. */
export const ZIP_TIME = '2000-01-01T12:00';

export interface Relationship {
  kind: string;
  path: string;
  /** Its kind, where it is the only one of that kind. */
  id?: string;
}

export const relationships = (all: readonly Relationship[]) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">
  ${all.map(({ kind, path, id = kind }) => `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${path}"/>`).join('')}
  </Relationships>`;
