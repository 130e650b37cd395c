import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import classes from './upload.module.css';

const ROW_HEIGHT = 53;

interface Props<Item> {
  label: string;
  items: Item[];
  keyOf: (item: Item) => string | number;
  maxHeight: number;
  children: (item: Item) => ReactNode;
}

/** A list that scrolls, and renders only the rows near those that are in view. */
export function RowList<Item>({
  label,
  items,
  keyOf,
  maxHeight,
  children,
}: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoised
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => keyOf(items[index]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  return (
    <div ref={scroller} className={classes.scroller} style={{ maxHeight }}>
      <ul aria-label={label} className={classes.rows} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <li
            key={key}
            ref={list.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start }}
          >
            {children(items[index])}
          </li>
        ))}
      </ul>
    </div>
  );
}
