import { useEffect, useState, type RefObject } from 'react';
import type { Arrangement } from '../../engine/queries/grid';
import type { Source } from '../../recipe/recipe';
import { keyOf, useQuery } from '../engine/useQuery';
import { ROW_HEIGHT, rowGeometry, runAround } from './scrolling';

const ROW_RUN = 40;
const SPARE_ROWS = 6;

interface Request {
  source: Source;
  arrangement: Arrangement;
  columns: string[];
  /** The room under the header. */
  viewHeight: number;
  scroller: RefObject<HTMLElement | null>;
}

/** The rows in view with their places. The worker sorts and searches, and sends only these and their neighbours. */
export function useRows({ source, arrangement, columns, viewHeight, scroller }: Request) {
  const [scrollTop, setScrollTop] = useState(0);
  // This request outlives those that scrolling cancels, so a long sort is never started over.
  const listing = useQuery('window', { source, arrangement, start: 0, end: 0, columns: [] });
  const count = listing.answer?.total;
  const geometry = rowGeometry(count ?? 0, viewHeight);
  const first = geometry.firstAt(scrollTop);
  const pageRows = Math.max(1, Math.floor(viewHeight / ROW_HEIGHT));
  const [start, end] = runAround(first, first + pageRows, ROW_RUN);
  const { answer: fetched, answered } = useQuery('window', { source, arrangement, start, end, columns });
  // While the grid only scrolls, the rows that it has stay current.
  const isStale = answered && keyOf([answered.source, answered.arrangement]) !== keyOf([source, arrangement]);

  const arranged = keyOf(arrangement);
  useEffect(() => {
    scroller.current!.scrollTo({ top: 0 });
  }, [scroller, arranged]);

  const top = Math.max(0, first - SPARE_ROWS);
  const length = Math.min(count ?? 0, first + pageRows + SPARE_ROWS) - top;
  const inView = Array.from({ length }, (_, at) => {
    const place = top + at;
    const row = fetched?.rows[place - fetched.start];
    return {
      place,
      /** Its number in the file, once it has arrived. */
      number: row?.number,
      cellOf: (name: string) => row?.cells[fetched!.columns.indexOf(name)],
      style: { top: geometry.topOf(place, scrollTop), height: ROW_HEIGHT },
    };
  });
  return {
    inView,
    count,
    pageRows,
    height: geometry.height,
    isPending: listing.isPending || Boolean(isStale),
    onScroll: () => setScrollTop(scroller.current!.scrollTop),
    reveal: (row: number) => scroller.current!.scrollTo({ top: geometry.reveal(row, scroller.current!.scrollTop) }),
  };
}

export type RowInView = ReturnType<typeof useRows>['inView'][number];
