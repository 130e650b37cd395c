import { CloseButton, Loader, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconChevronRight, IconSearch } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FileAddress } from '../api/files.ts';
import classes from './mapping.module.css';
import { contentText, shapeText } from './sourceText.ts';
import { useSourceRows, type Row } from './useSourceRows.ts';

const GROUP_HEIGHT = 30;
const SOURCE_HEIGHT = 44;
const INDENT = 14;
const SEARCH_DELAY_MS = 150;

const isGroup = ({ entry }: Row): boolean => !!entry && entry.kind !== 'values' && !entry.problem;

function RowContent({ row, fullPath }: { row: Row; fullPath: boolean }): ReactNode {
  const { entry, error } = row;
  if (!entry) return error ? <span>{error.message}</span> : <Loader size={14} />;
  const name = fullPath ? entry.path : entry.name;
  if (isGroup(row)) {
    return (
      <>
        <IconChevronRight size={14} className={classes.chevron} />
        <span className={classes.name}>{name}</span>
        {entry.name.endsWith('*') && <span className={classes.fact}>all, stacked in order</span>}
      </>
    );
  }
  const { unit, unit_assumed, shape, problem } = entry;
  const unitText = unit && unit !== '1' ? ` · ${unit}${unit_assumed ? '?' : ''}` : '';
  return (
    <div className={classes.source} title={`${entry.path}\n${problem ?? entry.type}`}>
      <span className={classes.name} data-path={fullPath || undefined}>
        <bdi>{name}</bdi>
      </span>
      <span className={classes.fact}>{!problem && shapeText(shape) + unitText}</span>
      <span className={classes.values}>{contentText(entry)}</span>
    </div>
  );
}

interface SourceTreeProps {
  file: FileAddress;
  /** The label names the variable that a picked source is given to. */
  label: string;
  selected?: string | null;
  onPick: (path: string) => void;
}

export function SourceTree({ file, label, selected, onPick }: SourceTreeProps): ReactNode {
  const id = useId();
  const [text, setText] = useState('');
  const [search] = useDebouncedValue(text.trim(), SEARCH_DELAY_MS);
  const { rows, count, toggle, loadMore } = useSourceRows(file, search);
  const [cursorKey, setCursorKey] = useState<string>();
  const cursor = Math.max(
    0,
    rows.findIndex(({ key }) => key === cursorKey),
  );
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoised
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index].key,
    estimateSize: (index) => (isGroup(rows[index]) ? GROUP_HEIGHT : SOURCE_HEIGHT),
    overscan: 10,
  });
  const visible = list.getVirtualItems();
  useEffect(() => {
    const rest = visible.map(({ index }) => rows[index]).find(({ entry }) => !entry);
    if (rest) loadMore(rest.group);
  });

  function activate(row: Row): void {
    setCursorKey(row.key);
    if (!row.entry || row.entry.problem) return;
    if (!isGroup(row)) return onPick(row.entry.path);
    if (search) setText('');
    else toggle(row.entry.path);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[cursor];
    if (!row) return;
    const moveTo = (index: number): void => {
      if (!rows[index]?.entry) return;
      setCursorKey(rows[index].key);
      list.scrollToIndex(index);
    };
    const action = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.findLastIndex(({ entry }) => entry)),
      ArrowRight: () => isGroup(row) && (row.open ? moveTo(cursor + 1) : activate(row)),
      ArrowLeft: () =>
        row.open ? activate(row) : moveTo(rows.findIndex(({ key }) => key === row.group)),
      Enter: () => activate(row),
      ' ': () => activate(row),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div className={classes.browser}>
      <TextInput
        label={label}
        placeholder="Search the file"
        data-autofocus
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={({ key }) => key === 'ArrowDown' && scroller.current?.focus()}
        leftSection={<IconSearch size={16} />}
        rightSection={text && <CloseButton aria-label="Clear search" onClick={() => setText('')} />}
      />
      <div
        ref={scroller}
        className={classes.tree}
        role="tree"
        aria-label="Sources"
        aria-activedescendant={
          visible.some(({ index }) => index === cursor) ? id + cursor : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: list.getTotalSize() }}>
          {visible.map(({ index, key, start, size }) => {
            const row = rows[index];
            return (
              <div
                key={key}
                id={id + index}
                role="treeitem"
                className={classes.row}
                aria-label={row.entry?.path ?? row.error?.message ?? 'Loading'}
                aria-description={row.entry && contentText(row.entry)}
                aria-level={row.level}
                aria-expanded={isGroup(row) ? row.open : undefined}
                aria-selected={row.key === selected}
                aria-disabled={!row.entry || !!row.entry.problem}
                data-cursor={index === cursor || undefined}
                style={{ top: start, height: size, paddingLeft: 8 + (row.level - 1) * INDENT }}
                onClick={() => activate(row)}
              >
                <RowContent row={row} fullPath={!!search} />
              </div>
            );
          })}
        </div>
      </div>
      <Text size="xs" c="dimmed" role="status" mih="1lh">
        {count !== undefined && `${count.toLocaleString('en-US')} found`}
      </Text>
    </div>
  );
}
